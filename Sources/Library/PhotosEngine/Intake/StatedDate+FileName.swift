import Foundation
import PhotosCore
import PhotosFormats

extension StatedDate {
    /// The date in a name such as `IMG_20240121_102400`, `Screenshot 2024-01-21 at 10.24.00 PM`,
    /// `IMG-20240121-WA0001` or `FB_IMG_1705832640000`. Counters, hashes and UUIDs give none.
    package init?(fileName: String, before now: Date) {
        let stem = FileName(fileName).stem
        guard UUID(uuidString: String(stem.prefix(36))) == nil else { return nil }
        let runs = DigitRun.all(in: stem)
        let year1990 = 631_152_000.0
        let believable = year1990...max(year1990, now.timeIntervalSince1970 + 86400)
        let found = runs.indices.lazy
            .filter { $0 == 0 || runs[$0 - 1].following.last?.isLetter == false }
            .compactMap { Self.calendarDate(runs[$0...]) ?? Self.unixDate(runs[$0]) }
            .first { believable.contains($0.clock.secondsSince1970) }
        guard let found else { return nil }
        self = found
        // Pixel phones name their files in UTC.
        if stem.hasPrefix("PXL_"), hasTime { zone = .utc }
    }

    /// Reads a date such as `20240121` or `2024-01-21` from the first runs, with the time if one follows.
    private static func calendarDate(_ runs: ArraySlice<DigitRun>) -> StatedDate? {
        var rest = runs
        guard var last = rest.popFirst() else { return nil }
        var digits = last.digits
        if digits.count == 4 {
            let next = Array(rest.prefix(2))
            guard next.map(\.digits.count) == [2, 2], last.isJoined, next[0].isJoined else { return nil }
            digits = digits + next[0].digits + next[1].digits
            last = next[1]
            rest = rest.dropFirst(2)
        }
        guard [8, 14, 17].contains(digits.count), last.following.first?.isLetter != true || last.following == "T" else {
            return nil
        }
        let day = String(digits.prefix(8))
        let time = digits.count > 8 ? String(digits.dropFirst(8).prefix(6)) : last.leadsToTime ? time(rest) : nil
        return time.flatMap { StatedDate("\(day)T\($0)", source: .filename) } ?? StatedDate(day, source: .filename)
    }

    /// `102400`, `102400123` or `10.24.00 PM`, as six digits.
    private static func time(_ runs: ArraySlice<DigitRun>) -> String? {
        let parts = Array(runs.prefix(3))
        if let first = parts.first, [6, 9].contains(first.digits.count) { return String(first.digits.prefix(6)) }
        guard parts.count == 3, parts[0].digits.count <= 2, parts[1].digits.count == 2, parts[2].digits.count == 2,
            parts[0].isJoined, parts[1].isJoined, var hour = Int(parts[0].digits)
        else { return nil }
        let half = parts[2].following.drop { !$0.isLetter }.prefix(while: \.isLetter).uppercased()
        if half == "AM" || half == "PM" { hour = hour % 12 + (half == "PM" ? 12 : 0) }
        return String(format: "%02d", hour) + parts[1].digits + parts[2].digits
    }

    /// Milliseconds since 1970, as messaging apps write them.
    private static func unixDate(_ run: DigitRun) -> StatedDate? {
        guard run.digits.count == 13, run.digits.first == "1", run.following.first?.isLetter != true,
            let milliseconds = Double(run.digits)
        else { return nil }
        return StatedDate(clock: ClockTime(secondsSince1970: milliseconds / 1000), zone: .utc, source: .filename)
    }
}

/// Some digits in a name, and the text between them and the next digits.
private struct DigitRun {
    var digits = ""
    var following = ""

    var isJoined: Bool { ["-", "_", ".", ":", " "].contains(following) }
    /// A separator, or a short word such as ` at `.
    var leadsToTime: Bool {
        isJoined || following == "T" || (following.count <= 7 && following.first == " " && following.last == " ")
    }

    static func all(in text: String) -> [DigitRun] {
        var runs: [DigitRun] = []
        for character in text {
            if character.isASCII, character.isNumber {
                if runs.last?.following.isEmpty != true { runs.append(DigitRun()) }
                runs[runs.count - 1].digits.append(character)
            } else if !runs.isEmpty {
                runs[runs.count - 1].following.append(character)
            }
        }
        return runs
    }
}
