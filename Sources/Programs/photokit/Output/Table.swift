/// Rows of text in aligned columns.
struct Table {
    private let rows: [[String]]

    init(_ rows: [[String]]) { self.rows = rows }

    var text: String {
        let widths = (0..<(rows.map(\.count).max() ?? 0)).map { column in
            rows.map { column < $0.count ? $0[column].count : 0 }.max() ?? 0
        }
        return rows.map { Self.line($0, widths: widths) }.joined(separator: "\n")
    }

    /// One row, for a table that is too long to measure first.
    static func line(_ cells: [String], widths: [Int]) -> String {
        var line = cells.enumerated().map { column, cell in
            cell.printable
                + String(repeating: " ", count: max(0, (column < widths.count ? widths[column] : 0) - cell.count))
        }.joined(separator: "  ")
        while line.last == " " { line.removeLast() }
        return line
    }
}
