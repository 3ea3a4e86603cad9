import PhotosCore

/// Adds up how far an import has come. Any thread may use it.
final class ProgressMeter: Sendable {
    enum Counter { case census, otherLibrary }

    private let state = Locked((progress: ProgressCounts(), counting: Set([Counter.census])))

    var current: ProgressCounts {
        var (progress, counting) = state.current
        progress.totalFiles = max(progress.totalFiles, progress.completedFiles)
        progress.totalBytes = max(progress.totalBytes, progress.completedBytes)
        progress.isCounting = !counting.isEmpty
        return progress
    }

    /// Files may have come or gone since they were counted.
    var finished: ProgressCounts {
        var progress = state.current.progress
        (progress.totalFiles, progress.totalBytes) = (progress.completedFiles, progress.completedBytes)
        progress.isCounting = false
        return progress
    }

    func expect(files: Int, bytes: Int, by counter: Counter) {
        state.withLock {
            $0.progress.totalFiles += files
            $0.progress.totalBytes += bytes
            $0.counting.insert(counter)
        }
    }

    func endCount(by counter: Counter) { state.withLock { $0.counting.remove(counter) } }

    func complete(files: Int, bytes: Int) {
        state.withLock {
            $0.progress.completedFiles += files
            $0.progress.completedBytes += bytes
        }
    }
}
