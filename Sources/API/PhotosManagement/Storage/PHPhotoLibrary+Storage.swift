import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// What `optimizeStorage(keeping:progress:)` or a download did.
public struct StorageReport: Sendable, Hashable {
    /// The files that were evicted, or downloaded.
    public internal(set) var files = 0
    /// The size of ``files``.
    public internal(set) var bytes = 0
    /// One message for each file that could not be evicted or downloaded.
    public internal(set) var problems: [String] = []
}

extension PHPhotoLibrary {
    /// Sets this machine's budget for originals, and evicts the least recently used until the rest fit.
    ///
    /// A file goes only if its copy in the remote is verified and still there, its asset has a thumbnail, and nothing
    /// is using it. Later downloads, and syncs that send changes, evict by the same budget.
    ///
    /// - Parameters:
    ///   - bytes: Nil ends the budget, and downloads nothing.
    ///   - progress: Gets the bytes freed and the bytes to free, on the calling thread.
    @discardableResult
    public func optimizeStorage(keeping bytes: Int?, progress: (Int, Int) -> Void = { _, _ in }) throws -> StorageReport
    {
        try asOwner { engine in
            guard bytes ?? 0 >= 0 else { throw PHPhotosError(.changeNotSupported, "a budget cannot be negative") }
            do {
                if bytes != nil { _ = try engine.remote().connect() }
                try engine.setStorageBudget(bytes)
                let report = try engine.optimizeStorage(progress: progress)
                return StorageReport(files: report.files, bytes: report.bytes, problems: report.problems)
            } catch {
                throw PhotoError(remote: error)
            }
        }
    }

    /// Downloads every file of these assets that is only in the remote. It then evicts others, if there is a budget.
    ///
    /// - Parameter progress: Gets what has been downloaded so far and the total, on the calling thread.
    @discardableResult
    public func downloadOriginals(
        of assets: PHFetchResult<PHAsset>,
        progress: (_ done: StorageReport, _ total: StorageReport) -> Void = { _, _ in }
    ) throws -> StorageReport {
        try asOwner { engine in
            var resources: [ResourceRecord] = []
            for index in 0..<assets.count {
                guard try assets[index].library?.engine().layout.root == engine.layout.root else {
                    throw PHPhotosError(.identifierNotFound, "the assets were not fetched from this library")
                }
                let id = assets[index].record.id
                resources += try engine.read { try $0.resources(of: id) }
            }
            do { return try BulkDownload(library: engine).run(resources, progress: progress) } catch {
                throw PhotoError(remote: error)
            }
        }
    }
}

extension StorageReport {
    /// Reads a size as `photokit` takes it: `1000`, `500MB` or `1.5GiB`.
    public static func byteCount(_ text: String) -> Int? { Setting.byteCount(text) }
}
