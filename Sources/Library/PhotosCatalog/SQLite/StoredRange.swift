/// The integers that a sound database can hold in each column.
///
/// A failing disk can change a number and leave its page well formed. The ranges are far wider than any true value, and
/// narrow enough that no sum or product of such values overflows.
enum StoredRange {
    /// Every column allows these, so most numbers need no closer look.
    static let narrowest = Int(Int32.min)...Int(Int32.max)
    private static let byteCounts = -(1 << 52)...(1 << 52)
    private static let counters = -(1 << 62)...(1 << 62)

    /// The range of a column, or of an expression such as `sum(size)`.
    static func of(column name: String) -> ClosedRange<Int> {
        for word in name.utf8.split(whereSeparator: { $0 < UInt8(ascii: "a") }) {
            switch String(decoding: word, as: UTF8.self) {
            case "inode", "hash", "bits": return Int.min...Int.max
            case "size": return byteCounts
            case "width", "height", "offset", "rating", "count", "year": return narrowest
            default: continue
            }
        }
        return counters
    }

    /// Describes a number that lies beyond its range.
    static func fault(_ place: String) -> String { "it has an impossible number in \(place)" }
}

extension Connection {
    /// The names of the tables that hold rows of their own, which leaves out the search index.
    func ordinaryTables() throws -> [String] {
        try all(
            """
            SELECT name FROM pragma_table_list
            WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name
            """
        ) { $0.text() }
    }

    /// Describes each table that has a number beyond its ``StoredRange``.
    func rangeFaults() throws -> [String] {
        try ordinaryTables().filter { table in
            let columns = try all("SELECT name FROM pragma_table_info(\(table)) WHERE type = 'INTEGER'") { $0.text() }
            let tests: [SQL] = columns.map { column in
                let range = StoredRange.of(column: column)
                return "\(raw: column) NOT BETWEEN \(range.lowerBound) AND \(range.upperBound)"
            }
            return try !tests.isEmpty && int("SELECT 1 FROM \(raw: table) WHERE \(tests.joined(by: " OR "))") != nil
        }.map { StoredRange.fault("the table \($0)") }
    }
}
