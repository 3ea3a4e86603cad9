import Foundation
import PhotosCore

/// Checks a predicate against the keys of one kind of object, and brings it to a plain form.
///
/// Afterwards each key has its usual name, both sides of a comparison have one type, dates written as text are
/// dates or spans of a day, and a list-valued key stands on the left with a quantifier.
package struct FilterChecker {
    private let keys: [FilterKey]
    private let isStrict: Bool
    private let timeZone: () -> TimeZone

    /// - Parameters:
    ///   - isStrict: Refuse what an iPhone refuses.
    ///   - timeZone: The zone of a date that is written without an offset.
    package init(keys: [FilterKey], isStrict: Bool, timeZone: @escaping () -> TimeZone) {
        self.keys = keys
        self.isStrict = isStrict
        self.timeZone = timeZone
    }

    /// Validates a filter's keys, types and depth, and returns the filter in the form in which it is run.
    package func check(_ filter: Filter) throws(FilterError) -> Filter {
        // A comparison with a day can add a level.
        try limitingDepth(checkParts(of: limitingDepth(filter)))
    }

    /// Returns the filter unchanged, or throws if it is nested too deeply.
    package func limitingDepth(_ filter: Filter) throws(FilterError) -> Filter {
        guard filter.depth <= Filter.depthLimit else {
            throw FilterError("AND, OR and NOT are nested more than \(Filter.depthLimit) deep")
        }
        return filter
    }

    /// Returns the key with this name, or throws if there is none or it cannot be sorted by.
    package func sortKey(_ name: String) throws(FilterError) -> FilterKey {
        let key = try key(name, at: nil)
        guard key.type != .textList, key.type != .location, !(isStrict && key.name == "localIdentifier") else {
            throw FilterError("'\(name)' cannot be sorted by")
        }
        return key
    }

    /// Checks every comparison in a filter, and returns the filter rebuilt from the results.
    private func checkParts(of filter: Filter) throws(FilterError) -> Filter {
        switch filter {
        case .constant where isStrict: throw FilterError("an iPhone refuses a constant predicate")
        case .constant: filter
        case .all(let parts): .all(try parts.map(checkParts))
        case .any(let parts): .any(try parts.map(checkParts))
        case .not(let inner): .not(try checkParts(of: inner))
        case .comparison(let comparison): try check(comparison)
        }
    }

    /// Validates one comparison, and returns it as a filter in the form in which it is run.
    private func check(_ written: Comparison) throws(FilterError) -> Filter {
        var comparison = written
        let (left, leftType) = try check(written.left, depth: 0)
        let (right, rightType) = try check(written.right, depth: 0)
        comparison.left = left
        comparison.right = right

        if let mirrored = written.relation.mirrored(textOnRight: rightType == .text || rightType == .textList),
            left.constant != nil, right.constant == nil
        {
            comparison.left = right
            comparison.relation = mirrored
            comparison.right = left
            return try check(comparison)
        }
        if leftType == .textList, comparison.quantifier == nil {
            guard comparison.relation == .text(.contains) else {
                throw FilterError("a list needs ANY, ALL or NONE before it, or CONTAINS", at: written.offset)
            }
            comparison.quantifier = .any
            comparison.relation = .equal
        }
        if leftType != .textList, comparison.quantifier != nil {
            throw FilterError("ANY, ALL and NONE need a key that holds a list", at: left.offset)
        }
        let type = leftType == .textList ? .text : leftType ?? rightType
        if type != .text { comparison.options = [] }
        if !comparison.allowsNumbersAsDates { try refuseNumberAsDate(in: comparison, types: [type, rightType]) }
        comparison.right = try checkRight(of: comparison, type: rightType, against: type)
        guard type == .date, let value = right.constant else { return .comparison(comparison) }
        return comparison.spanningDays(value.members.map { $0.writtenDay(in: timeZone) })
    }

    /// Throws when a date is compared with a number. Without quotes, 2025-01-01 is arithmetic that gives a moment in
    /// 2001, and so selects nearly everything.
    private func refuseNumberAsDate(in comparison: Comparison, types: [FilterKey.ValueType?]) throws(FilterError) {
        let listsNumber = comparison.right.constant?.members.contains { $0.number != nil && !$0.isDate } == true
        guard types.contains(.date), types.contains(.number) || listsNumber else { return }
        throw FilterError(
            "a date cannot be compared with a number: write the date in quotes, such as '2025-01-01'",
            at: comparison.offset)
    }

    /// Checks the right side of a comparison, and converts a constant there to the type of the left side.
    private func checkRight(of comparison: Comparison, type: FilterKey.ValueType?, against wanted: FilterKey.ValueType?)
        throws(FilterError) -> Operand
    {
        let right = comparison.right
        let offset = comparison.offset
        /// Converts a constant to the type that the comparison wants.
        func fit(_ value: FilterValue) throws(FilterError) -> FilterValue { try convert(value, to: wanted, at: offset) }
        if wanted == .location, right.constant != .null || ![.equal, .notEqual].contains(comparison.relation) {
            throw FilterError("a location can only be compared with nil: use latitude and longitude", at: offset)
        }
        switch (comparison.relation, right.constant) {
        case (.within, .list(let members)?): return .value(.list(try members.map(fit)))
        case (.between, .list(let ends)?) where ends.count == 2: return .value(.list(try ends.map(fit)))
        case (.within, _): throw FilterError("IN needs a list, such as {1, 2}", at: offset)
        case (.between, _): throw FilterError("BETWEEN needs a list of two, such as {1, 5}", at: offset)
        case (.text(let test), _) where wanted != .text:
            throw FilterError("\(test.rawValue) compares text, not \(wanted?.rawValue ?? "nil")", at: offset)
        case (.text(.matches), .text(let pattern)?) where TextTest.regularExpression(pattern, []) == nil:
            throw FilterError("this is not a valid regular expression", at: offset)
        case (_, let value?): return .value(try fit(value))
        case (_, nil):
            guard type == wanted || Set([type, wanted]) == [.number, .date] else {
                throw FilterError("expected \(wanted?.rawValue ?? "nil")", at: offset)
            }
            return right
        }
    }

    /// Returns a constant as a value of `type`, parsing text as a number or a date. Throws if it does not fit.
    private func convert(_ value: FilterValue, to type: FilterKey.ValueType?, at offset: Int) throws(FilterError)
        -> FilterValue
    {
        switch (value, type) {
        case (.null, _), (.text, .text?): return value
        case (.integer, .number?), (.real, .number?), (.date, .number?): return value
        case (.integer, .date?), (.real, .date?), (.date, .date?): return value
        case (.text(let text), .number?) where Double(text) != nil:
            return Int(text).map(FilterValue.integer) ?? .real(Double(text) ?? 0)
        case (.text(let text), .date?):
            guard let date = WrittenDate(text) else {
                throw FilterError("expected a date such as '2025-08-17' or '2025-08-17T19:30:00-04:00'", at: offset)
            }
            return .date(date.resolved(in: timeZone()).instant)
        default: throw FilterError("expected \(type?.rawValue ?? "nil")", at: offset)
        }
    }

    /// Returns the operand with the usual names of its keys, and its type. The type is nil for nil and for a constant
    /// list.
    private func check(_ operand: Operand, depth: Int) throws(FilterError) -> (Operand, FilterKey.ValueType?) {
        guard depth <= Self.calculationDepthLimit else {
            throw FilterError("this calculation is too long", at: operand.offset)
        }
        switch operand {
        case .key(let name, let offset):
            let key = try key(name, at: offset)
            return (.key(key.name, offset: offset), key.type)
        case .value(.text): return (operand, .text)
        case .value(.date): return (operand, .date)
        case .value(let value): return (operand, value.number == nil ? nil : .number)
        case .calculation(let left, let operation, let right):
            let first = try check(left, depth: depth + 1)
            let second = try check(right, depth: depth + 1)
            guard Set([first.1, second.1]).isSubset(of: [.number, .date]) else {
                throw FilterError("'\(operation.rawValue)' needs numbers", at: operand.offset)
            }
            let isDate = operation.givesDate(leftIsDate: first.1 == .date, rightIsDate: second.1 == .date)
            return (.calculation(first.0, operation, second.0), isDate ? .date : .number)
        case .distance(let subject, let point):
            let (checked, type) = try check(subject, depth: depth + 1)
            guard type == .location else {
                throw FilterError("a distance needs the key 'location'", at: subject.offset)
            }
            return (.distance(checked, point), .number)
        }
    }

    private static let calculationDepthLimit = 12

    /// Returns the key with this name. Throws if there is none, or if the check is strict and an iPhone refuses it.
    private func key(_ name: String, at offset: Int?) throws(FilterError) -> FilterKey {
        guard let key = keys.first(where: { $0.names.contains(name) }) else {
            let hint = name.nearest(among: keys.flatMap(\.names)).map { "did you mean '\($0)'?" }
            let known = "the keys are \(keys.map(\.name).joined(separator: ", ")); text goes in quotes"
            throw FilterError("there is no key '\(name)': \(hint ?? known)", at: offset)
        }
        guard key.isAcceptedByApple || !isStrict else {
            throw FilterError("an iPhone refuses the key '\(name)'", at: offset)
        }
        return key
    }
}

extension Comparison.Relation {
    /// Returns the relation that means the same with the sides swapped.
    fileprivate func mirrored(textOnRight: Bool) -> Self? {
        switch self {
        case .equal, .notEqual: self
        case .less: .greater
        case .lessOrEqual: .greaterOrEqual
        case .greater: .less
        case .greaterOrEqual: .lessOrEqual
        case .within: textOnRight ? .text(.contains) : nil
        case .between, .text: nil
        }
    }
}

extension Operand {
    /// Where its first key stands in the format.
    fileprivate var offset: Int? {
        switch self {
        case .key(_, let offset): offset
        case .value: nil
        case .calculation(let left, _, let right): left.offset ?? right.offset
        case .distance(let subject, _): subject.offset
        }
    }
}

extension String {
    /// Returns the candidate of which this is most likely a misspelling.
    fileprivate func nearest(among candidates: [String]) -> String? {
        guard count < 100 else { return nil }
        let edits = candidates.map {
            (name: $0, count: Array($0.lowercased()).difference(from: Array(lowercased())).count)
        }
        return edits.filter { $0.count <= Swift.min(4, count / 2) }.min { $0.count < $1.count }?.name
    }
}
