import Foundation
import PhotosCatalog

/// Keeps moments, clusters and years as a rebuild from nothing would make them, by regrouping only near a change.
struct MomentBuilder {
    let transaction: Transaction

    /// Beyond any date that an asset can have.
    static let never = Date(timeIntervalSinceReferenceDate: .greatestFiniteMagnitude)

    /// Regroups moments, clusters and years around these dates, and around the transaction's new assets.
    func update(around dates: Set<Date>) throws {
        let arrivals = transaction.pendingUpdates.momentArrivals
        var assets = AssetPieces(transaction, arrivals: arrivals, otherChanges: dates)
        var dates = dates.union(arrivals.map(\.date))
        for rule in [MomentRule.moment, .cluster, .year] {
            dates = try update(by: rule, around: dates, assets: &assets)
        }
    }

    /// Regroups one level, and returns the dates around which the next level up must be regrouped.
    private func update(by rule: MomentRule, around dates: Set<Date>, assets: inout AssetPieces) throws -> Set<Date> {
        var pending = dates.sorted()[...]
        var changed: Set<Date> = []
        while let date = pending.first {
            // Regrouping starts at the group that precedes the change, since no earlier group can depend on it.
            let start = try transaction.last(rule.kind, startingBefore: date)?.span?.start ?? date
            let (groups, end) = try regroup(by: rule, from: start, past: date, assets: assets)
            let old = try transaction.collections(of: rule.kind, startingIn: start..<end)
            changed.formUnion(try replace(old, with: groups, by: rule))
            assets.forgetChanges(before: end)
            pending = pending.dropFirst().drop { $0 < end }
        }
        return changed
    }

    /// Groups from `start` until, beyond `date`, a group begins where an existing one does.
    private func regroup(by rule: MomentRule, from start: Date, past date: Date, assets: AssetPieces) throws -> (
        [MomentGroup], end: Date
    ) {
        var groups = [MomentGroup]()
        var end = Self.never
        /// Adds a piece to the last group or starts a new one. Returns false to stop where a later stored group starts.
        func visit(_ piece: MomentPiece) throws -> Bool {
            if !groups.isEmpty, !rule.separates(groups[groups.count - 1], from: piece.span) {
                groups[groups.count - 1].add(piece)
                return true
            }
            let here = piece.span.start
            if here > date, try transaction.last(rule.kind, startingBefore: here, inclusive: true)?.span?.start == here
            {
                end = here
                return false
            }
            groups.append(MomentGroup(piece))
            return true
        }
        if let kind = rule.childKind { try scan(kind, from: start, visit) } else { try assets.scan(from: start, visit) }
        return (groups, end)
    }

    /// Visits the stored collections of a kind as pieces, from `start` on, until `visit` returns false.
    private func scan(_ kind: CollectionKind, from start: Date, _ visit: (MomentPiece) throws -> Bool) throws {
        var next = start
        while true {
            let pieces = try transaction.collections(of: kind, startingIn: next..<Self.never, limit: 32)
                .compactMap(MomentPiece.init)
            guard let last = pieces.last, try pieces.allSatisfy(visit) else { return }
            next = last.span.start.nextUp
        }
    }

    /// Stores `groups` in place of `old`, and returns the dates that changed. A group takes over the first old record
    /// that it overlaps, so a moment keeps its identifier as it grows.
    private func replace(_ old: [CollectionRecord], with groups: [MomentGroup], by rule: MomentRule) throws -> [Date] {
        var unclaimed = old[...]
        var changed = [Date]()
        /// Deletes unclaimed collections from the front for as long as they are obsolete.
        func discard(while isObsolete: (MomentSpan) -> Bool) throws {
            while let record = unclaimed.first, let span = record.span, isObsolete(span) {
                try transaction.deleteCollection(unclaimed.removeFirst().id)
                changed.append(span.start)
            }
        }
        for group in groups {
            try discard { rule.kind == .momentYear ? $0.year < group.year : $0.end < group.start }
            let reusesOldRecord = unclaimed.first?.span.map {
                rule.kind == .momentYear ? $0.year == group.year : $0.start <= group.end
            }
            let previous = reusesOldRecord == true ? unclaimed.popFirst() : nil
            var record = previous ?? CollectionRecord(kind: rule.kind, subtype: rule.subtype)
            record.span = group.span
            record.title = rule.kind == .momentYear ? String(group.year) : record.span?.placeNames.first
            record.assetCount = rule.kind == .moment ? group.assetCount : nil
            // The level above uses a count only to weigh place names, so a new count matters only if there are any.
            if record.span != previous?.span || (record != previous && record.span?.placeNames != []) {
                changed += [previous?.span?.start, group.start].compactMap { $0 }
            }
            if previous == nil {
                record = try transaction.insert(record)
            } else if record != previous {
                try transaction.updateCollection(record.id) { $0 = record }
            }
            for child in group.children where child.parent != record.id {
                try transaction.updateCollection(child.id) { $0.parent = record.id }
            }
        }
        try discard { _ in true }
        return changed
    }
}
