import Foundation
import PhotosCore

/// One file of an asset.
package struct ResourceRecord: Hashable, Sendable {
    /// Zero until the record is inserted.
    package internal(set) var id = 0
    package var role: ResourceRole
    package var filename: String
    package var contentType: String
    /// Upright.
    package var size: PixelSize
    package var orientation: Orientation
    package var duration: Double
    /// Nil when the library has never seen the bytes.
    package var blob: BlobRecord?

    package init(
        role: ResourceRole, filename: String, contentType: String, size: PixelSize = .zero,
        orientation: Orientation = .up, duration: Double = 0, blob: BlobRecord?
    ) {
        self.role = role
        self.filename = filename
        self.contentType = contentType
        self.size = size
        self.orientation = orientation
        self.duration = duration
        self.blob = blob
    }
}

/// Some bytes, stored once however many resources have them.
package struct BlobRecord: Hashable, Sendable {
    /// Why the pixels could not be read in full, and which decoder said so.
    package struct Damage: Hashable, Sendable {
        package let reason: String
        package let decoderVersion: Int

        package init(reason: String, decoderVersion: Int) {
            self.reason = reason
            self.decoderVersion = decoderVersion
        }
    }

    package let id: Int
    package let hash: ContentHash
    package let byteCount: Int
    package let damage: Damage?
    /// The nearest copy: managed before referenced before remote. Nil when there is none.
    package let location: BlobLocation?
}

package struct BlobLocation: Hashable, Sendable {
    /// The names sort nearest first.
    package enum Kind: String, Sendable {
        /// In the library. The path is relative to its root.
        case managed
        /// The user's own file, which the library never writes or deletes. The path is absolute.
        case referenced
        /// In the library's remote. The path is the object's key.
        ///
        /// It is recorded only once the store has verified that copy and the log entry that names it is published.
        /// So a managed copy may be evicted exactly when such a row and a thumbnail exist.
        case remote
    }

    package let kind: Kind
    package let path: FilePath

    package init(_ kind: Kind, _ path: FilePath) {
        self.kind = kind
        self.path = path
    }
}
