import Foundation

/// A reading of a clock, with no time zone, in the proleptic Gregorian calendar.
package struct ClockTime: Hashable, Sendable, CustomStringConvertible {
    /// The seconds since 1970 that this reading would mean in UTC.
    package let secondsSince1970: Double

    /// The years 1 to 9999.
    package static let range = -62_135_596_800.0...253_402_300_799.0

    /// Clamps to ``range``.
    package init(secondsSince1970 seconds: Double) {
        secondsSince1970 = seconds.isNaN ? 0 : min(max(seconds, Self.range.lowerBound), Self.range.upperBound)
    }

    /// Nil for a day or time that does not exist.
    package init?(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Double = 0) {
        guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day),
            (0..<24).contains(hour), (0..<60).contains(minute), (0..<61).contains(second)
        else { return nil }
        var fields = tm()
        fields.tm_year = Int32(year - 1900)
        fields.tm_mon = Int32(month - 1)
        fields.tm_mday = Int32(day)
        let midnight = timegm(&fields)
        // timegm carries 30 February into March.
        guard fields.tm_mday == day else { return nil }
        self.init(secondsSince1970: Double(midnight + hour * 3600 + minute * 60) + second)
    }

    package var year: Int { Int(fields.tm_year) + 1900 }
    package var month: Int { Int(fields.tm_mon) + 1 }

    /// The instant at which a clock `offset` seconds east of UTC shows this.
    package func instant(offset: Int) -> Date { Date(timeIntervalSince1970: secondsSince1970 - Double(offset)) }

    /// `2025-08-17T19:33:48.120`
    package var description: String {
        let fields = fields
        return String(
            format: "%04d-%02d-%02dT%02d:%02d:%02d.%03d", fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday,
            fields.tm_hour, fields.tm_min, fields.tm_sec, Int32(split.milliseconds))
    }

    private var split: (seconds: Int, milliseconds: Int) {
        let whole = secondsSince1970.rounded(.down)
        return (Int(whole), min(999, Int(((secondsSince1970 - whole) * 1000).rounded())))
    }

    private var fields: tm {
        var seconds = split.seconds
        var fields = tm()
        gmtime_r(&seconds, &fields)
        return fields
    }
}

extension Date {
    /// `20250817T193348Z`, which sorts by time and is safe in a name.
    package var compactStamp: String {
        ClockTime(secondsSince1970: timeIntervalSince1970).description.prefix(19).filter { !"-:".contains($0) } + "Z"
    }
}
