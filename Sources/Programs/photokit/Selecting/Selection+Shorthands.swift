import Photos

// The options that stand for predicates.
extension Selection {
    static let shorthands = [since, until, year, type]

    private static let since = Option("since", "DATE", summary: "Taken on or after this year, month, day or time")
    private static let until = Option("until", "DATE", summary: "Taken on or before it")
    private static let year = Option("year", "YEAR", summary: "Taken in this year; may be repeated")
    private static let type = Option(
        "type", "TYPE", summary: "Such as photo, video, live, screenshot or burst; may be repeated")

    private static let subtypes: [(name: String, value: PHAssetMediaSubtype)] = [
        ("live", .photoLive), ("screenshot", .photoScreenshot), ("panorama", .photoPanorama),
        ("portrait", .photoDepthEffect), ("hdr", .photoHDR), ("animated", .photoAnimation),
        ("slo-mo", .videoHighFrameRate), ("time-lapse", .videoTimelapse), ("screen-recording", .videoScreenRecording),
    ]
    /// Each type with its predicate.
    private static let types: [(name: String, value: String)] =
        [
            ("photo", "mediaType == 1"), ("video", "mediaType == 2"), ("sound", "mediaType == 3"),
            ("burst", "burstIdentifier != nil"),
        ] + subtypes.map { ($0.name, "(mediaSubtypes & \($0.value.rawValue)) != 0") }
    private static let typeSynonyms = ["image": "photo", "picture": "photo", "movie": "video", "audio": "sound"]

    /// No time zone is further from UTC than this.
    private static let widestOffset: TimeInterval = 18 * 3600

    static func predicates(ofShorthandsIn arguments: Arguments) throws -> [NSPredicate] {
        var predicates: [NSPredicate] = []
        let start = try arguments.text(since).map { try Period($0, for: since) }
        let end = try arguments.text(until).map { try Period($0, for: until) }
        if let start, let end, start.start >= end.end { throw UsageError("--since is later than --until") }
        if let start { predicates.append(predicate(">=", start.start, in: start)) }
        if let end { predicates.append(predicate("<", end.end, in: end)) }

        let years = try list(year, in: arguments).map { text in
            guard text.wholeMatch(of: /[0-9]{4}/) != nil else {
                throw UsageError("--year needs a year such as 2025, not '\(text)'")
            }
            let period = try Period(text, for: year)
            return NSCompoundPredicate(andPredicateWithSubpredicates: [
                predicate(">=", period.start, in: period), predicate("<", period.end, in: period),
            ])
        }
        let kinds = try list(type, in: arguments).map { text in
            let singular = text.lowercased().hasSuffix("s") ? String(text.dropLast()) : text
            let name =
                typeSynonyms[singular.lowercased()]
                ?? (types.contains { $0.name == singular.lowercased() } ? singular : text)
            return NSPredicate(format: try type.choose(name, among: types))
        }
        let alternatives: [[NSPredicate]] = [years, kinds]
        return predicates
            + alternatives.filter { !$0.isEmpty }.map(NSCompoundPredicate.init(orPredicateWithSubpredicates:))
    }

    /// The values of an option that may be repeated, or hold several with commas between them.
    private static func list(_ option: Option, in arguments: Arguments) -> [String] {
        arguments.all(option).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }.map(\.trimmed)
    }

    /// Compares the time of taking with one end of a period, by `>=` or `<`.
    private static func predicate(_ relation: String, _ limit: Date, in period: Period) -> NSPredicate {
        guard period.isLocal else { return NSPredicate(format: "creationDate \(relation) %@", limit) }
        // The first test lets an index narrow the search.
        let outerLimit = limit + (relation == "<" ? widestOffset : -widestOffset)
        let clock = String(limit.ISO8601Format().dropLast())
        return NSPredicate(
            format: "creationDate \(relation) %@ AND localCreationTime \(relation) %@", outerLimit, clock)
    }
}

/// A year, a month, a day, a minute or a second.
private struct Period {
    let start: Date
    /// The first moment after it.
    let end: Date
    /// Whether it is meant on the clock where each photo was taken. Its ends are then that clock's readings, as if in
    /// UTC.
    let isLocal: Bool

    init(_ text: String, for option: Option) throws {
        // A year or a month becomes its first day.
        let completion: (day: String, unit: Calendar.Component) =
            if text.wholeMatch(of: /[0-9]{4}/) != nil {
                (text + "-01-01", .year)
            } else if text.wholeMatch(of: #/[0-9]{4}[-/:.][0-9]{1,2}/#) != nil {
                (text + "-01", .month)
            } else if text.wholeMatch(of: /\D+ [0-9]{4}/) != nil, PHLocalDate("1 " + text) != nil {
                ("1 " + text, .month)
            } else {
                (text, .day)
            }
        let date = try PHLocalDate(completion.day, for: option)
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        start = date.resolved(in: .gmt).date
        let timeUnit: Calendar.Component = calendar.component(.second, from: start) == 0 ? .minute : .second
        end = calendar.date(byAdding: date.hasTime ? timeUnit : completion.unit, value: 1, to: start) ?? start
        isLocal = date.timeZoneOffset == nil
    }
}
