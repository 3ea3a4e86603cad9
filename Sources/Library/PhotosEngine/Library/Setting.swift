import Foundation
import PhotosCatalog
import PhotosCore

/// Something that the owner can set for one library.
package struct Setting: Sendable {
    package enum Form: Sendable { case timeZone, bytes, rate, storageClass, tileAddress, text }

    package let key: String
    package let form: Form
    package let defaultValue: String
    package let summary: String

    package static let timeZone = Setting(
        key: "timezone", form: .timeZone, defaultValue: "GMT",
        summary: "The time zone of photos that give neither an offset nor a place")
    package static let diskCache = Setting(
        key: "disk-cache", form: .bytes, defaultValue: "2GB", summary: "Disk space for previews larger than the grid's")
    package static let memoryCache = Setting(
        key: "memory-cache", form: .bytes, defaultValue: "128MB",
        summary: "Memory in which each image manager keeps decoded images")
    package static let bandwidth = Setting(
        key: "bandwidth", form: .rate, defaultValue: "none",
        summary: "The most bytes a second that a sync, a move or `download` transfers")
    package static let remoteCheck = Setting(
        key: "remote-check", form: .bytes, defaultValue: "1GB",
        summary: "How much of the remote `serve` and `sync --watch` read back each day")
    package static let storageClass = Setting(
        key: "storage-class", form: .storageClass, defaultValue: "STANDARD",
        summary: "The S3 storage class of the originals that this device uploads")

    package static let mapTiles = Setting(
        key: "map-tiles", form: .tileAddress, defaultValue: "none",
        summary: "Where the gallery's map gets street tiles; that server sees which places you look at")
    package static let mapCredit = Setting(
        key: "map-credit", form: .text, defaultValue: "© OpenStreetMap contributors",
        summary: "The credit that the map shows with street tiles")

    package static let all = [
        timeZone, diskCache, memoryCache, bandwidth, remoteCheck, storageClass, mapTiles, mapCredit,
    ]

    /// Below this, a server would take the connections for idle.
    private static let slowestRate = 10_000
    private static let storageClasses = [
        "STANDARD", "STANDARD_IA", "ONEZONE_IA", "INTELLIGENT_TIERING", "GLACIER_IR", "GLACIER", "DEEP_ARCHIVE",
        "REDUCED_REDUNDANCY", "NEARLINE", "COLDLINE", "ARCHIVE",
    ]

    /// Throws if the text is not a valid value for this setting.
    func validate(_ value: String) throws {
        switch form {
        case .timeZone where Self.zone(value) == nil:
            throw PhotoError(.changeNotSupported, "'\(value)' is not a time zone: use a name such as Europe/Paris")
        case .bytes where Self.byteCount(value) == nil:
            throw PhotoError(.changeNotSupported, "'\(value)' is not a size: use a form such as 500MB or 1.5GiB")
        case .tileAddress where value != defaultValue && TileAddress(value) == nil:
            throw PhotoError(
                .changeNotSupported,
                "'\(value)' is not an address of tiles: use a form such as https://tiles.example/{z}/{x}/{y}.png, or none"
            )
        case .rate where Self.rate(value) == nil:
            throw PhotoError(
                .changeNotSupported, "'\(value)' is not a rate: use bytes a second from 10kB up, such as 2MB, or none")
        case .storageClass where !Self.storageClasses.contains(value.uppercased()):
            let names = Self.storageClasses.joined(separator: ", ")
            throw PhotoError(.changeNotSupported, "'\(value)' is not a storage class: use one of \(names)")
        default: break
        }
    }

    /// Returns the time zone with this identifier, if there is one.
    static func zone(_ text: String) -> TimeZone? { TimeZone(identifier: text) }

    /// Reads a rate in bytes a second, such as `2MB` or `500kB/s`. `none`, `off` and zero give zero.
    static func rate(_ text: String) -> Int? {
        if ["none", "off"].contains(text.lowercased()) { return 0 }
        let rate = byteCount(text.hasSuffix("/s") ? String(text.dropLast(2)) : text)
        return rate.flatMap { $0 == 0 || $0 >= slowestRate ? $0 : nil }
    }

    /// Reads `1000`, `500MB`, `2 G` or `1.5GiB`.
    package static func byteCount(_ text: String) -> Int? {
        let digits = text.prefix { $0.isASCII && ($0.isNumber || $0 == ".") }
        var unit = text.dropFirst(digits.count).trimmingCharacters(in: .whitespaces).uppercased()[...]
        if unit.last == "B" { unit.removeLast() }
        let isBinary = unit.count == 2 && unit.last == "I"
        guard let number = Double(digits),
            let power = ["", "K", "M", "G", "T"].firstIndex(of: isBinary ? unit.prefix(1) : unit)
        else { return nil }
        return Int(exactly: (number * pow(isBinary ? 1024 : 1000, Double(power))).rounded())
    }
}

extension Library {
    package func value(of setting: Setting) throws -> String {
        try read { try $0.setting(setting.key) } ?? setting.defaultValue
    }

    package func set(_ setting: Setting, to value: String) throws {
        try setting.validate(value)
        try write { try $0.setSetting(setting.key, to: value) }
    }

    /// The zone to assume when nothing better is known. The process's own zone never decides a date.
    package func timeZone() throws -> TimeZone { try read(timeZone(in:)) }

    package func timeZone(in reader: CatalogReader) throws -> TimeZone {
        Setting.zone(try reader.setting(Setting.timeZone.key) ?? Setting.timeZone.defaultValue) ?? .gmt
    }

    /// Returns the value of a size setting in bytes, or zero when it cannot be parsed.
    package func byteCount(_ setting: Setting) throws -> Int { Setting.byteCount(try value(of: setting)) ?? 0 }
}
