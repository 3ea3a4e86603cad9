internal import CPhotosSystem
import Foundation

/// What the kernel knows about the passing of time. Setting the date does not change it.
package struct UptimeReading: Codable, Equatable, Sendable {
    /// Differs between machines, and after each restart.
    package var bootID: String
    /// Seconds since the machine started, with the time that it slept.
    package var uptime: TimeInterval
    /// The time, if a time server vouches for it.
    package var synchronizedTime: Date?

    package init(bootID: String, uptime: TimeInterval, synchronizedTime: Date? = nil) {
        self.bootID = bootID
        self.uptime = uptime
        self.synchronizedTime = synchronizedTime
    }

    /// Nil where `/proc` is not mounted.
    package static let current: @Sendable () -> UptimeReading? = {
        guard let bootID = thisBootID,
            let figures = try? String(contentsOfFile: "/proc/uptime", encoding: .utf8),
            let uptime = TimeInterval(figures.prefix { $0 != " " })
        else { return nil }
        let seconds = photos_synchronized_time()
        let synchronizedTime = seconds < 0 ? nil : Date(timeIntervalSince1970: TimeInterval(seconds))
        return UptimeReading(bootID: bootID, uptime: uptime, synchronizedTime: synchronizedTime)
    }

    private static let thisBootID = try? String(contentsOfFile: "/proc/sys/kernel/random/boot_id", encoding: .utf8)
        .trimmingCharacters(in: .whitespacesAndNewlines)
}
