import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// What the search for duplicates keeps of each asset, which must be little in a large library.
struct DuplicateCandidate {
    let id: AssetID
    /// The file that it shows.
    let content: ContentHash
    let takenAt: Date?
    let quality: AssetQuality
    var hash: UInt64 = 0

    /// Shots that are this many seconds apart are compared even if their hashes differ in up to `seriesDistance` bits.
    static let seriesSeconds = 30.0
    private static let seriesDistance = 16

    /// Of two that are as good, the one that was added first is the better.
    func isBetter(than other: DuplicateCandidate) -> Bool {
        quality.rank == other.quality.rank ? id < other.id : quality.rank > other.quality.rank
    }

    /// Whether the two may be shots that were taken one after another, where the hand has moved between them.
    func isInSeries(with other: DuplicateCandidate) -> Bool {
        guard let takenAt, let otherDate = other.takenAt else { return false }
        return abs(takenAt.timeIntervalSince(otherDate)) <= Self.seriesSeconds
            && (hash ^ other.hash).nonzeroBitCount <= Self.seriesDistance
    }
}

/// Reads assets as candidates, and makes the perceptual hashes that the cache lacks.
struct CandidateReader {
    private let library: Library
    private let renditions: Renditions

    private static let batchSize = 500
    private static let timeline = KindTest(with: .source(.userLibrary), without: KindTest.visible.mask)

    init(_ library: Library) throws {
        self.library = library
        renditions = try library.renditions()
    }

    func timelineIDs() throws -> [AssetID] {
        var query = AssetQuery()
        query.require(Self.timeline)
        return Array(try library.read { try AssetListing(query, in: $0).allIDs() })
    }

    /// Reads those of some assets that are in the timeline and have a picture.
    ///
    /// - Returns: The candidates, and the assets whose pictures cannot be had now.
    func read(_ ids: [AssetID], progress: (Int, Int) -> Void) throws
        -> (candidates: [DuplicateCandidate], waiting: [AssetID])
    {
        var candidates: [DuplicateCandidate] = []
        var waiting: [AssetID] = []
        for start in stride(from: 0, to: ids.count, by: Self.batchSize) {
            let shown = try library.read { catalog in
                try ids[start...].prefix(Self.batchSize).compactMap { try Self.candidate($0, in: catalog) }
            }
            let hashes = try perceptualHashes(of: shown.map(\.file))
            for (var candidate, _) in shown {
                guard let hash = hashes[candidate.content] else {
                    waiting.append(candidate.id)
                    continue
                }
                candidate.hash = hash
                candidates.append(candidate)
            }
            progress(min(ids.count, start + Self.batchSize), ids.count)
        }
        return (candidates, waiting)
    }

    private static func candidate(_ id: AssetID, in catalog: CatalogReader) throws -> (
        DuplicateCandidate, file: ResourceRecord
    )? {
        guard let asset = try catalog.asset(id), timeline.matches(asset.kind) else { return nil }
        let resources = try catalog.resources(of: id)
        guard let file = AssetFiles(resources, traits: asset.traits).picture(.current), let blob = file.blob else {
            return nil
        }
        let candidate = DuplicateCandidate(
            id: id, content: blob.hash, takenAt: asset.captureDate.flatMap { $0.isGuessed ? nil : $0.instant },
            quality: AssetQuality(of: asset, resources: resources))
        return (candidate, file)
    }

    /// The hashes of some files' pictures, from the cache or else from their thumbnails. A file that has no thumbnail
    /// and is only in the remote is left out.
    private func perceptualHashes(of files: [ResourceRecord]) throws -> [ContentHash: UInt64] {
        let known = renditions.perceptualHashes(of: files.compactMap(\.blob?.hash))
        let unknown = files.filter { $0.blob.map { known[$0.hash] == nil } == true }
        let made = try unknown.parallelMap(width: ProcessInfo.processInfo.activeProcessorCount) { [renditions] file in
            try renditions.thumbnailPixels(of: file).map(GreyPicture.perceptualHash)
        }
        let new = zip(unknown, made).compactMap { file, hash in
            hash.flatMap { hash in file.blob.map { ($0.hash, hash) } }
        }
        let byContent = Dictionary(new) { first, _ in first }
        renditions.keep(perceptualHashes: byContent)
        return known.merging(byContent) { first, _ in first }
    }
}
