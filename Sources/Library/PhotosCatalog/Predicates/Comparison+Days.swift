import Foundation

extension Comparison {
    /// Makes each date that was written without a time stand for its whole day.
    ///
    /// - Parameter days: For each value on the right, its day, or nil if it is an instant.
    func spanningDays(_ days: [ClosedRange<Date>?]) -> Filter {
        guard days.contains(where: { $0 != nil }), let values = right.constant?.members else {
            return .comparison(self)
        }
        let starts = zip(days, values).map { day, value in day.map { FilterValue.date($0.lowerBound) } ?? value }
        let ends = zip(days, values).map { day, value in day.map { FilterValue.date($0.upperBound) } ?? value }
        /// Returns a filter that tests for the range from the start to the end at this index.
        func span(_ index: Int) -> Filter { comparing(.between, .list([starts[index], ends[index]])) }
        switch relation {
        case .equal: return span(0)
        case .notEqual: return span(0).negated
        case .less, .greaterOrEqual: return comparing(relation, starts[0])
        case .lessOrEqual, .greater: return comparing(relation, ends[0])
        case .between: return comparing(.between, .list([starts[0], ends[1]]))
        case .within:
            let instants = values.indices.filter { days[$0] == nil }.map { values[$0] }
            let spans = days.indices.filter { days[$0] != nil }.map(span)
            return .joining(
                spans + (instants.isEmpty ? [] : [comparing(.within, .list(instants))]), requiringAll: false)
        case .text: return .comparison(self)
        }
    }

    /// A copy of this comparison with another relation and another value on the right.
    private func comparing(_ relation: Relation, _ value: FilterValue) -> Filter {
        var comparison = self
        comparison.relation = relation
        comparison.right = .value(value)
        return .comparison(comparison)
    }
}

extension FilterValue {
    /// The values of a list, or else this one alone.
    var members: [FilterValue] { if case .list(let members) = self { members } else { [self] } }

    /// The whole day that text such as `2025-08-17` names, in a time zone. Nil for any other value.
    func writtenDay(in zone: () -> TimeZone) -> ClosedRange<Date>? {
        if case .text(let text) = self { WrittenDate(text)?.wholeDay(in: zone()) } else { nil }
    }
}
