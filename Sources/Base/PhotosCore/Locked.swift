import Foundation

/// A value that one thread at a time may use. Never call out to client code while holding it.
///
/// Built on `NSLock` because Thread Sanitizer misreads `Synchronization.Mutex`.
package final class Locked<Value>: @unchecked Sendable {
    private let lock = NSLock()
    private var value: Value

    package init(_ value: Value) { self.value = value }

    @discardableResult
    package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try body(&value)
    }

    /// A copy of the value as it is now.
    package var current: Value { withLock { $0 } }
}

/// Carries a client's closure or object to another thread.
///
/// Apple does not mark most PhotoKit handlers `@Sendable`, and clients rely on that. This is the one place where
/// the compiler's check is set aside for them.
package struct Handoff<Value>: @unchecked Sendable {
    package let value: Value

    package init(_ value: Value) { self.value = value }
}
