import Foundation
import PhotosCore
import PhotosFormats

/// Decides when a file was made, from all that it and its name say. The process's time zone plays no part.
package struct DateResolver: Sendable {
    private let libraryZone: TimeZone
    private let now: Date
    private let zoneOfPlace: @Sendable (Coordinate) -> TimeZone?

    private static let quarterHour = 900.0
    /// How far a camera's clock, or the age of a GPS fix, may be off for their gap to count as an offset.
    private static let drift = 300.0
    /// The offsets in use, in minutes, that are not whole hours.
    private static let fractionalOffsets = [-570, -270, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825]
    /// Unset file times read as 1970, or as the first day of 1980 on a memory card.
    private static let earliestFileTime = Date(timeIntervalSince1970: 315_705_600)

    package init(libraryZone: TimeZone, now: Date, zoneOfPlace: @escaping @Sendable (Coordinate) -> TimeZone?) {
        self.libraryZone = libraryZone
        self.now = now
        self.zoneOfPlace = zoneOfPlace
    }

    /// Chooses a file's capture date and its offset from UTC. The metadata's dates come first, then one in the name,
    /// and last the time of modification.
    package func resolve(_ facts: MediaFacts, name: String, modified: Date?) -> CaptureDate {
        let named = StatedDate(fileName: name, before: now)
        let fileTime = modified.flatMap { $0 >= Self.earliestFileTime ? $0 : nil } ?? now
        let others = facts.dates + [named, facts.modificationDate].compactMap(\.self)
        let date =
            others.first
            ?? StatedDate(
                clock: ClockTime(secondsSince1970: fileTime.timeIntervalSince1970), zone: .utc, source: .fileTime)
        let (offset, offsetSource) = offset(of: date, among: others, named: named, facts: facts)
        return CaptureDate(
            instant: date.clock.instant(offset: date.zone == .utc ? 0 : offset), offset: offset, source: date.source,
            offsetSource: offsetSource)
    }

    /// Finds a date's offset from UTC, in seconds, and says what evidence gave it.
    private func offset(of date: StatedDate, among others: [StatedDate], named: StatedDate?, facts: MediaFacts)
        -> (Int, CaptureDate.OffsetSource)
    {
        // Another tag may repeat the same reading with the offset that this one lacks.
        for other in [date] + others where date.zone != .utc && abs(other.seconds - date.seconds) < 1 {
            if case .offset(let offset) = other.zone { return (offset, .stated) }
        }
        if let gap = others.lazy.compactMap({ Self.gap(local: date, utc: $0, duration: facts.duration) }).first {
            return (gap, .utcGap)
        }
        if let zone = facts.location.flatMap(zoneOfPlace) { return (Self.offset(in: zone, at: date), .place) }
        if let gap = named.flatMap({ Self.gap(local: $0, utc: date, duration: facts.duration) }) {
            return (gap, .utcGap)
        }
        return (Self.offset(in: libraryZone, at: date), .library)
    }

    /// The offset that turns one reading into the other, if some time zone has it.
    private static func gap(local: StatedDate, utc: StatedDate, duration: Double?) -> Int? {
        guard local.zone == .unknown, utc.zone == .utc, local.hasTime, utc.hasTime else { return nil }
        // A movie's header has the time of its start or, on Android, of its end.
        for gap in [local.seconds - utc.seconds, local.seconds + (duration ?? 0) - utc.seconds] {
            let rounded = (gap / quarterHour).rounded() * quarterHour
            guard abs(gap - rounded) <= drift, (-12 * 3600...14 * 3600).contains(rounded) else { continue }
            // Many cameras write local time into a movie's header, so a gap of zero counts only against a GPS time.
            if rounded == 0, utc.source != .gps { return nil }
            let minutes = Int(rounded) / 60
            if minutes % 60 == 0 || fractionalOffsets.contains(minutes) { return minutes * 60 }
        }
        return nil
    }

    /// A time zone's offset at a date, in seconds. It is cut to whole minutes, which the local mean times of the 19th
    /// century were not.
    private static func offset(in zone: TimeZone, at date: StatedDate) -> Int {
        let guess = zone.secondsFromGMT(for: date.clock.instant(offset: 0))
        return (date.zone == .utc ? guess : zone.secondsFromGMT(for: date.clock.instant(offset: guess))) / 60 * 60
    }
}

extension StatedDate {
    fileprivate var seconds: Double { clock.secondsSince1970 }
}
