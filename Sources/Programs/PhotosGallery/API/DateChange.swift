import Photos

/// What a request changes in the dates and time zones of assets.
struct DateChange {
    typealias ZonedDate = (date: Date, timeZoneOffset: Int)

    /// The years 1 to 9999, less a day at each end for the clock's offset.
    private static let dates =
        Date(timeIntervalSince1970: -62_135_510_400)...Date(timeIntervalSince1970: 253_402_214_400)
    /// No clock is more than 18 hours from UTC.
    private static let offsets = -64_800...64_800

    private let typed: PHLocalDate?
    private let shift: Int?
    private let offset: Int?
    /// Whether a new offset keeps the time that the clock showed. Otherwise it keeps the moment.
    private let keepsClock: Bool

    init(_ fields: Fields) throws {
        typed = try fields.text("date").map { text in
            guard let date = PHLocalDate(text) else { throw HTTPError(400, "date must be like 2025-08-17T19:30") }
            return date
        }
        shift = try fields.number("shift")
        offset = try fields.number("timeZoneOffset")
        keepsClock = try fields.bool("keepClock") ?? false
        guard Self.offsets.contains(offset ?? 0) else {
            throw HTTPError(400, "timeZoneOffset must be in seconds, and at most 18 hours from UTC")
        }
        guard offset != nil || !fields.names.contains("keepClock") else {
            throw HTTPError(400, "keepClock needs timeZoneOffset")
        }
    }

    /// An asset's new date, or nil if it stays as it is. A date with no offset is read on the clock where the asset
    /// was taken.
    func newDate(of asset: PHAsset) throws -> ZonedDate? {
        guard typed != nil || shift != nil || offset != nil else { return nil }
        let details = asset.extendedMetadata
        // A time zone must not turn the time at which a file was copied into the date of its photo.
        if offset != nil, typed == nil, details.knownCreationDate == nil {
            throw HTTPError(409, "\(asset.filename) has no date, so give it one first")
        }
        let zone = details.timeZoneOffset.flatMap(TimeZone.init(secondsFromGMT:)) ?? .current
        let present = asset.creationDate.map { (date: $0, timeZoneOffset: details.timeZoneOffset ?? 0) }
        guard var new: ZonedDate = typed?.resolved(in: zone) ?? present else { return nil }
        new.date += Double(shift ?? 0)
        if let offset {
            if keepsClock { new.date += Double(new.timeZoneOffset - offset) }
            new.timeZoneOffset = offset
        }
        guard Self.dates.contains(new.date) else { throw HTTPError(400, "the date must be in the years 1 to 9999") }
        return new
    }
}
