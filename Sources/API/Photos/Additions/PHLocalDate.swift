import Foundation
import PhotosCatalog

/// A date as a person types it, which may leave the offset from UTC open.
public struct PHLocalDate: Sendable {
    private let written: WrittenDate

    /// Reads `2025-08-17`, `2025-08-17 19:30` or `2025-08-17T19:30:00.120-04:00`. Nil for anything else.
    public init?(_ text: String) {
        guard let written = WrittenDate(text) else { return nil }
        self.written = written
    }

    /// The seconds east of UTC, if the text gave them.
    public var timeZoneOffset: Int? { written.offset }

    /// The instant and its seconds east of UTC. The zone matters only if the text gave no offset.
    public func resolved(in timeZone: TimeZone) -> (date: Date, timeZoneOffset: Int) {
        let (instant, offset) = written.resolved(in: timeZone)
        return (instant, offset)
    }
}
