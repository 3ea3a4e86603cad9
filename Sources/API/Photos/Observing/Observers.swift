import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The observers of one library, and the last state that they were notified of.
final class Observers: Sendable {
    enum Role { case changes, history, availability }

    private final class Entry {
        weak var observer: AnyObject?
        /// Compared in place of the object, which is already nil when it unregisters from its `deinit`.
        let identity: ObjectIdentifier
        let role: Role

        init(_ observer: AnyObject, as role: Role) {
            self.observer = observer
            identity = ObjectIdentifier(observer)
            self.role = role
        }
    }

    private struct State {
        var entries: [Entry] = []
        var signal: ChangeSignal?
        var position: Snapshot?
    }

    let queue = DispatchQueue(label: "OpenPhotoKit.observers")
    private let state = Locked(State())

    /// Whether someone listens, and nothing watches the library yet.
    var needsWatch: Bool { state.withLock { !$0.entries.isEmpty && $0.position == nil } }

    func add(_ observer: AnyObject, as role: Role) {
        let entry = Entry(observer, as: role)
        state.withLock { state in
            state.entries.removeAll { $0.identity == entry.identity && $0.role == role }
            state.entries.append(entry)
        }
    }

    func watch(with signal: ChangeSignal, from present: Snapshot) {
        state.withLock {
            if !$0.entries.isEmpty, $0.position == nil {
                $0.signal = signal
                $0.position = present
            }
        }
    }

    func remove(_ observer: AnyObject, as role: Role) {
        let identity = ObjectIdentifier(observer)
        removeEntries { $0.identity == identity && $0.role == role }
    }

    /// Removes deallocated observers, and returns the state that the rest last heard of. Nil when none is left.
    func position() -> Snapshot? {
        // Outside the lock, because looking at a weak reference can run the object's `deinit`.
        let gone = state.current.entries.filter { $0.observer == nil }
        // Entries are compared, and not observers, because a new observer may have the address of a deallocated one.
        removeEntries { entry in gone.contains { $0 === entry } }
        return state.current.position
    }

    func advance(to snapshot: Snapshot) { state.withLock { if $0.position != nil { $0.position = snapshot } } }

    /// Calls `call` for each observer in a role. It skips an observer that an earlier one has unregistered.
    func forEach(_ role: Role, _ call: (AnyObject) -> Void) {
        for entry in state.current.entries where entry.role == role {
            guard let observer = entry.observer,
                state.withLock({ $0.entries.contains { $0.identity == entry.identity && $0.role == role } })
            else { continue }
            call(observer)
        }
    }

    private func removeEntries(where isDone: (Entry) -> Bool) {
        state.withLock { state in
            state.entries.removeAll(where: isDone)
            if state.entries.isEmpty { state = State() }
        }
    }
}
