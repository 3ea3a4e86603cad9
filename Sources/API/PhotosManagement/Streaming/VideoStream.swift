import Foundation
import Photos
import PhotosCore
import PhotosEngine
import PhotosImaging

/// A video or a sound as short segments of H.264 and AAC in fragmented MP4, for Media Source Extensions or HLS.
///
/// A segment is converted when it is first asked for, in any order, and is then kept for as long as the stream exists.
/// The segments hold no metadata. Calls block, and any thread may make them. Each takes a closure that is called often
/// on the waiting thread, and returns false to cancel.
public final class VideoStream: Sendable {
    private let movie: SegmentedMovie
    private let filename: String

    /// Reads a movie's header. A QuickTime or MP4 movie that is only in the remote streams while it downloads.
    ///
    /// - Parameters:
    ///   - longestSide: From 64 to 1920. The frames fit in a box of 16 by 9 with this side, and are never enlarged.
    ///   - folder: A folder on the disk that is to hold the segments. No file appears in it.
    /// - Throws: A `PHPhotosError`. Its code is `networkAccessRequired` for a movie that must be downloaded first, and
    ///   `requestNotSupportedForAsset` for one that does not state its duration.
    public init(
        _ resource: PHAssetResource, in library: PHPhotoLibrary, longestSide: Int = 1920, cachingIn folder: URL,
        while shouldContinue: () -> Bool = { true }
    ) throws {
        let source = try ResourceReader(resource, in: library).reader
        filename = resource.originalFilename
        movie = try Self.explainingFailure(of: filename) {
            guard (64...1920).contains(longestSide) else {
                throw ExportError(.unsupported, "the longest side must be from 64 to 1920")
            }
            guard
                let movie = try SegmentedMovie(
                    source, longestSide: longestSide, in: FilePath(folder), while: shouldContinue)
            else {
                throw PhotoError(
                    .networkAccessRequired,
                    "cannot stream \(resource.originalFilename): a movie of its format must be downloaded first")
            }
            return movie
        }
    }

    /// The MIME type with its codecs, as `MediaSource.addSourceBuffer` takes it.
    public var contentType: String { movie.contentType }
    /// In seconds.
    public var duration: Double { movie.duration }
    /// About a second. Each segment lasts this long, except the last, which ends with the stream.
    public var segmentDuration: Double { movie.segmentDuration }
    public var segmentCount: Int { movie.segmentCount }
    /// The room that the stream takes until it is released. Its segments take at most 1 GB.
    public var byteCountOnDisk: Int { movie.byteCountOnDisk }

    /// Returns the initialization segment, which a player needs before any other. It is ready at once after any
    /// segment.
    public func header(while shouldContinue: () -> Bool = { true }) throws -> Data {
        try Self.explainingFailure(of: filename) { try movie.header(while: shouldContinue) }
    }

    /// Returns a segment, counted from zero. It starts with a key frame.
    public func segment(at index: Int, while shouldContinue: () -> Bool = { true }) throws -> Data {
        try Self.explainingFailure(of: filename) { try movie.segment(at: index, while: shouldContinue) }
    }

    private static func explainingFailure<Result>(of filename: String, _ body: () throws -> Result) throws -> Result {
        try withPhotosError {
            do { return try body() } catch let error as ExportError {
                let codes: [ExportError.Kind: PhotoError.Code] = [
                    .cancelled: .cancelled, .diskFull: .notEnoughSpace, .unsupported: .notSupportedForAsset,
                ]
                throw PhotoError(codes[error.kind] ?? .invalidResource, "cannot stream \(filename): \(error)")
            } catch let error as ImagingError {
                let code: PhotoError.Code = error.isCausedByFile ? .invalidResource : .internalError
                throw PhotoError(code, "cannot stream \(filename): \(error)")
            }
        }
    }
}
