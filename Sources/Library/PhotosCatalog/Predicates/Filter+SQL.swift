import Foundation
import PhotosCore

// Compiles a checked filter on assets. A condition may be NULL, which counts as false, so NOT is `IS NOT TRUE`.
extension Filter {
    var sql: SQL {
        switch self {
        case .constant(let result): result ? "1" : "0"
        case .all(let parts): Self.chain(parts, by: " AND ", empty: "1")
        case .any(let parts): Self.chain(parts, by: " OR ", empty: "0")
        case .not(let inner): "(\(inner.sql) IS NOT TRUE)"
        case .comparison(let comparison): "(\(comparison.sql))"
        }
    }

    var dependsOnKindAlone: Bool {
        switch self {
        case .constant: true
        case .all(let parts), .any(let parts): parts.allSatisfy(\.dependsOnKindAlone)
        case .not(let inner): inner.dependsOnKindAlone
        case .comparison(let comparison): comparison.left.dependsOnKindAlone && comparison.right.dependsOnKindAlone
        }
    }

    /// Joins conditions with AND or OR. SQLite limits its parser's stack and the height of an expression. So the
    /// deepest part goes first, where it costs the least stack, and a long chain is bracketed into groups.
    private static func chain(_ parts: [Filter], by word: String, empty: SQL) -> SQL {
        let ordered = parts.map { (depth: $0.depth, sql: $0.sql) }.sorted { $0.depth > $1.depth }.map(\.sql)
        guard let deepest = ordered.first else { return empty }
        var rest = Array(ordered.dropFirst())
        let groupSize = 16
        while rest.count > groupSize {
            rest = stride(from: 0, to: rest.count, by: groupSize).map {
                "(\(Array(rest[$0...].prefix(groupSize)).joined(by: word)))"
            }
        }
        return "(\(([deepest] + rest).joined(by: word)))"
    }
}

extension Comparison {
    fileprivate var sql: SQL {
        guard let quantifier else {
            return byIdentifier
                ?? [boundingBoxCondition, prefixRangeCondition, nonEmptyCondition, test(left.sql)].compactMap { $0 }
                .joined(by: " AND ")
        }
        let members: SQL = "SELECT 1 FROM json_each(\(left.sql)) member"
        return switch quantifier {
        case .any: "\(left.sql) > '' AND EXISTS (\(members) WHERE \(test("member.value")))"
        case .none: "NOT EXISTS (\(members) WHERE \(test("member.value")))"
        case .all: "NOT EXISTS (\(members) WHERE (\(test("member.value"))) IS NOT TRUE)"
        }
    }

    /// Returns the SQL that compares `subject` with the right side.
    private func test(_ subject: SQL) -> SQL {
        /// Wraps an expression in the SQL function `fold`, if the comparison has text options.
        func folded(_ sql: SQL) -> SQL { options.isEmpty ? sql : "fold(\(sql), \(options.rawValue))" }
        let first = folded(subject)
        let second = folded(right.sql)
        let members =
            if case .list(let list)? = right.constant { list.map { $0.folded(options).sqlValue } } else { [SQLValue]() }
        return switch relation {
        // Unlike IS, an equals sign can use an index that leaves nulls out.
        case .equal where right.constant.map { $0.sqlValue != .null } == true: "\(first) = \(second)"
        case .equal: "\(first) IS \(second)"
        case .notEqual where right.constant == .null: "\(first) IS NOT NULL"
        case .notEqual: "\(first) IS NOT \(second)"
        case .less: "\(first) < \(second)"
        case .lessOrEqual: "\(first) <= \(second)"
        case .greater: "\(first) > \(second)"
        case .greaterOrEqual: "\(first) >= \(second)"
        case .between: "\(first) BETWEEN \(members[0]) AND \(members[1])"
        case .within where members.contains(.null):
            "(\(first) IS NULL OR \(first) IN \(list: members.filter { $0 != .null }))"
        case .within: "\(first) IN \(list: members)"
        case .text(let test): "text_test(\(subject), \(right.sql), \(test.rawValue), \(options.rawValue))"
        }
    }

    /// The same test in a form that uses the index of UUIDs.
    private var byIdentifier: SQL? {
        guard case .key("localIdentifier", _) = left, options.isEmpty, let value = right.constant else { return nil }
        if relation == .text(.beginsWith), case .text(let prefix) = value, !prefix.contains("/") {
            // "~" sorts after every character of a UUID.
            return "a.uuid >= \(prefix) AND a.uuid < \(prefix + "~")"
        }
        guard relation == .equal || relation == .within else { return nil }
        return "a.uuid IN \(list: value.assetUUIDs)"
    }

    /// A condition that the title or caption is not empty. Few assets have one, so a test that no index can answer then
    /// looks only at those that do.
    private var nonEmptyCondition: SQL? {
        guard case .key(let name, _) = left, ["title", "caption"].contains(name) else { return nil }
        if case .text = relation { return "\(left.sql) > ''" }
        return nil
    }

    /// For BEGINSWITH, a range condition that can use an index. U+10FFFF sorts last, and is not a character.
    private var prefixRangeCondition: SQL? {
        guard relation == .text(.beginsWith), options.isEmpty, case .text(let prefix)? = right.constant else {
            return nil
        }
        return "\(left.sql) BETWEEN \(prefix) AND \(prefix + "\u{10FFFF}")"
    }

    /// For a search by radius, a box around the circle that the index of places can find.
    private var boundingBoxCondition: SQL? {
        guard case .distance(_, let centre) = left, relation == .less || relation == .lessOrEqual,
            let metres = right.constant?.number
        else { return nil }
        let north = metres / Coordinate.earthRadius * 180 / .pi * 1.001
        let band: SQL = "a.latitude BETWEEN \(centre.latitude - north) AND \(centre.latitude + north)"
        let edge = abs(centre.latitude) + north
        let east = north / cos(edge * .pi / 180)
        // A box cannot reach over a pole or the date line.
        guard edge < 89, abs(centre.longitude) + east < 180 else { return band }
        return "\(band) AND a.longitude BETWEEN \(centre.longitude - east) AND \(centre.longitude + east)"
    }
}

extension Operand {
    private static let keys = Dictionary(uniqueKeysWithValues: FilterKey.ofAssets.map { ($0.name, $0) })

    fileprivate var sql: SQL {
        switch self {
        case .key(let name, _): SQL(raw: Self.keys[name]?.expression ?? "NULL")
        case .value(let value): "\(value.sqlValue)"
        case .calculation(let left, let operation, let right): "(\(left.sql) \(raw: operation.rawValue) \(right.sql))"
        case .distance(_, let point): "metres_between(a.latitude, a.longitude, \(point.latitude), \(point.longitude))"
        }
    }

    fileprivate var dependsOnKindAlone: Bool {
        switch self {
        case .key(let name, _): Self.keys[name]?.dependsOnKindAlone ?? false
        case .value: true
        case .calculation(let left, _, let right): left.dependsOnKindAlone && right.dependsOnKindAlone
        case .distance: false
        }
    }
}
