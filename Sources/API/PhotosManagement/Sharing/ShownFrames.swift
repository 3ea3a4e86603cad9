import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging

/// A trim that copies a movie's streams keeps some of what it cut. Other people get this copy of the render instead,
/// which is encoded again and kept in the cache.
struct ShownFrames {
    private let render: File
    private let container: ExportSettings.Container
    private let path: FilePath
    private let files = FileSystem()

    /// Nil unless the resource is the render of an edit, and hides frames.
    init?(of resource: ResourceRecord, file: File, assetUUID: String, cachingIn folder: FilePath) throws {
        guard [.fullSizeVideo, .fullSizePairedVideo].contains(resource.role), let hash = resource.blob?.hash,
            QuickTimeFile.mayHideFrames(in: try ByteSource(file))
        else { return nil }
        render = file
        container = FileFormat(uti: resource.contentType) == .mp4 ? .mp4 : .mov
        // By this name the copy goes when the render is purged or reverted.
        path = folder / "\(assetUUID)-shown.\(hash.description.prefix(16)).mp4"
    }

    private var isMade: Bool { files.exists(path) }

    /// Throws if the copy has not been made.
    func open() throws -> File { try files.open(path) }

    /// Encodes the copy, unless it is there. This can take as long as the movie lasts, or longer.
    func make(while shouldContinue: () -> Bool) throws {
        guard !isMade else { return }
        try files.makeFolder(path.parent)
        let ticket = WorkTicket()
        do {
            try VideoExporter().encodeAgain(render, in: container, to: path, ticket: ticket) { _ in
                if !shouldContinue() { ticket.cancel() }
            }
        } catch {
            // Another thread or process may have been quicker.
            guard !isMade else { return }
            let code: PhotoError.Code = ticket.isCancelled ? .cancelled : .internalError
            throw PhotoError(code, "cannot leave out what a trim cut from \(render.path): \(error)")
        }
    }
}

extension PHPhotoLibrary {
    /// Opens a movie as other people may have it. That is its own file, unless it is an edit that still holds frames
    /// which a trim has cut. Those are left out of a copy, and the call blocks while that is encoded.
    ///
    /// - Parameters:
    ///   - folder: Where the copy is kept, such as ``videoCopiesFolderURL``.
    ///   - shouldContinue: Return false to cancel.
    public func openShownFrames(of movie: PHAssetResource, cachingIn folder: URL, while shouldContinue: () -> Bool)
        throws -> FileHandle
    {
        try asOwner { engine in
            let file = try engine.renditions().resourceFiles.open(movie.record, allowsNetwork: true)
            let assetUUID = LocalIdentifier.uuid(in: movie.assetLocalIdentifier)
            let shown = try ShownFrames(of: movie.record, file: file, assetUUID: assetUUID, cachingIn: FilePath(folder))
            try shown?.make(while: shouldContinue)
            return try (shown?.open() ?? file).handle()
        }
    }
}
