import Foundation

/// Closes connections that take too long to send a request's headers, so that they cannot keep others out.
///
/// The server library's own timeout starts again with every byte, so a client that trickles bytes never meets it.
final class Connections: @unchecked Sendable {
    private struct Entry {
        let socket: Int32
        /// When the next request's headers must be whole. Nil while a request is being served.
        var deadline: DispatchTime?
    }

    private let lock = NSLock()
    private var entries: [OpaquePointer: Entry] = [:]
    private let timer = DispatchSource.makeTimerSource(queue: DispatchQueue(label: "Gallery.connections"))

    init() {
        timer.schedule(deadline: .now() + 1, repeating: 1, leeway: .milliseconds(200))
        timer.setEventHandler { [weak self] in self?.closeOverdue() }
        timer.activate()
    }

    deinit { timer.cancel() }

    /// Starts to track a connection. At the limit, it closes the waiting connection that is nearest its deadline, or
    /// the new one if none is waiting. A deadline alone would not do, since a client can connect again at once.
    func add(_ connection: OpaquePointer, socket: Int32) {
        lock.withLock {
            if entries.count >= Limits.connections {
                let waiting = entries.compactMap { key, entry in entry.deadline.map { (connection: key, deadline: $0) }
                }
                guard let first = waiting.min(by: { $0.deadline < $1.deadline }) else {
                    shutdown(socket, Int32(SHUT_RDWR))
                    return
                }
                close(first.connection)
            }
            entries[connection] = Entry(socket: socket, deadline: .now() + .seconds(Limits.headerSeconds))
        }
    }

    func remove(_ connection: OpaquePointer) { lock.withLock { entries[connection] = nil } }

    func requestBegan(on connection: OpaquePointer) { lock.withLock { entries[connection]?.deadline = nil } }

    func requestEnded(on connection: OpaquePointer) {
        lock.withLock { entries[connection]?.deadline = .now() + .seconds(Limits.idleSeconds) }
    }

    private func closeOverdue() {
        lock.withLock {
            for (connection, entry) in entries where entry.deadline ?? .distantFuture < .now() { close(connection) }
        }
    }

    /// Shuts a connection down. Its thread sees the end of its input, and the server library then closes the socket.
    private func close(_ connection: OpaquePointer) {
        if let entry = entries.removeValue(forKey: connection) { shutdown(entry.socket, Int32(SHUT_RDWR)) }
    }
}
