import Foundation
import PhotosCatalog

/// A count of the seconds that have surely passed in a library's life. Recently Deleted and the history go by it.
///
/// A stretch of time counts only as far as both the date and the kernel's uptime show that it has passed. So a wrong
/// clock can make the count slow, and never fast.
struct LibraryAge: Codable {
    private(set) var seconds: TimeInterval
    private var date: Date
    private var reading: UptimeReading

    private static let settingKey = "age"
    /// The count is saved only this often, so that most commits need not write it.
    private static let savingInterval: TimeInterval = 60
    /// The most time that counts across a restart without a time server. A new boot may be that of another machine,
    /// whose uptime says nothing about this library.
    private static let longestUnconfirmedInterval: TimeInterval = 86_400

    /// Sets the transaction's ``Transaction/libraryAge``. Without a reading, no time counts.
    static func advance(in transaction: Transaction, reading: UptimeReading?) throws {
        guard let reading else { return }
        let saved = try transaction.setting(settingKey).flatMap {
            try? JSONDecoder().decode(LibraryAge.self, from: Data($0.utf8))
        }
        var age = LibraryAge(seconds: transaction.libraryAge, date: transaction.date, reading: reading)
        if let saved { age.seconds = max(age.seconds, saved.seconds + saved.confirmedTime(until: age)) }
        transaction.libraryAge = age.seconds

        if let saved, saved.reading.bootID == reading.bootID,
            abs(age.date.timeIntervalSince(saved.date)) < savingInterval
        {
            return
        }
        try transaction.setSetting(settingKey, to: String(decoding: JSONEncoder().encode(age), as: UTF8.self))
    }

    /// The seconds that have passed until `later`, by the date or by the kernel, whichever says less.
    private func confirmedTime(until later: LibraryAge) -> TimeInterval {
        let byKernel: TimeInterval
        if later.reading.bootID == reading.bootID {
            byKernel = later.reading.uptime - reading.uptime
        } else if let start = reading.synchronizedTime, let end = later.reading.synchronizedTime {
            byKernel = end.timeIntervalSince(start)
        } else {
            byKernel = min(later.reading.uptime, Self.longestUnconfirmedInterval)
        }
        return max(0, min(byKernel, later.date.timeIntervalSince(date)))
    }
}
