import Foundation

/// Lets only a few threads do something at once.
final class Turns: Sendable {
    /// A turn that lasts for as long as this object does.
    final class Turn {
        private let semaphore: DispatchSemaphore

        fileprivate init(_ semaphore: DispatchSemaphore) { self.semaphore = semaphore }

        deinit { semaphore.signal() }
    }

    private let semaphore: DispatchSemaphore

    init(_ count: Int) { semaphore = DispatchSemaphore(value: count) }

    /// Waits for a turn, and runs `body` in it.
    func take<Result>(_ body: () throws -> Result) rethrows -> Result {
        semaphore.wait()
        defer { semaphore.signal() }
        return try body()
    }

    /// Nil if all turns are taken.
    func takeIfFree() -> Turn? { semaphore.wait(timeout: .now()) == .success ? Turn(semaphore) : nil }
}

/// Keeps two threads from working on the same name at once. A name takes memory only while it is in use.
final class NameLocks: @unchecked Sendable {
    private let condition = NSCondition()
    private var held: Set<String> = []

    func withLock<Result>(on name: String, _ body: () throws -> Result) rethrows -> Result {
        condition.withLock {
            while !held.insert(name).inserted { condition.wait() }
        }
        defer {
            condition.withLock {
                held.remove(name)
                condition.broadcast()
            }
        }
        return try body()
    }
}
