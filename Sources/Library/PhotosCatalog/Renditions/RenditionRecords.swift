import Foundation
import PhotosCore

/// The small picture that a grid shows.
package struct ThumbnailRecord: Sendable, Equatable {
    package let jpeg: Data
    /// The alpha channel in runs, or nil for an opaque picture.
    package let alphaRuns: [UInt8]?
    /// Whether the file itself may give a better one. That is so of any thumbnail that this version did not make.
    package let isDraft: Bool

    package init(jpeg: Data, alphaRuns: [UInt8]?, isDraft: Bool = true) {
        self.isDraft = isDraft
        self.jpeg = jpeg
        self.alphaRuns = alphaRuns
    }
}

/// A cached file that shows a whole picture at a reduced size.
package struct PreviewRecord: Sendable, Hashable {
    package let hash: ContentHash
    package let renderer: Int
    package let size: PixelSize

    package init(hash: ContentHash, renderer: Int, size: PixelSize) {
        self.hash = hash
        self.renderer = renderer
        self.size = size
    }
}

/// Why a file's pixels could not be read.
package struct DecodeFailure: Sendable, Equatable {
    package let reason: String
    package let decoder: Int
    /// When it is worth another try with the same decoder. Nil means never.
    package let retryAt: Date?

    package init(reason: String, decoder: Int, retryAt: Date?) {
        self.reason = reason
        self.decoder = decoder
        self.retryAt = retryAt
    }
}
