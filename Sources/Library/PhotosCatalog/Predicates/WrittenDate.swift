import Foundation
import PhotosCore

/// A date as a person types it: `2025-08-17`, with or without a time and an offset.
package struct WrittenDate: Sendable {
    package let clock: ClockTime
    /// Seconds east of UTC, if it was given.
    package let offset: Int?
    private let hasTime: Bool

    package init?(_ text: String) {
        let pattern =
            #/(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?)? ?(Z|([+-])(\d\d):?([0-5]\d)?)?/#
        guard let match = text.trimmingCharacters(in: .whitespaces).wholeMatch(of: pattern.asciiOnlyDigits()) else {
            return nil
        }
        func number(_ digits: Substring?) -> Int { digits.flatMap { Int($0) } ?? 0 }
        guard
            let clock = ClockTime(
                year: number(match.1), month: number(match.2), day: number(match.3), hour: number(match.4),
                minute: number(match.5), second: match.6.flatMap { Double($0) } ?? 0),
            number(match.9) <= 18
        else { return nil }
        self.clock = clock
        hasTime = match.4 != nil
        offset = match.7.map { _ in (match.8 == "-" ? -60 : 60) * (number(match.9) * 60 + number(match.10)) }
    }

    /// Returns the instant and its offset from UTC in seconds. `zone` gives the offset when none was written.
    package func resolved(in zone: TimeZone) -> (instant: Date, offset: Int) {
        // The offset depends on the instant, which depends on the offset. So a first guess is corrected once.
        let guess = zone.secondsFromGMT(for: clock.instant(offset: 0))
        let offset = offset ?? zone.secondsFromGMT(for: clock.instant(offset: guess))
        return (clock.instant(offset: offset), offset)
    }

    /// Returns the span from the day's first instant to its last. Nil for a date with a time.
    func wholeDay(in zone: TimeZone) -> ClosedRange<Date>? {
        guard !hasTime else { return nil }
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = offset.flatMap(TimeZone.init(secondsFromGMT:)) ?? zone
        // Where clocks change at midnight, a day may have no 00:00. Every day has a noon.
        let noon = resolved(in: zone).instant + 12 * 3600
        guard let day = calendar.dateInterval(of: .day, for: noon), day.duration > 0 else { return nil }
        return day.start...Date(timeIntervalSinceReferenceDate: day.end.timeIntervalSinceReferenceDate.nextDown)
    }
}
