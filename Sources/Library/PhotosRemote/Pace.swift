import Foundation
import PhotosCore

/// How fast a store may move bytes, and how long it waits out trouble.
package struct Pace: Sendable {
    /// Nil for full speed.
    package var limit: BandwidthLimit?
    /// For work that nobody sits waiting for. If it is set, a store rides out minutes of trouble and not seconds.
    /// Meanwhile it is called with the cause a few times a second, and throws to give up.
    package var waiting: (@Sendable (StoreError) throws -> Void)?

    package init(limit: BandwidthLimit? = nil, waiting: (@Sendable (StoreError) throws -> Void)? = nil) {
        self.limit = limit
        self.waiting = waiting
    }

    /// How many bytes to move at a time. Under a limit the pieces are small, so that no connection seems idle.
    var pieceSize: Int { min(256 << 10, max(1 << 10, (limit?.bytesPerSecond ?? .max) / 16)) }
}

/// A store that moves bytes itself, and not through another one.
package protocol PacedStore: ObjectStore {
    var pace: Pace { get set }
}

/// A rate that any number of transfers share.
package final class BandwidthLimit: Sendable {
    package let bytesPerSecond: Int
    /// When the bytes that have passed so far will have had their time.
    private let busyUntil = Locked(ContinuousClock.now)

    /// Time that was not used counts for this long, so that the gaps between requests do not lower the rate.
    private static let burst = Duration.milliseconds(250)

    package init(bytesPerSecond: Int) { self.bytesPerSecond = max(1, bytesPerSecond) }

    /// Counts bytes, and returns how many seconds after `now` they will be within the limit.
    package func reserve(_ byteCount: Int, at now: ContinuousClock.Instant) -> TimeInterval {
        busyUntil.withLock { busyUntil in
            busyUntil = max(busyUntil, now - Self.burst) + .seconds(Double(byteCount) / Double(bytesPerSecond))
            return max(0, (busyUntil - now) / .seconds(1))
        }
    }

    /// Blocks until these bytes are within the limit.
    func wait(for byteCount: Int) { Thread.sleep(forTimeInterval: reserve(byteCount, at: .now)) }
}
