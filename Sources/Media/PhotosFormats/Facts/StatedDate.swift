import Foundation
import PhotosCore

/// A date as a file states it.
package struct StatedDate: Sendable, Hashable {
    package enum Zone: Sendable, Hashable {
        /// A local time, in an unknown time zone.
        case unknown
        /// A local time, this many seconds east of UTC.
        case offset(Int)
        /// An instant, which says nothing of the local time.
        case utc
    }

    package var clock: ClockTime
    package var zone: Zone
    package var source: CaptureDate.Source
    /// False for a day, month or year alone, whose clock then reads midnight.
    package var hasTime: Bool

    package init(clock: ClockTime, zone: Zone, source: CaptureDate.Source, hasTime: Bool = true) {
        self.clock = clock
        self.zone = zone
        self.source = source
        self.hasTime = hasTime
    }

    /// Reads the EXIF and ISO 8601 forms, whole or partial. Nil for a zeroed or impossible date.
    package init?(_ text: String?, source: CaptureDate.Source) {
        var scanner = DateScanner(rest: Array((text?.trimmed ?? "").utf8.prefix(64))[...])
        guard let year = scanner.number(digits: 4...4) else { return nil }
        let month = scanner.field(after: ":-/. ")
        let day = scanner.field(after: ":-/. ")
        let hour = scanner.field(after: " T:_/")
        let minute = hour == nil ? nil : scanner.field(after: ":. ")
        let second = minute == nil ? 0 : Double(scanner.field(after: ":. ") ?? 0) + scanner.fraction()
        // Some cameras call the first hour of a day 24.
        guard month != nil || scanner.rest.isEmpty,
            let clock = ClockTime(
                year: year, month: month ?? 1, day: day ?? 1, hour: hour == 24 ? 0 : hour ?? 0, minute: minute ?? 0,
                second: second)
        else { return nil }
        let offset = Self.offset(String(decoding: scanner.rest, as: UTF8.self))
        self.init(clock: clock, zone: offset.map(Zone.offset) ?? .unknown, source: source, hasTime: hour != nil)
    }

    /// An instant from a header field. Nil near zero, which means an unset clock, and far in the future.
    init?(unixTime seconds: Double, source: CaptureDate.Source = .container) {
        let year1971 = 31_536_000.0
        let year2200 = 7_258_118_400.0
        guard seconds >= year1971, seconds < year2200 else { return nil }
        self.init(clock: ClockTime(secondsSince1970: seconds), zone: .utc, source: source)
    }

    /// Parses `Z`, `+02`, `+0200` or `+02:00` as seconds east of UTC.
    package static func offset(_ text: String?) -> Int? {
        guard let text = text?.trimmed else { return nil }
        if text == "Z" { return 0 }
        var scanner = DateScanner(rest: Array(text.utf8.dropFirst().prefix(8))[...])
        guard let sign = ["+": 1, "-": -1][text.prefix(1)], let hours = scanner.number(digits: 1...2) else {
            return nil
        }
        let minutes = scanner.field(after: ":") ?? 0
        return hours <= 14 && minutes < 60 ? sign * (hours * 3600 + minutes * 60) : nil
    }

    /// The same reading, taken as UTC if it has no offset of its own.
    var asInstant: StatedDate {
        var shift = 0
        if case .offset(let seconds) = zone { shift = seconds }
        let utc = ClockTime(secondsSince1970: clock.secondsSince1970 - Double(shift))
        return StatedDate(clock: utc, zone: .utc, source: source, hasTime: hasTime)
    }
}

extension [StatedDate] {
    /// In the same order, but with bare days last.
    var timesFirst: [StatedDate] { filter(\.hasTime) + filter { !$0.hasTime } }
}

private struct DateScanner {
    var rest: ArraySlice<UInt8>

    private static let digits = UInt8(ascii: "0")...UInt8(ascii: "9")

    /// Consumes a number with this many digits. Returns nil, and consumes nothing, if there are too few.
    mutating func number(digits count: ClosedRange<Int>) -> Int? {
        let run = rest.prefix(count.upperBound).prefix(while: Self.digits.contains)
        guard count.contains(run.count) else { return nil }
        rest = rest.dropFirst(run.count)
        return run.reduce(0) { $0 * 10 + Int($1 - Self.digits.lowerBound) }
    }

    /// Reads one or two digits after any of `separators`. Consumes nothing if there are none.
    mutating func field(after separators: String) -> Int? {
        var ahead = DateScanner(rest: rest.drop(while: separators.utf8.contains))
        guard let value = ahead.number(digits: 1...2) else { return nil }
        self = ahead
        return value
    }

    /// Consumes a fraction of a second after a point or a comma. Returns zero when there is none.
    mutating func fraction() -> Double {
        guard rest.first == UInt8(ascii: ".") || rest.first == UInt8(ascii: ",") else { return 0 }
        let run = rest.dropFirst().prefix(while: Self.digits.contains)
        rest = rest.dropFirst(1 + run.count)
        return min(Double("0." + String(decoding: run, as: UTF8.self)) ?? 0, 0.999_999)
    }
}
