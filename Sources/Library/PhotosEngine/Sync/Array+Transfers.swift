import Foundation
import PhotosCore

extension Array where Element: Sendable {
    /// Enough requests in flight to hide a distant store's latency.
    private static var transferWidth: Int { 8 }

    /// Like `map`, on threads that may block. The first error stops what has not begun.
    func mapTransfers<Output: Sendable>(_ transform: @escaping @Sendable (Element) throws -> Output) throws -> [Output]
    {
        let state = Locked<(next: Int, outputs: [Output?], error: (any Error)?)>((0, map { _ in nil }, nil))
        let work: @Sendable () -> Void = {
            while let index = state.withLock({ state -> Int? in
                defer { state.next += 1 }
                return state.error == nil && state.next < count ? state.next : nil
            }) {
                do {
                    let output = try transform(self[index])
                    state.withLock { $0.outputs[index] = output }
                } catch {
                    state.withLock { $0.error = $0.error ?? error }
                }
            }
        }
        let group = DispatchGroup()
        for _ in indices.dropFirst().prefix(Self.transferWidth - 1) {
            group.enter()
            Thread.detachNewThread {
                work()
                group.leave()
            }
        }
        work()
        group.wait()
        if let error = state.current.error { throw error }
        return state.current.outputs.compactMap { $0 }
    }
}
