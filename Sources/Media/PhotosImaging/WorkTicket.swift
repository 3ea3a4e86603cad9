import PhotosCore

package enum WorkPriority: Int, Sendable, Comparable, CaseIterable {
    case `import`, prefetch, visible

    package static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }
}

/// A handle for a caller's work in a ``WorkerPool``, by which to raise its priority or cancel it.
///
/// One ticket may serve several calls.
package final class WorkTicket: Sendable {
    private struct State {
        var priority: WorkPriority
        var isCancelled = false
        var observers: [ObjectIdentifier: @Sendable () -> Void] = [:]
    }

    private let state: Locked<State>

    package init(_ priority: WorkPriority = .visible) { state = Locked(State(priority: priority)) }

    package var priority: WorkPriority { state.withLock { $0.priority } }
    package var isCancelled: Bool { state.withLock { $0.isCancelled } }

    /// Cancels the ticket's work. Waiting work is dropped, and running work stops at its next tile. Either ends with
    /// `.cancelled`.
    package func cancel() { change { $0.isCancelled = true } }

    /// Moves work that is still waiting ahead, as when a prefetched picture comes on screen. Never lowers it.
    package func raise(to priority: WorkPriority) { change { $0.priority = max($0.priority, priority) } }

    /// Sets an owner's observer of this ticket. `observer` runs after each change, on the thread that made it. Nil ends
    /// that.
    func observe(for owner: AnyObject, _ observer: (@Sendable () -> Void)?) {
        state.withLock { $0.observers[ObjectIdentifier(owner)] = observer }
    }

    /// Edits the state under the lock, and then calls the observers.
    private func change(_ edit: (inout State) -> Void) {
        let observers = state.withLock {
            edit(&$0)
            return Array($0.observers.values)
        }
        for observer in observers { observer() }
    }
}
