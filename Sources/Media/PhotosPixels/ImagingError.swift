import Foundation
import PhotosCore

/// Why a picture could not be made, in a form that tells the caller whether to try again.
package struct ImagingError: Error, Sendable, Equatable, Codable, CustomStringConvertible, LocalizedError {
    package enum Kind: String, Sendable, Codable {
        /// The file has no pixels that can be read. That holds until the decoder version changes.
        case undecodable
        /// The worker died on this file, and died again on the retry.
        case crashed
        /// The worker passed its deadline on this file, and again on the retry.
        case timedOut
        /// The worker or one of its libraries is missing, or the machine is short of memory or descriptors.
        /// It says nothing about the file.
        case unavailable
        /// The size, crop or time that was asked for makes no sense.
        case invalidRequest
        case cancelled
    }

    package var kind: Kind
    package var description: String

    package static let cancelled = ImagingError(.cancelled, "the request was cancelled")
    package static let outOfMemory = ImagingError(.unavailable, "there is not enough memory for the picture")

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }

    package var errorDescription: String? { description }

    /// Whether the failure belongs to the file, and so is worth recording against it.
    package var isCausedByFile: Bool { [.undecodable, .crashed, .timedOut].contains(kind) }

    package var photoError: PhotoError {
        PhotoError(kind == .cancelled ? .cancelled : isCausedByFile ? .invalidResource : .internalError, description)
    }
}
