import Foundation

/// Takes the day, the time and the offset off the front of a typed date, in that order.
struct WrittenDateScanner {
    typealias Day = (year: Int, month: Int, day: Int)

    private var rest: Substring

    private static let locales = ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb"].map(
        Locale.init(identifier:))
    private static let calendars = locales.map { locale in
        var calendar = Calendar(identifier: .gregorian)
        calendar.locale = locale
        return calendar
    }
    private static let months = calendars.flatMap { calendar in
        calendar.monthSymbols.enumerated().map { (name: plain($1), number: $0 + 1) }
    }
    private static let weekdays = calendars.flatMap(\.weekdaySymbols).map(plain)

    init(_ text: String) { rest = Self.plain(text)[...] }

    var isAtEnd: Bool { rest.isEmpty }

    /// The text in lower case, without accents, wide digits and invisible marks, and with single spaces.
    private static func plain(_ text: String) -> String {
        let visible = text.decomposedStringWithCompatibilityMapping.unicodeScalars.filter {
            ![.format, .nonspacingMark].contains($0.properties.generalCategory)
        }
        return String(String.UnicodeScalarView(visible)).lowercased().replacing("\u{2212}", with: "-")
            .split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    mutating func day() -> Day? {
        if let day = numericDay() { return day }
        let start = rest
        if let day = dayWithMonthName() { return day }
        rest = start
        guard let word = take(#/([a-z-]{2,})\.?,? /#)?.1, Self.weekdays.contains(where: { $0.hasPrefix(word) }) else {
            return nil
        }
        return numericDay() ?? dayWithMonthName()
    }

    /// Reads `19:30`, `7:30:15.5 PM`, `7 pm`, `19.30.15`, `19h30` or `193015`. Nil, with nothing taken, if no time
    /// follows.
    mutating func time() -> (hour: Int, minute: Int, second: Double)? {
        let start = rest
        guard take(#/,? (?:(?:at|um|a las|as|alle|om|a|kl\.?|-) )?|[t_]/#) != nil else { return nil }
        var fields: [Substring?] = []
        if let match = take(#/([0-9]{1,2})[:.h]([0-9]{2})(?:[:.]([0-9]{2}(?:[.,][0-9]+)?))?/#) {
            fields = [match.1, match.2, match.3]
        } else if let match = take(#/([0-9]{2})-?([0-9]{2})-?([0-9]{2})(?![:0-9])/#) {
            fields = [match.1, match.2, match.3]
        } else if let match = take(#/([0-9]{1,2})(?= ?[ap]\.? ?m)/#) {
            fields = [match.1, nil, nil]
        }
        let numbers = fields.map { $0.flatMap { Double($0.replacing(",", with: ".")) } ?? 0 }
        let half = take(#/ ?([ap])\.? ?m\.?/#)?.1
        _ = take(#/ uhr/#)
        guard let hour = numbers.first.map({ Int($0) }), half == nil || (1...12).contains(hour) else {
            rest = start
            return nil
        }
        return (half == nil ? hour : hour % 12 + (half == "p" ? 12 : 0), Int(numbers[1]), numbers[2])
    }

    /// Reads `Z`, `UTC`, `+02:00`, `-0400` or `GMT+2` as seconds east of UTC. Other names of zones are ambiguous.
    mutating func offset() -> Int? {
        guard !isAtEnd else { return nil }
        // A browser adds the zone's name in brackets.
        let pattern = #/ ?(?:(?:utc|gmt)(?=[+-]))?([+-])([0-9]{2}|[0-9](?![0-9]))(?::?([0-5][0-9]))?(?: \([^)]*\))?/#
        let start = rest
        guard let match = take(pattern) else { return take(#/ ?(?:z|utc|gmt)/#).map { _ in 0 } }
        guard Self.number(match.2) <= 18 else {
            rest = start
            return nil
        }
        return (match.1 == "-" ? -60 : 60) * (Self.number(match.2) * 60 + Self.number(match.3))
    }

    private mutating func numericDay() -> Day? {
        if let match = take(#/([0-9]{4})[-:/.年] ?([0-9]{1,2})[-:/.月] ?([0-9]{1,2})日?/#)
            ?? take(#/([0-9]{4})([0-9]{2})([0-9]{2})/#)
        {
            return (Self.number(match.1), Self.number(match.2), Self.number(match.3))
        }
        let start = rest
        guard let match = take(#/([0-9]{1,2})([-/.]) ?([0-9]{1,2})[-/.] ?([0-9]{4})/#) else { return nil }
        let first = Self.number(match.1)
        let second = Self.number(match.3)
        // Those who write full stops put the day first. With other marks, only the numbers can tell.
        if second > 12 { return (Self.number(match.4), first, second) }
        if match.2 == "." || first > 12 || first == second { return (Self.number(match.4), second, first) }
        rest = start
        return nil
    }

    private mutating func dayWithMonthName() -> Day? {
        if let match = take(
            #/([0-9]{1,2})(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?([a-z]{3,})\.?,?[ -](?:de )?([0-9]{4})/#)
        {
            return Self.month(match.2).map { (Self.number(match.3), $0, Self.number(match.1)) }
        }
        guard let match = take(#/([a-z]{3,})\.? ([0-9]{1,2})(?:st|nd|rd|th)?,? ([0-9]{4})/#) else { return nil }
        return Self.month(match.1).map { (Self.number(match.3), $0, Self.number(match.2)) }
    }

    /// The month whose name starts with these letters, if there is just one.
    private static func month(_ word: Substring) -> Int? {
        let numbers = Set(months.filter { $0.name.hasPrefix(word) }.map(\.number))
        return numbers.count == 1 ? numbers.first : nil
    }

    private static func number(_ digits: Substring?) -> Int { digits.flatMap { Int($0) } ?? 0 }

    /// Takes a match off the front of the text.
    private mutating func take<Output>(_ pattern: Regex<Output>) -> Output? {
        guard let match = rest.prefixMatch(of: pattern) else { return nil }
        rest = rest[match.range.upperBound...]
        return match.output
    }
}
