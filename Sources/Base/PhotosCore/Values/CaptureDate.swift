import Foundation

/// When a picture was taken: an instant, the offset of the local clock, and where each came from.
///
/// The catalog stores the raw values of both sources, so they never change.
package struct CaptureDate: Hashable, Sendable {
    /// The most by which the clocks of two places differ. Two readings of one moment can be this far apart.
    package static let widestZoneGap: TimeInterval = 26 * 3600

    package enum Source: String, Sendable {
        case user, catalog, sidecar, exif, xmp, iptc, container, gps, filename, fileTime
    }

    package enum OffsetSource: String, Sendable {
        /// The file or the person gave it.
        case stated
        /// The gap between the local clock and a UTC time in the same file, such as the GPS time.
        case utcGap
        /// The time zone of the place.
        case place
        /// The library's `timezone` setting: a guess.
        case library
    }

    package var instant: Date
    /// Seconds east of UTC.
    package var offset: Int
    package var source: Source
    package var offsetSource: OffsetSource

    package init(instant: Date, offset: Int, source: Source, offsetSource: OffsetSource) {
        self.instant = instant
        self.offset = offset
        self.source = source
        self.offsetSource = offsetSource
    }

    /// What a clock on the wall showed.
    package var clock: ClockTime { ClockTime(secondsSince1970: instant.timeIntervalSince1970 + Double(offset)) }

    /// The clock with its offset, such as `2025-08-17T19:33:48.120-04:00`.
    package var localText: String {
        let minutes = abs(offset / 60)
        return "\(clock)\(offset < 0 ? "-" : "+")\(String(format: "%02ld:%02ld", minutes / 60, minutes % 60))"
    }

    /// Whether only the file's name or its time of modification gave the instant.
    package var isGuessed: Bool { source == .filename || source == .fileTime }
}
