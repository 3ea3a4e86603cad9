import Foundation

extension Array where Element: Sendable {
    /// Transforms the elements like `map`, on up to `width` threads, which may block. The first error stops the
    /// elements that have not begun.
    package func parallelMap<Output: Sendable>(
        width: Int, _ transform: @escaping @Sendable (Element) throws -> Output
    ) throws -> [Output] {
        let progress = Locked(ParallelProgress<Output>(outputs: map { _ in nil }))
        let work: @Sendable () -> Void = {
            while let index = progress.withLock({ $0.takeNextIndex() }) {
                do {
                    let output = try transform(self[index])
                    progress.withLock { $0.outputs[index] = output }
                } catch {
                    progress.withLock { $0.error = $0.error ?? error }
                }
            }
        }
        // Dispatch would start no more threads than there are cores, which is too few for work that waits.
        let helpers = DispatchGroup()
        for _ in indices.dropFirst().prefix(width - 1) {
            helpers.enter()
            Thread.detachNewThread {
                work()
                helpers.leave()
            }
        }
        work()
        helpers.wait()
        if let error = progress.current.error { throw error }
        return progress.current.outputs.compactMap { $0 }
    }
}

private struct ParallelProgress<Output: Sendable> {
    var outputs: [Output?]
    var error: (any Error)?
    var nextIndex = 0

    mutating func takeNextIndex() -> Int? {
        guard error == nil, nextIndex < outputs.count else { return nil }
        nextIndex += 1
        return nextIndex - 1
    }
}
