import Foundation
import PhotosCore

/// The asynchronous requests that one manager has yet to finish.
final class RequestTable: Sendable {
    private static let lastID = Locked<Int32>(0)

    private let cancellers = Locked<[Int32: @Sendable () -> Void]>([:])

    /// Makes a request ID. It is unique in the process, so a cancel sent to the wrong manager cannot hit another
    /// request.
    static func nextID() -> Int32 {
        lastID.withLock {
            $0 = $0 == .max ? 1 : $0 + 1
            return $0
        }
    }

    /// Registers a request so that it can be cancelled, and returns the object through which its results are delivered.
    func open<Value>(_ id: Int32, on queue: DispatchQueue, handler: @escaping (Delivery<Value>) -> Void)
        -> PendingRequest<Value>
    {
        let request = PendingRequest(id: id, queue: queue, table: self, handler: handler)
        cancellers.withLock { $0[id] = request.cancel }
        return request
    }

    func cancel(_ id: Int32) { cancellers.withLock { $0.removeValue(forKey: id) }?() }

    fileprivate func isOpen(_ id: Int32) -> Bool { cancellers.withLock { $0[id] != nil } }
    fileprivate func close(_ id: Int32) -> Bool { cancellers.withLock { $0.removeValue(forKey: id) } != nil }
}

/// Ensures that a handler gets exactly one final call, and nothing after it.
///
/// A request stays open until its result reaches the front of the queue. So a client that cancels on that queue, as
/// a reused cell does, never gets the old image afterwards.
final class PendingRequest<Value>: Sendable {
    let id: Int32
    private let queue: DispatchQueue
    private let table: RequestTable
    private let handler: Handoff<(Delivery<Value>) -> Void>
    /// Nil once the request is cancelled.
    private let stoppers = Locked<[@Sendable () -> Void]?>([])

    fileprivate init(id: Int32, queue: DispatchQueue, table: RequestTable, handler: @escaping (Delivery<Value>) -> Void)
    {
        self.id = id
        self.queue = queue
        self.table = table
        self.handler = Handoff(handler)
    }

    var isCancelled: Bool { stoppers.withLock { $0 == nil } }

    /// Registers a closure to call when the request is cancelled. If it is cancelled already, the closure is called
    /// now.
    func onCancel(_ stop: @escaping @Sendable () -> Void) {
        if stoppers.withLock({ $0?.append(stop) }) == nil { stop() }
    }

    func sendDegraded(_ value: Value) {
        send(Delivery(id: id, result: .success(value), isDegraded: true)) { $0.isOpen($1) }
    }

    func finish(_ result: Result<Value, PhotoError>, isDegraded: Bool = false) {
        send(Delivery(id: id, result: result, isDegraded: isDegraded)) { $0.close($1) }
    }

    fileprivate func cancel() {
        let running = stoppers.withLock { stoppers in
            defer { stoppers = nil }
            return stoppers ?? []
        }
        for stop in running { stop() }
        send(Delivery(id: id, result: .failure(.requestCancelled))) { _, _ in true }
    }

    private func send(_ delivery: Delivery<Value>, if isWanted: @escaping @Sendable (RequestTable, Int32) -> Bool) {
        if queue === DispatchQueue.main { MainQueueWatch.check() }
        queue.async { [self, delivery = Handoff(delivery)] in
            if isWanted(table, id) { handler.value(delivery.value) }
        }
    }
}
