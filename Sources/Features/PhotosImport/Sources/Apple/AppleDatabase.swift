import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// A private copy of `Photos.sqlite`. Its tables and columns change with each macOS, so all are looked up.
///
/// One thread at a time may use it.
final class AppleDatabase: @unchecked Sendable {
    /// A row by the names that were asked for. A column that this version lacks is null.
    struct Fields {
        fileprivate let values: [String: SQLValue]

        func number(_ name: String) -> Double? {
            switch values[name] {
            case .integer(let number): Double(number)
            case .real(let number): number.isFinite ? number : nil
            default: nil
            }
        }

        func int(_ name: String) -> Int? { number(name).flatMap { Int(exactly: $0.rounded()) } }
        func isSet(_ name: String) -> Bool { int(name) ?? 0 != 0 }

        func text(_ name: String) -> String? {
            if case .text(let text) = values[name], !text.isEmpty { text } else { nil }
        }

        /// Nil outside the years 1000 to 2999, since broken rows are millions of years off.
        func date(_ name: String) -> Date? {
            number(name).flatMap { abs($0) < 31.5e9 ? Date(timeIntervalSinceReferenceDate: $0) : nil }
        }
    }

    /// `ZASSET`, or `ZGENERICASSET` on macOS 10.15.
    let assetTable: String
    private let connection: Connection
    private let columns: [String: Set<String>]
    private let entities: [String: Int]
    private let folder: TemporaryFolder

    /// Works on a copy of the database and its WAL. Recent changes are only in the WAL, and opening the original would
    /// rewrite it.
    init(copying source: FilePath, in library: Library) throws {
        folder = try TemporaryFolder(in: library)
        let copy = folder.path / "Photos.sqlite"
        try Self.copy(source, to: copy, files: library.files)
        let connection = try Connection.reading(copyAt: copy)
        let pairs = try connection.all(
            """
            SELECT upper(t.name), upper(c.name) FROM sqlite_master t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND t.name LIKE 'Z%' AND t.sql NOT LIKE 'CREATE VIRTUAL%'
            """
        ) { ($0.text(), $0.text()) }
        // These names are pasted into statements.
        let plain = pairs.filter {
            ($0.0 + $0.1).allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") }
        }
        let columns = Dictionary(grouping: plain, by: \.0).mapValues { Set($0.map(\.1)) }
        guard let table = ["ZGENERICASSET", "ZASSET"].first(where: { columns[$0]?.contains("ZUUID") == true }) else {
            throw PhotoError(.invalidResource, "it has no table of assets")
        }
        let named =
            columns["Z_PRIMARYKEY"] == nil
            ? [] : try connection.all("SELECT Z_NAME, Z_ENT FROM Z_PRIMARYKEY") { ($0.text(), $0.int()) }
        self.connection = connection
        self.columns = columns
        assetTable = table
        entities = Dictionary(named) { first, _ in first }
    }

    func has(_ column: String, in table: String) -> Bool { columns[table]?.contains(column) == true }

    /// The number that Core Data gives the entity of this name.
    func entity(_ name: String) -> Int? { entities[name] }

    /// The table that Core Data names `Z_<number><suffix>`, with its two columns of the same form.
    func joinTable(_ suffix: String, of entity: String, columns left: String, _ right: String)
        -> (table: String, left: String, right: String)?
    {
        func isNumbered(_ name: String, _ suffix: String) -> Bool {
            let number = name.dropFirst(2).prefix(while: \.isNumber)
            return !number.isEmpty && name == "Z_\(number)\(suffix)"
        }
        // An upgrade can leave a table of the old number behind.
        let preferred = entities[entity].map { ["Z_\($0)\(suffix)"] } ?? []
        for table in preferred + columns.keys.filter({ isNumbered($0, suffix) }).sorted() {
            let names = columns[table]?.sorted() ?? []
            guard let first = names.first(where: { isNumbered($0, left) }),
                let second = names.first(where: { isNumbered($0, right) })
            else { continue }
            return (table, first, second)
        }
        return nil
    }

    /// Visits the rows of a table. `names` are columns, each as `NEW|OLD` if it was renamed; a row knows it by the
    /// first.
    func scan(_ table: String, _ names: [String], _ visit: (Fields) throws -> Void) throws {
        try scan(table, names, condition: "1", visit)
    }

    func rows(_ table: String, _ names: [String]) throws -> [Fields] {
        var rows: [Fields] = []
        try scan(table, names) { rows.append($0) }
        return rows
    }

    /// The rows whose `key` is one of `values`, by that key.
    func rows(_ table: String, _ names: [String], by key: String, among values: [Int]) throws -> [Int: [Fields]] {
        guard has(key, in: table), !values.isEmpty else { return [:] }
        var rows: [Int: [Fields]] = [:]
        try scan(table, names + [key], condition: "\(raw: key) IN \(list: values)") {
            rows[$0.int(key) ?? 0, default: []].append($0)
        }
        return rows
    }

    private func scan(_ table: String, _ names: [String], condition: SQL, _ visit: (Fields) throws -> Void) throws {
        let present = names.compactMap { name in
            let choices = name.split(separator: "|").map(String.init)
            return choices.first { has($0, in: table) }.map { (key: choices[0], column: $0) }
        }
        guard !present.isEmpty else { return }
        let list = present.map(\.column).joined(separator: ", ")
        try connection.scan("SELECT \(raw: list) FROM \(raw: table) WHERE \(condition)") { row in
            var values: [String: SQLValue] = [:]
            for (key, _) in present { values[key] = row.value() }
            try visit(Fields(values: values))
            return true
        }
    }

    /// Copies the database and its WAL. Photos may be running on a shared disk, so the copy is made again if either
    /// file changed meanwhile.
    private static func copy(_ source: FilePath, to copy: FilePath, files: FileSystem) throws {
        let pairs = [(source, copy), (DatabaseFiles(source).wal, DatabaseFiles(copy).wal)]
        func state() throws -> [Date?] { try pairs.map { try files.statusIfPresent(of: $0.0)?.modified } }
        for _ in 0..<3 {
            let before = try state()
            for (old, new) in pairs {
                try files.remove(new)
                if try old == source || files.isPresent(old) { try files.copy(old, to: new) }
            }
            if try state() == before { return }
        }
        throw PhotoError(.interrupted, "it keeps changing: quit Photos and try again")
    }
}
