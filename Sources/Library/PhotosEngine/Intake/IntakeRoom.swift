import Foundation
import PhotosCore

/// Refuses files that would use up the disk space that the library keeps free, and remembers the first refusal of one
/// intake.
package final class IntakeRoom: @unchecked Sendable {
    private struct State {
        var refusal: PhotoError?
        var isExhausted = false
    }

    /// A larger file that does not fit, such as a long video, says little about the files after it.
    private static let ordinaryFileSize = 32 << 20

    private let reserve: DiskReserve
    private let state = Locked(State())
    /// Guards ``claimedBytes``.
    private let claims = NSCondition()
    /// The sizes of the copies under way, which the disk's figures do not show in full yet.
    private var claimedBytes = 0

    init(reserve: DiskReserve) { self.reserve = reserve }

    /// Why the first file that did not fit was refused.
    package var refusal: PhotoError? { state.current.refusal }

    /// Whether even an ordinary photo has been refused.
    package var isExhausted: Bool { state.current.isExhausted }

    /// Runs `write`, which adds `size` bytes to the disk, or throws if they do not fit.
    ///
    /// Copies that would not fit side by side take turns.
    func claim<Result>(_ size: Int, for name: String, _ write: () throws -> Result) throws -> Result {
        try claims.withLock {
            while claimedBytes > 0, (try? reserve.requireRoom(for: claimedBytes + size, toAdd: name)) == nil {
                claims.wait()
            }
            try require(size, for: name, ofSize: size)
            claimedBytes += size
        }
        defer {
            claims.withLock {
                claimedBytes -= size
                claims.broadcast()
            }
        }
        return try write()
    }

    /// Throws if the disk, as it is now, has less free than the library leaves.
    func requireMargin(after name: String, ofSize size: Int) throws { try require(0, for: name, ofSize: size) }

    /// Throws unless `bytes` more fit on the disk, and records the refusal. `size` is that of the whole file.
    private func require(_ bytes: Int, for name: String, ofSize size: Int) throws {
        do { try reserve.requireRoom(for: bytes, toAdd: name) } catch {
            state.withLock { state in
                state.refusal = state.refusal ?? PhotoError(error)
                if size <= Self.ordinaryFileSize { state.isExhausted = true }
            }
            throw error
        }
    }
}
