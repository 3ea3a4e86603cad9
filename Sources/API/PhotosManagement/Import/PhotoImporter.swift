import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging
import PhotosImport

/// Brings files and folders into a library, on all cores. The sources are only read.
///
/// ```swift
/// let summary = try PhotoImporter(library: library).run([folder]) { entry in
///     print(entry.outcome, entry.path, entry.reason ?? "")
/// }
/// ```
public final class PhotoImporter: Sendable {
    /// How an import treats its files, and which albums it fills.
    public struct Options: Sendable {
        /// An album that gets every imported asset, and every asset of which a duplicate is found.
        public var album: PHAssetCollection?
        /// Reports what an import would do, and changes nothing. It decodes no pixels, so it misses some damage.
        public var isDryRun: Bool
        /// Leaves the files where they are. Importing the folders again follows files that have moved or changed.
        public var isInPlace: Bool
        /// Makes an album of each folder that has media, in folders that mirror those above it.
        public var makesAlbumsFromFolders: Bool
        /// Mirrors the folders as read-only synced assets, albums and events. It rules out the other album options.
        public var isSynced: Bool
        /// For files that are removed after each run, such as uploads. Each is read even if its size and time are
        /// those of an earlier one, and a sidecar or an edit finds the files that its folder used to have.
        public var areFilesTemporary = false
        /// Also takes the files that were purged from the library. Otherwise only one that is named on its own comes
        /// back.
        public var includesPurgedFiles = false

        /// By default, an import copies the files into the library and makes no albums of their folders.
        public init(
            album: PHAssetCollection? = nil, isDryRun: Bool = false, isInPlace: Bool = false,
            makesAlbumsFromFolders: Bool = false, isSynced: Bool = false
        ) {
            self.album = album
            self.isDryRun = isDryRun
            self.isInPlace = isInPlace
            self.makesAlbumsFromFolders = makesAlbumsFromFolders
            self.isSynced = isSynced
        }
    }

    /// The library that receives the files.
    public let library: PHPhotoLibrary
    /// The options of every run of this importer.
    public let options: Options
    private let ticket = WorkTicket(.import)

    /// Makes an importer. Nothing is checked or read until it runs.
    public init(library: PHPhotoLibrary = .shared(), options: Options = Options()) {
        self.library = library
        self.options = options
    }

    /// Whether an import that names this file would take it for an archive, and report each file inside it.
    public static func isArchive(_ url: URL) -> Bool { ImportRun.isArchive(url.lastPathComponent) }

    /// Imports the files at and under `urls`, and returns when all are done. A bad file never stops it.
    ///
    /// Both closures are called on the calling thread.
    ///
    /// - Parameters:
    ///   - urls: Files and folders, in the order in which to add them.
    ///   - progress: Called about ten times a second.
    ///   - report: Called once for each file, when what it says would survive a power cut.
    /// - Throws: A `PHPhotosError` when the library or the album cannot be written. What was reported stands.
    @discardableResult
    public func run(
        _ urls: [URL], progress: ((ImportProgress) -> Void)? = nil, report: (ImportEntry) -> Void
    ) throws -> ImportSummary {
        let showProgress = progress.map { show in { (counts: ProgressCounts) in show(ImportProgress(counts)) } }
        return try withPhotosError {
            let totals = try prepare(urls).run(progress: showProgress) { report(ImportEntry($0)) }
            return ImportSummary(totals)
        }
    }

    /// Imports, and then goes on importing what arrives or changes, until ``cancel()`` is called.
    ///
    /// A file is taken once it has been closed and left alone for two seconds. Changes that the kernel does not
    /// announce, as on a network share, are found within half a minute. Both closures are called on the calling thread.
    ///
    /// - Parameters:
    ///   - urls: Files and folders. One that is absent for a time, such as a memory card, is waited for.
    ///   - report: Called once for each file, and again whenever it has changed.
    ///   - summaries: Called after the first pass, and after each later one that found something.
    /// - Throws: A `PHPhotosError` when the library or the album cannot be written.
    public func watch(
        _ urls: [URL], report: (ImportEntry) -> Void, summaries: (ImportSummary) -> Void = { _ in }
    ) throws {
        try withPhotosError {
            guard !options.isDryRun else { throw PhotoError(.changeNotSupported, "a dry run cannot watch") }
            try prepare(urls).runAndWatch(
                report: { report(ImportEntry($0)) }, summaries: { summaries(ImportSummary($0)) })
        }
    }

    /// Imports as `run(_:progress:report:)` does, for asynchronous code. The closures run on one background thread, and
    /// cancelling the task is like calling `cancel()`.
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

    /// Checks access, the URLs and the options, and makes the run.
    private func prepare(_ urls: [URL]) throws -> ImportRun {
        let engine = try library.engine()
        try checkAccess()
        if let url = urls.first(where: { !$0.isFileURL }) {
            throw PhotoError(.invalidResource, "cannot import \(url): it is not a file URL")
        }
        if options.isSynced, options.album != nil || options.makesAlbumsFromFolders {
            throw PhotoError(.changeNotSupported, "synced assets cannot be added to a person's albums")
        }
        if options.areFilesTemporary, options.isInPlace || options.isSynced {
            throw PhotoError(.changeNotSupported, "temporary files cannot be left in place or synced")
        }
        return ImportRun(
            library: engine, roots: urls.map(FilePath.init), album: try albumID(in: engine),
            options: ImportOptions(options),
            ticket: ticket)
    }

    /// Throws if the program has been given less than full access. Access to add is not enough, because the report
    /// tells what the library holds.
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
