import Foundation

/// Bounds the conversions of all streams in a process, and keeps each one between two requests for its segments.
///
/// A conversion that nobody asks for soon waits by itself. It ends after some seconds, or sooner to make room.
final class ConversionPool: @unchecked Sendable {
    static let shared = ConversionPool(capacity: 4, idleSeconds: 10)

    private struct Idle {
        let id = UUID()
        let stream: UUID
        let conversion: Conversion
    }

    /// Going through this many segments is quicker than starting again.
    private static let mostSegmentsToSkip = 1

    private let capacity: Int
    private let idleSeconds: Double
    /// Protects the two properties below it.
    private let condition = NSCondition()
    private var busyCount = 0
    /// The least recently used first.
    private var idle: [Idle] = []

    init(capacity: Int, idleSeconds: Double) {
        self.capacity = capacity
        self.idleSeconds = idleSeconds
    }

    /// Waits for room, and calls `body` with a conversion of the stream that is at or just before a segment. `start`
    /// makes one if there is none.
    func withConversion<Result>(
        of stream: UUID, reaching segment: Int, while shouldContinue: () -> Bool, start: () throws -> Conversion,
        body: (Conversion) throws -> Result
    ) throws -> Result {
        var conversion = try takeTurn(for: stream, reaching: segment, while: shouldContinue)
        defer { endTurn(for: stream, keeping: conversion) }
        do {
            let running = try conversion ?? start()
            conversion = running
            return try body(running)
        } catch {
            // A viewer who gave up has gone to another time, where this conversion would only compete for the CPU.
            conversion = nil
            throw error
        }
    }

    /// Ends the conversions of a stream that are not in use.
    func endConversions(of stream: UUID) { endIdle { $0.stream == stream } }

    private func takeTurn(for stream: UUID, reaching segment: Int, while shouldContinue: () -> Bool) throws
        -> Conversion?
    {
        while shouldContinue() {
            condition.lock()
            defer { condition.unlock() }
            guard busyCount < capacity else {
                _ = condition.wait(until: Date() + 0.05)
                continue
            }
            busyCount += 1
            let nearby = idle.lastIndex { candidate in
                let remaining = candidate.conversion.remaining
                return candidate.stream == stream && remaining.prefix(Self.mostSegmentsToSkip + 1).contains(segment)
            }
            if let nearby { return idle.remove(at: nearby).conversion }
            if busyCount + idle.count > capacity { idle.removeFirst() }
            return nil
        }
        throw ExportError.cancelled
    }

    private func endTurn(for stream: UUID, keeping conversion: Conversion?) {
        condition.lock()
        defer { condition.unlock() }
        busyCount -= 1
        condition.broadcast()
        guard let conversion, !conversion.remaining.isEmpty else { return }
        let entry = Idle(stream: stream, conversion: conversion)
        idle.append(entry)
        DispatchQueue.global().asyncAfter(deadline: .now() + idleSeconds) { [self, id = entry.id] in
            endIdle { $0.id == id }
        }
    }

    private func endIdle(where isMeant: (Idle) -> Bool) { condition.withLock { idle.removeAll(where: isMeant) } }
}
