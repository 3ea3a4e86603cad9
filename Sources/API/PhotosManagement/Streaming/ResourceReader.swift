import Foundation
import Photos
import PhotosEngine

/// Reads any part of a resource's file at once, even if the file is only in the remote. Any thread may use it.
///
/// Reading such a file starts its download, which stops 15 seconds after the last read. The library keeps the file only
/// once it matches its SHA-256. The bytes that you get before then have not been checked, so show them and keep none.
public final class ResourceReader: Sendable {
    let reader: ProgressiveReader

    /// Makes a reader. Nothing is read or downloaded yet.
    public init(_ resource: PHAssetResource, in library: PHPhotoLibrary) throws {
        reader = try library.asOwner { try ProgressiveReader(resource.record, in: $0) }
    }

    /// The size of the whole file.
    public var byteCount: Int { reader.byteCount }

    /// Blocks until some bytes from `offset` on are here, and returns at most `count`. It gives none only at the end.
    ///
    /// - Parameter shouldContinue: Called often on the waiting thread. Return false to cancel.
    public func read(at offset: Int, upTo count: Int, while shouldContinue: () -> Bool = { true }) throws -> Data {
        try withPhotosError { try reader.read(at: offset, upTo: count, while: shouldContinue) }
    }
}
