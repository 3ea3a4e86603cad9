import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Copies files and folders into a library, on all cores. The sources are only read.
///
/// ```swift
/// let summary = try PhotoImporter(library: library).run([folder]) { entry in
///     print(entry.outcome, entry.path, entry.reason ?? "")
/// }
/// ```
public final class PhotoImporter: Sendable {
    public struct Options: Sendable {
        /// An album that gets every imported asset, and every asset of which a duplicate is found.
        public var album: PHAssetCollection?
        /// Reports what an import would do, and changes nothing. It decodes no pixels, so it misses some damage.
        public var isDryRun: Bool

        public init(album: PHAssetCollection? = nil, isDryRun: Bool = false) {
            self.album = album
            self.isDryRun = isDryRun
        }
    }

    public let library: PHPhotoLibrary
    public let options: Options
    private let ticket = WorkTicket(.import)

    public init(library: PHPhotoLibrary = .shared(), options: Options = Options()) {
        self.library = library
        self.options = options
    }

    /// Imports the files at and under `urls`, and returns when all are done. A bad file never stops it.
    ///
    /// Both closures are called on the calling thread.
    ///
    /// - Parameters:
    ///   - urls: Files and folders, in the order in which to add them.
    ///   - progress: Called about ten times a second.
    ///   - report: Called once for each file, in walk order, when what it says would survive a power cut.
    /// - Throws: A `PHPhotosError` when the library or the album cannot be written. What was reported stands.
    @discardableResult
    public func run(
        _ urls: [URL], progress: ((ImportProgress) -> Void)? = nil, report: (ImportEntry) -> Void
    ) throws -> ImportSummary {
        try withPhotosError {
            let engine = try library.engine()
            try checkAccess()
            if let url = urls.first(where: { !$0.isFileURL }) {
                throw PhotoError(.invalidResource, "cannot import \(url): it is not a file URL")
            }
            let run = ImportRun(
                library: engine, roots: urls.map(FilePath.init), album: try albumID(in: engine),
                isDryRun: options.isDryRun, ticket: ticket)
            return try run.run(progress: progress, report: report)
        }
    }

    /// The same for asynchronous code. The closures run on one background thread, and cancelling the task is
    /// like calling ``cancel()``.
    @discardableResult
    public func result(
        importing urls: [URL], progress: (@Sendable (ImportProgress) -> Void)? = nil,
        report: @escaping @Sendable (ImportEntry) -> Void = { _ in }
    ) async throws -> ImportSummary {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                Thread.detachNewThread {
                    continuation.resume(with: Result { try self.run(urls, progress: progress, report: report) })
                }
            }
        } onCancel: {
            cancel()
        }
    }

    /// Stops the import from any thread. It commits the files that are ready, and returns a summary.
    ///
    /// An importer stays cancelled. Make another to go on: it passes over what is done.
    public func cancel() { ticket.cancel() }

    /// The report tells what the library holds, so adding alone is not enough.
    private func checkAccess() throws {
        let status = library.use { PHPhotoLibrary.authorizationStatus(for: .readWrite) }
        guard status != .authorized, status != .notDetermined else { return }
        throw PhotoError(
            status == .restricted ? .accessRestricted : .accessDenied,
            "an import needs full access to the library: see `photokit access`")
    }

    private func albumID(in engine: Library) throws -> CollectionID? {
        guard let album = options.album else { return nil }
        let title = album.localizedTitle ?? album.localIdentifier
        guard let record = try engine.read({ try $0.collections(uuids: [album.record.uuid]).first }) else {
            throw PhotoError(.notFound, "the album \(title) is not in this library")
        }
        guard record.isUserMade else { throw PhotoError(.changeNotSupported, "nothing can be added to \(title)") }
        return record.id
    }
}
