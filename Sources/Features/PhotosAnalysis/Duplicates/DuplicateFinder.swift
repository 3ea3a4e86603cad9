import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Some assets that look alike, the best first.
package struct LookAlikes: Sendable {
    package let likeness: Likeness
    package let assets: [AssetID]
    private let best: DuplicateCandidate

    init(_ likeness: Likeness, best: DuplicateCandidate, others: [AssetID]) {
        self.likeness = likeness
        self.best = best
        assets = [best.id] + others
    }

    /// Copies come before similar shots, and then the groups are in the order of their best assets.
    func comesBefore(_ other: LookAlikes) -> Bool {
        likeness == other.likeness ? best.isBetter(than: other.best) : likeness == .same
    }
}

/// Finds the assets that show one picture, and the shots that are similar. It reads thumbnails, and changes nothing.
///
/// The assets are taken best first. Each joins the group of an earlier one that it is like, or else starts its own. So
/// every member is like its group's first, and no chain of small steps joins two different pictures.
struct DuplicateFinder {
    typealias Candidate = DuplicateCandidate

    private let library: Library
    private let renditions: Renditions

    /// The most earlier assets whose pixels one asset is compared with.
    private static let mostComparisons = 8

    init(_ library: Library) throws {
        self.library = library
        renditions = try library.renditions()
    }

    /// Returns the groups among some assets, in no order.
    func groups(among unsorted: [Candidate]) throws -> [LookAlikes] {
        let candidates = unsorted.sorted { $0.isBetter(than: $1) }
        var index = HashIndex()
        var leaders: [Candidate] = []
        var leadersByContent: [ContentHash: Int] = [:]
        var copies: [Int: [AssetID]] = [:]
        var similarPairs: [(leader: Int, other: Int)] = []
        for candidate in candidates {
            let matches =
                try leadersByContent[candidate.content].map { [($0, Likeness.same)] }
                ?? compare(candidate, with: index.entries(near: candidate.hash), among: leaders)
            if let original = matches.first(where: { $0.1 == .same })?.0 {
                copies[original, default: []].append(candidate.id)
                continue
            }
            similarPairs += matches.map { ($0.0, leaders.count) }
            leadersByContent[candidate.content] = leaders.count
            leaders.append(candidate)
            index.add(candidate.hash)
        }
        similarPairs += try similarShotsInSeries(among: leaders)
        let same = copies.map { LookAlikes(.same, best: leaders[$0], others: $1) }
        return same + Self.groups(of: similarPairs, among: leaders)
    }

    /// Compares an asset with the first few of some others, and returns those that it is like.
    private func compare(_ candidate: Candidate, with numbers: [Int], among leaders: [Candidate]) throws -> [(
        Int, Likeness
    )] {
        guard !numbers.isEmpty, let own = try picture(of: candidate) else { return [] }
        return try numbers.prefix(Self.mostComparisons).compactMap { number in
            try picture(of: leaders[number]).flatMap(own.likeness).map { (number, $0) }
        }
    }

    /// Finds similar shots among those that were taken one after another.
    private func similarShotsInSeries(among leaders: [Candidate]) throws -> [(leader: Int, other: Int)] {
        let dated = leaders.indices.compactMap { number in leaders[number].takenAt.map { ($0, number) } }.sorted(by: <)
        return try dated.indices.flatMap { place in
            let number = dated[place].1
            let earlier = dated[..<place].suffix(Self.mostComparisons).map(\.1).filter {
                leaders[$0].isInSeries(with: leaders[number])
            }
            return try compare(leaders[number], with: earlier, among: leaders).map { other, _ in
                (leader: min(other, number), other: max(other, number))
            }
        }
    }

    /// Puts each asset in the group of the best one that it is like, unless that is itself in another's group.
    private static func groups(of pairs: [(leader: Int, other: Int)], among leaders: [Candidate]) -> [LookAlikes] {
        var members: [Int: [AssetID]] = [:]
        var placed = Set<Int>()
        for (leader, other) in pairs.sorted(by: <) where !placed.contains(leader) && placed.insert(other).inserted {
            members[leader, default: []].append(leaders[other].id)
        }
        return members.map { LookAlikes(.similar, best: leaders[$0], others: $1) }
    }

    private func picture(of candidate: Candidate) throws -> ComparedPicture? {
        let (asset, files) = try library.read { (try $0.asset(candidate.id), try $0.resources(of: candidate.id)) }
        // The cache can have lost the thumbnail since it was hashed, and it is then made again.
        guard let asset, let file = files.first(where: { $0.blob?.hash == candidate.content }),
            let thumbnail = renditions.thumbnailPixels(of: file)
        else { return nil }
        return try ComparedPicture(asset, thumbnail: thumbnail)
    }
}
