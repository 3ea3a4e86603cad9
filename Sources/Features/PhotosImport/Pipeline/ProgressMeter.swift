import PhotosCore

/// Adds up how far an import has come. Any thread may use it.
final class ProgressMeter: Sendable {
    /// Who adds to the totals. They are final once each has ended its count.
    enum Counter { case folders, otherLibrary }

    private let state = Locked((progress: ProgressCounts(), counting: Set([Counter.folders])))

    var current: ProgressCounts {
        let snapshot = state.current
        var progress = snapshot.progress
        progress.totalFiles = max(progress.totalFiles, progress.completedFiles)
        progress.totalBytes = max(progress.totalBytes, progress.completedBytes)
        progress.isCounting = !snapshot.counting.isEmpty
        return progress
    }

    /// The last progress to report. Its totals are what was done, since files may have come or gone after the count.
    var finished: ProgressCounts {
        var progress = state.current.progress
        progress.totalFiles = progress.completedFiles
        progress.totalBytes = progress.completedBytes
        progress.isCounting = false
        return progress
    }

    /// Adds files that were found to the totals.
    func expect(files: Int, bytes: Int, by counter: Counter) {
        state.withLock {
            $0.progress.totalFiles += files
            $0.progress.totalBytes += bytes
            $0.counting.insert(counter)
        }
    }

    func endCount(by counter: Counter) { state.withLock { $0.counting.remove(counter) } }

    /// Adds files that were read to what is done.
    func complete(files: Int, bytes: Int) {
        state.withLock {
            $0.progress.completedFiles += files
            $0.progress.completedBytes += bytes
        }
    }
}
