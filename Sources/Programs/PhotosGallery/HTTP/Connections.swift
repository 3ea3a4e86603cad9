import Foundation

/// Keeps slow or numerous clients from taking the connections that others need.
///
/// The server library's own timeout starts again with every byte, so a client that trickles bytes never meets it.
final class Connections: @unchecked Sendable {
    /// Who sent a request, as far as connections are concerned.
    enum Sender {
        /// An account or a device.
        case household
        /// Guests have connections of their own.
        case guest
        /// Has shown no token, so their request must still end by the deadline, and gives way to a new connection.
        case stranger
    }

    private struct Entry {
        let socket: Int32
        var isGuest = false
        /// Nil while a request of someone with a token is being served.
        var waiting: (since: DispatchTime, deadline: DispatchTime)?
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

    /// Starts to track a connection, or closes it if there is no room. A deadline alone would not do, since a client
    /// can connect again at once.
    func add(_ connection: OpaquePointer, socket: Int32) {
        lock.withLock {
            guard makeRoom(forGuest: false) else {
                shutdown(socket, Int32(SHUT_RDWR))
                return
            }
            entries[connection] = Entry(socket: socket, waiting: (.now(), .now() + .seconds(Limits.headerSeconds)))
        }
    }

    func remove(_ connection: OpaquePointer) { lock.withLock { entries[connection] = nil } }

    /// Lifts the deadline for a request whose headers have shown a token. Throws if guests have no connection left.
    func requestBegan(on connection: OpaquePointer, from sender: Sender) throws {
        guard sender != .stranger else { return }
        try lock.withLock {
            if sender == .guest, entries[connection]?.isGuest == false, !makeRoom(forGuest: true) {
                throw HTTPError(503, "too many guests are here: try again in a moment", headers: ["Retry-After": "5"])
            }
            // A proxy sends everyone's requests over the same connections.
            entries[connection]?.isGuest = sender == .guest
            entries[connection]?.waiting = nil
        }
    }

    func requestEnded(on connection: OpaquePointer) {
        lock.withLock { entries[connection]?.waiting = (.now(), .now() + .seconds(Limits.idleSeconds)) }
    }

    /// At the limit, closes the connection that has waited longest for a request. False if none is waiting.
    private func makeRoom(forGuest: Bool) -> Bool {
        let limit = forGuest ? Limits.guestConnections : Limits.connections
        guard entries.count >= limit, entries.values.count(where: { $0.isGuest == forGuest }) >= limit else {
            return true
        }
        let waiting = entries.compactMap { connection, entry in
            entry.isGuest == forGuest ? entry.waiting.map { (connection: connection, since: $0.since) } : nil
        }
        guard let oldest = waiting.min(by: { $0.since < $1.since }) else { return false }
        close(oldest.connection)
        return true
    }

    private func closeOverdue() {
        lock.withLock {
            for (connection, entry) in entries where entry.waiting?.deadline ?? .distantFuture < .now() {
                close(connection)
            }
        }
    }

    /// Shuts a connection down. Its thread sees the end of its input, and the server library then closes the socket.
    private func close(_ connection: OpaquePointer) {
        if let entry = entries.removeValue(forKey: connection) { shutdown(entry.socket, Int32(SHUT_RDWR)) }
    }
}
