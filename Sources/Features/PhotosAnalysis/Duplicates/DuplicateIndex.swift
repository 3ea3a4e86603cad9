import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The groups of look-alikes in one library. The first search reads every asset. A later one looks only at those that
/// have changed, and at the assets that could be in a group with them.
package final class DuplicateIndex: LibraryPart {
    private struct State {
        /// The revision of the catalog that has been read.
        var sequence: Int?
        var candidates = CandidateSet()
        /// The assets whose pictures could not be had. They are tried again, since a download changes no asset.
        var waiting: [AssetID] = []
        var groups: [LookAlikes] = []
    }

    /// With more assets than this to look at again, it is simpler to start afresh.
    private static let mostToReconsider = 2000

    private let state = Locked(State())

    package init(library: Library) {}

    /// Returns the groups among the assets of the timeline, copies before similar shots. Hidden and deleted assets are
    /// in none.
    ///
    /// - Parameter progress: Gets how many assets have been looked at, and how many there are to look at.
    package func groups(in library: Library, progress: (Int, Int) -> Void) throws -> [LookAlikes] {
        try state.withLock { state in
            let (latest, changed) = try library.read { [known = state.sequence] reader in
                (try reader.latestSequence(), try known.flatMap(reader.assetIDs(changedAfter:)))
            }
            // If the search fails halfway, the next one starts afresh.
            state.sequence = nil
            if let changed, changed.count <= Self.mostToReconsider {
                try Self.update(&state, changed: changed.union(state.waiting), in: library, progress: progress)
            } else {
                state = State()
                let all = try CandidateReader(library).timelineIDs()
                try Self.update(&state, changed: Set(all), in: library, progress: progress)
            }
            state.sequence = latest
            return state.groups
        }
    }

    private static func update(
        _ state: inout State, changed: Set<AssetID>, in library: Library, progress: (Int, Int) -> Void
    ) throws {
        let (arrivals, waiting) = try CandidateReader(library).read(changed.sorted(), progress: progress)
        let departures = changed.compactMap { state.candidates.remove($0) }
        for arrival in arrivals { state.candidates.add(arrival) }
        state.waiting = waiting
        guard !arrivals.isEmpty || !departures.isEmpty else { return }

        var affected = state.candidates.connected(to: arrivals + departures, atMost: mostToReconsider)
        let ids = changed.union(affected?.map(\.id) ?? [])
        // The index of hashes gives up in a crowd, so it may not have led to every member of a group.
        let isSplit = { (group: LookAlikes) in
            group.assets.contains(where: ids.contains) && !group.assets.allSatisfy(ids.contains)
        }
        if state.groups.contains(where: isSplit) { affected = nil }
        state.groups.removeAll { affected == nil || ids.contains($0.assets[0]) }
        state.groups += try DuplicateFinder(library).groups(among: affected ?? state.candidates.all)
        state.groups.sort { $0.comesBefore($1) }
    }
}

/// Candidates, filed so that those which could be like one are found without looking at the rest.
private struct CandidateSet {
    private var byID: [AssetID: DuplicateCandidate] = [:]
    // These keep the entries of candidates that have gone or changed, which only lead to a needless look.
    private var hashes = HashIndex()
    private var idsOfHashes: [AssetID] = []
    private var idsByPeriod: [Int: [AssetID]] = [:]

    var all: [DuplicateCandidate] { Array(byID.values) }

    mutating func add(_ candidate: DuplicateCandidate) {
        byID[candidate.id] = candidate
        hashes.add(candidate.hash)
        idsOfHashes.append(candidate.id)
        if let period = Self.period(of: candidate) { idsByPeriod[period, default: []].append(candidate.id) }
    }

    mutating func remove(_ id: AssetID) -> DuplicateCandidate? { byID.removeValue(forKey: id) }

    /// The candidates that any number of steps between neighbours lead to from some others. Nil if they are too many.
    func connected(to starts: [DuplicateCandidate], atMost limit: Int) -> [DuplicateCandidate]? {
        guard starts.count <= limit else { return nil }
        var found: [AssetID: DuplicateCandidate] = [:]
        var pending = starts
        while let next = pending.popLast() {
            for neighbour in neighbours(of: next) where found.updateValue(neighbour, forKey: neighbour.id) == nil {
                pending.append(neighbour)
            }
            guard found.count <= limit else { return nil }
        }
        return Array(found.values)
    }

    /// A candidate that is in the set is its own neighbour.
    private func neighbours(of candidate: DuplicateCandidate) -> [DuplicateCandidate] {
        let alike = [candidate.id] + hashes.entries(near: candidate.hash).map { idsOfHashes[$0] }
        let periods = Self.period(of: candidate).map { [$0 - 1, $0, $0 + 1] } ?? []
        let sameTime = periods.flatMap { idsByPeriod[$0] ?? [] }.compactMap { byID[$0] }
        return alike.compactMap { byID[$0] } + sameTime.filter(candidate.isInSeries)
    }

    private static func period(of candidate: DuplicateCandidate) -> Int? {
        candidate.takenAt.flatMap {
            Int(exactly: ($0.timeIntervalSinceReferenceDate / DuplicateCandidate.seriesSeconds).rounded(.down))
        }
    }
}

extension Library {
    package func duplicateGroups(progress: (Int, Int) -> Void) throws -> [LookAlikes] {
        let index: DuplicateIndex = try part()
        return try index.groups(in: self, progress: progress)
    }
}
