import Foundation
import PhotosCatalog

/// A date as a person types it, which may leave the offset from UTC open.
public struct PHLocalDate: Sendable {
    private let written: WrittenDate

    /// Reads a date such as `2025-08-17`, `2025-08-17T19:30:00.120-04:00` or `August 17, 2025 at 7:30 PM`. Nil for
    /// other text, and for a date such as `01/02/2025`, which can be read in two ways.
    public init?(_ text: String) {
        guard let written = WrittenDate(text) else { return nil }
        self.written = written
    }

    /// Whether the text gave a time of day.
    public var hasTime: Bool { written.hasTime }

    /// The seconds east of UTC, if the text gave them.
    public var timeZoneOffset: Int? { written.offset }

    /// The instant and its seconds east of UTC. The zone matters only if the text gave no offset.
    public func resolved(in timeZone: TimeZone) -> (date: Date, timeZoneOffset: Int) {
        let (instant, offset) = written.resolved(in: timeZone)
        return (instant, offset)
    }
}
