import Foundation
import PhotosCore

/// A parsed predicate. Logic has two values: a comparison with nil is false, and its negation true.
package indirect enum Filter: Hashable, Sendable {
    case constant(Bool)
    case all([Filter])
    case any([Filter])
    case not(Filter)
    case comparison(Comparison)

    /// Joins with AND or OR, and merges parts of the same kind so that a long chain stays shallow.
    package static func joining(_ parts: [Filter], requiringAll: Bool) -> Filter {
        let merged = parts.flatMap { part -> [Filter] in
            switch (part, requiringAll) {
            case (.all(let inner), true), (.any(let inner), false): inner
            default: [part]
            }
        }
        return merged.count == 1 ? merged[0] : requiringAll ? .all(merged) : .any(merged)
    }

    package var negated: Filter {
        if case .not(let inner) = self { inner } else { .not(self) }
    }

    /// The most levels of AND, OR and NOT that a fetch accepts. SQLite's parser allows little more.
    package static let depthLimit = 32

    var depth: Int {
        switch self {
        case .constant, .comparison: 0
        case .not(let inner): inner.depth + 1
        case .all(let parts), .any(let parts): (parts.map(\.depth).max() ?? 0) + 1
        }
    }
}

package struct Comparison: Hashable, Sendable {
    package enum Relation: Hashable, Sendable {
        case equal, notEqual, less, lessOrEqual, greater, greaterOrEqual, within, between
        case text(TextTest)
    }

    /// How the members of a list on the left count.
    package enum Quantifier: Sendable { case any, all, none }

    var quantifier: Quantifier?
    var left: Operand
    var relation: Relation
    var right: Operand
    var options: TextOptions = []
    /// Where the right side starts in the format, in characters.
    var offset = 0
    /// Whether a number may stand for a date, as its seconds since 2001.
    var allowsNumbersAsDates = false
}

package indirect enum Operand: Hashable, Sendable {
    package enum Operation: String, Sendable {
        case add = "+"
        case subtract = "-"
        case multiply = "*"
        case divide = "/"
        case bitAnd = "&"
        case bitOr = "|"

        /// Returns whether the result of this operation is a date. A date that is moved by some seconds is a date. The
        /// gap between two dates is a number.
        func givesDate(leftIsDate: Bool, rightIsDate: Bool) -> Bool {
            self == .add ? leftIsDate != rightIsDate : self == .subtract && leftIsDate && !rightIsDate
        }
    }

    case key(String, offset: Int)
    case value(FilterValue)
    case calculation(Operand, Operation, Operand)
    /// Metres from a location to a fixed point.
    case distance(Operand, Coordinate)

    var constant: FilterValue? {
        if case .value(let value) = self { value } else { nil }
    }
}

package enum FilterValue: Hashable, Sendable {
    case null
    /// Also YES and NO.
    case integer(Int)
    case real(Double)
    case text(String)
    case date(Date)
    case location(Coordinate)
    case list([FilterValue])

    var isDate: Bool { if case .date = self { true } else { false } }

    /// A date counts as its seconds since 2001.
    var number: Double? {
        switch self {
        case .integer(let number): Double(number)
        case .real(let number): number
        case .date(let date): date.timeIntervalSinceReferenceDate
        default: nil
        }
    }

    package var sqlValue: SQLValue {
        switch self {
        case .integer(let number): .integer(number)
        case .real, .date: number.flatMap { $0.isNaN ? nil : $0 }.sqlValue
        case .text(let text): .text(text)
        case .null, .location, .list: .null
        }
    }

    /// Returns text in the form in which these options compare it, and any other value unchanged.
    func folded(_ options: TextOptions) -> FilterValue {
        if case .text(let text) = self { .text(options.fold(text)) } else { self }
    }
}

/// A predicate or a sort key that cannot be used.
package struct FilterError: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// The place in the format, in characters, where that is known.
    package let offset: Int?

    package init(_ description: String, at offset: Int? = nil) {
        self.description = description
        self.offset = offset
    }

    /// Returns the message, then the format with a caret under the spot.
    package func pointing(into format: String) -> String {
        guard let offset else { return description }
        let context = 60
        let line = Array(format.map { $0.isNewline || $0 == "\t" ? " " : $0 })
        let shown = max(0, offset - context)..<min(line.count, offset + context)
        let lead = shown.lowerBound > 0 ? "…" : ""
        let indent = String(repeating: " ", count: lead.count + offset - shown.lowerBound)
        return "\(description)\n  \(lead)\(String(line[shown]))\n  \(indent)^"
    }
}
