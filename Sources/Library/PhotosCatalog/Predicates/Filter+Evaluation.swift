import Foundation

extension Filter {
    /// Whether one object passes the filter. `value` returns the object's value for a key. Collections are filtered
    /// this way, while assets are filtered in SQL.
    package func holds(_ value: (String) -> FilterValue) -> Bool {
        switch self {
        case .constant(let result): result
        case .all(let parts): parts.allSatisfy { $0.holds(value) }
        case .any(let parts): parts.contains { $0.holds(value) }
        case .not(let inner): !inner.holds(value)
        case .comparison(let comparison): comparison.holds(value)
        }
    }
}

extension Comparison {
    /// Returns whether the comparison is true for an object. `value` gives the object's value for a key.
    fileprivate func holds(_ value: (String) -> FilterValue) -> Bool {
        let left = left.evaluate(value)
        let right = right.evaluate(value)
        guard let quantifier else { return isRelationTrue(left, right) }
        let members = if case .list(let members) = left { members } else { [left] }
        return switch quantifier {
        case .any: members.contains { isRelationTrue($0, right) }
        case .all: members.allSatisfy { isRelationTrue($0, right) }
        case .none: !members.contains { isRelationTrue($0, right) }
        }
    }

    /// Whether the comparison's operator holds between two values. False for types that it does not apply to.
    private func isRelationTrue(_ left: FilterValue, _ right: FilterValue) -> Bool {
        switch (relation, left, right) {
        case (.equal, _, _): equal(left, right)
        case (.notEqual, _, _): !equal(left, right)
        case (.less, _, _): order(left, right) == .orderedAscending
        case (.greater, _, _): order(left, right) == .orderedDescending
        case (.lessOrEqual, _, _): atMost(left, right)
        case (.greaterOrEqual, _, _): atMost(right, left)
        case (.within, _, .list(let members)): members.contains { equal(left, $0) }
        case (.text(.contains), .list(let members), _): members.contains { equal($0, right) }
        case (.between, _, .list(let ends)) where ends.count == 2: atMost(ends[0], left) && atMost(left, ends[1])
        case (.within, .text(let part), .text(let text)):
            TextTest.contains.holds(for: text, pattern: part, options: options)
        case (.text(let test), .text(let text), .text(let pattern)):
            test.holds(for: text, pattern: pattern, options: options)
        default: false
        }
    }

    /// Returns whether two values are equal under the comparison's text options.
    private func equal(_ left: FilterValue, _ right: FilterValue) -> Bool {
        order(left, right).map { $0 == .orderedSame } ?? (left == right)
    }

    /// Returns whether `left` is less than or equal to `right`. False when they cannot be ordered.
    private func atMost(_ left: FilterValue, _ right: FilterValue) -> Bool {
        order(left, right).map { $0 != .orderedDescending } ?? false
    }

    /// Compares two values under the comparison's text options. Nil unless both are numbers or both are text.
    private func order(_ left: FilterValue, _ right: FilterValue) -> ComparisonResult? {
        let first = left.folded(options).sqlValue
        let second = right.folded(options).sqlValue
        guard first != .null, second != .null, (left.number == nil) == (right.number == nil) else { return nil }
        return first < second ? .orderedAscending : second < first ? .orderedDescending : .orderedSame
    }
}

extension Operand {
    /// Computes the operand's value for an object. `value` gives the object's value for a key.
    fileprivate func evaluate(_ value: (String) -> FilterValue) -> FilterValue {
        switch self {
        case .key(let name, _): value(name)
        case .value(let constant): constant
        case .calculation(let left, let operation, let right):
            operation.apply(left.evaluate(value), right.evaluate(value))
        case .distance(let subject, let point):
            if case .location(let place) = subject.evaluate(value) { .real(place.distance(to: point)) } else { .null }
        }
    }
}

extension Operand.Operation {
    /// Applies this operation to two values as SQLite does: whole numbers stay whole until they overflow, and a
    /// division by zero gives nil.
    func apply(_ left: FilterValue, _ right: FilterValue) -> FilterValue {
        if case (.integer(let left), .integer(let right)) = (left, right), let exact = apply(left, right) {
            return .integer(exact)
        }
        guard let left = left.number, let right = right.number else { return .null }
        switch self {
        case .add: return .real(left + right)
        case .subtract: return .real(left - right)
        case .multiply: return .real(left * right)
        case .divide: return right == 0 ? .null : .real(left / right)
        case .bitAnd, .bitOr:
            guard let left = Int(exactly: left.rounded(.towardZero)),
                let right = Int(exactly: right.rounded(.towardZero))
            else { return .null }
            return apply(.integer(left), .integer(right))
        }
    }

    /// Applies this operation to two whole numbers. Nil on overflow or a division by zero.
    private func apply(_ left: Int, _ right: Int) -> Int? {
        let result: (partialValue: Int, overflow: Bool) =
            switch self {
            case .add: left.addingReportingOverflow(right)
            case .subtract: left.subtractingReportingOverflow(right)
            case .multiply: left.multipliedReportingOverflow(by: right)
            case .divide: left.dividedReportingOverflow(by: right)
            case .bitAnd: (left & right, false)
            case .bitOr: (left | right, false)
            }
        return result.overflow ? nil : result.partialValue
    }
}
