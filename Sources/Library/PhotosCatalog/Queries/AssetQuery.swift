import Foundation
import PhotosCore

/// Which assets a fetch wants, and in what order. It can be run against any state that a ``Snapshot`` holds.
package struct AssetQuery: Hashable, Sendable {
    struct Sort: Hashable {
        let expression: String
        let isAscending: Bool
    }

    /// Only the members of this album, by default in its manual order.
    package var album: CollectionID?
    /// At most this many.
    package var limit: Int?
    /// The order to use when no sort is given. It also restricts the result to these assets.
    package private(set) var givenOrder: [AssetID]?

    /// Conditions on `a.kind` alone, which the tally can answer.
    private(set) var kindConditions: [SQL] = []
    private(set) var rowConditions: [SQL] = []
    /// The start of the first day of addition, in UTC.
    private(set) var addedSince: Date?
    private(set) var sorts: [Sort] = []
    /// No asset that matches was created outside these, in seconds since 2001. The conditions may be narrower still.
    package private(set) var earliestCreation = -Double.infinity
    package private(set) var latestCreation = Double.infinity

    package init() {}

    /// Narrows the query to the assets whose kind passes the test.
    package mutating func require(_ test: KindTest) {
        if !test.mask.isEmpty { kindConditions.append(test.sql) }
    }

    /// Narrows the query to the assets whose kind has any of these bits.
    package mutating func require(anyOf bits: AssetKind) { kindConditions.append("a.kind & \(bits.rawValue) != 0") }

    /// Narrows the query to the assets that match a filter. The filter must have passed a `FilterChecker`.
    package mutating func require(_ filter: Filter) {
        let parts = if case .all(let parts) = filter { parts } else { [filter] }
        let onKind = parts.filter(\.dependsOnKindAlone)
        let onRow = parts.filter { !$0.dependsOnKindAlone }
        if !onKind.isEmpty { kindConditions.append(Filter.all(onKind).sql) }
        if !onRow.isEmpty { rowConditions.append(Filter.all(onRow).sql) }
        for case .comparison(let comparison) in onRow { noteCreationBound(comparison) }
    }

    private mutating func noteCreationBound(_ comparison: Comparison) {
        guard case .key(FilterKey.creationDate.name, _) = comparison.left, comparison.quantifier == nil,
            case .date(let date)? = comparison.right.constant
        else { return }
        let bound = date.timeIntervalSinceReferenceDate
        switch comparison.relation {
        case .greater, .greaterOrEqual: earliestCreation = max(earliestCreation, bound)
        case .less, .lessOrEqual: latestCreation = min(latestCreation, bound)
        default: break
        }
    }

    mutating func require(condition: SQL) { rowConditions.append(condition) }
    package mutating func require(ids: [AssetID]) { rowConditions.append("a.id IN \(list: ids)") }
    package mutating func require(uuids: [String]) { rowConditions.append("a.uuid IN \(list: uuids)") }
    package mutating func require(burst: String) { rowConditions.append("a.burst_id = \(burst)") }

    /// Narrows the query to these assets, and keeps their order as the given one.
    package mutating func require(inOrder ids: [AssetID]) {
        require(ids: ids)
        givenOrder = ids
    }

    /// Narrows the query to the assets of a moment.
    package mutating func require(moment span: MomentSpan) {
        require(.inMoments)
        rowConditions.append("a.created_at BETWEEN \(span.start) AND \(span.end)")
    }

    /// Leaves out the assets whose main original the library has never had.
    package mutating func requireOriginal() {
        let roles = ResourceRole.allCases.filter(\.isMain).map(\.rawValue)
        rowConditions.append(
            """
            a.id NOT IN (SELECT asset_id FROM resource INDEXED BY resource_missing
                WHERE blob_id IS NULL AND role IN \(list: roles))
            """)
    }

    /// Narrows the query to the assets that have a creation date.
    package mutating func requireDate() { rowConditions.append("a.created_at IS NOT NULL") }

    package mutating func require(addedOnOrAfterDayOf date: Date) {
        addedSince = Date(timeIntervalSince1970: (date.timeIntervalSince1970 / 86_400).rounded(.down) * 86_400)
    }

    /// Adds a sort key after the earlier ones, unless the query already sorts by it.
    package mutating func sort(by key: FilterKey, ascending: Bool) {
        guard !sorts.contains(where: { $0.expression == key.expression }) else { return }
        sorts.append(Sort(expression: key.expression, isAscending: ascending))
    }

    /// The same assets with no limit, in whichever order is cheapest.
    package var unordered: AssetQuery {
        var query = self
        query.limit = nil
        query.givenOrder = nil
        query.sorts = []
        return query
    }

    /// The whole order. It ends with the order of addition, so no two assets tie.
    var order: [Sort] {
        let manual = sorts.isEmpty && album != nil ? [Sort(expression: "m.position", isAscending: true)] : []
        return sorts + manual + [Sort(expression: album == nil ? "a.id" : "m.asset_id", isAscending: true)]
    }

    /// Whether an index gives this order, so that a page costs no sort of the whole result.
    var hasIndexedOrder: Bool {
        sorts.isEmpty || (album == nil && (sorts[0].expression == "a.created_at" || isSortedByKnownDate))
    }

    /// Whether undated assets are sorted apart, and so belong to no day.
    var isSortedByKnownDate: Bool { sorts.first?.expression == FilterKey.knownCreationDate.expression }

    /// The date by whose day an asset is grouped in this query's result.
    package func groupingDate(of asset: AssetRecord) -> CaptureDate? {
        isSortedByKnownDate ? asset.knownDate : asset.captureDate
    }

    /// Whether the place of each asset depends on that asset alone.
    var isPatchable: Bool { limit == nil && givenOrder == nil }

    /// Compares the values that ``order`` gives for two assets.
    static func precedes(_ left: [SQLValue], _ right: [SQLValue], in order: [Sort]) -> Bool {
        for index in order.indices {
            if left[index] < right[index] { return order[index].isAscending }
            if right[index] < left[index] { return !order[index].isAscending }
        }
        return false
    }
}
