import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosModels

/// The vectors of a library's pictures, in memory at 768 bytes each. A search compares its query with every candidate,
/// which for a million takes a fraction of a second, so no match is lost to an approximation.
package final class ContentIndex: LibraryPart {
    package struct Match: Sendable {
        package let asset: AssetID
        /// The cosine between the query and the picture, or the video's best frame.
        package let score: Float
    }

    /// One vector of one asset.
    private struct Entry {
        let takenAt: Double
        let asset: Int32
        let row: Int32
    }

    private struct State {
        let vectors = VectorMatrix(length: PictureModel.vectorLength)
        var inverseLengths: [Float] = []
        var rows: [FileKey: Range<Int32>] = [:]
        /// Every asset's vectors in the order of their rows, and the version of the pictures that they were listed for.
        private var listed: (entries: [Entry], pictures: Int)?

        mutating func add(_ file: FileKey, vectors bytes: UnsafeRawBufferPointer) {
            let first = vectors.count
            for start in stride(from: 0, to: bytes.count, by: vectors.length) {
                vectors.append(UnsafeRawBufferPointer(rebasing: bytes[start...]))
                inverseLengths.append(1 / max(1, vectors.squaredLength(of: vectors.count - 1).squareRoot()))
            }
            rows[file] = Int32(first)..<Int32(vectors.count)
            listed = nil
        }

        /// Going through these is many times as fast as looking up each asset's file, and then its rows.
        mutating func entries(for pictures: PictureIndex.State) -> [Entry] {
            if let listed, listed.pictures == pictures.version { return listed.entries }
            let analyzed = pictures.pictures.compactMap { asset, picture in
                picture.file.flatMap { rows[$0] }.map { (rows: $0, asset: Int32(asset), takenAt: picture.takenAt) }
            }
            let entries = analyzed.sorted { $0.rows.lowerBound < $1.rows.lowerBound }.flatMap { each in
                each.rows.lazy.map { Entry(takenAt: each.takenAt, asset: each.asset, row: $0) }
            }
            listed = (entries, pictures.version)
            return entries
        }

        /// Gives each asset the score of its best row. An asset's rows must come one after another.
        func matches(of query: [Float], rows: [Int32], owners: [Int32]) -> [Match] {
            var matches: [Match] = []
            matches.reserveCapacity(rows.count)
            for (asset, score) in zip(owners, scores(of: query, in: rows)) {
                let match = Match(asset: AssetID(asset), score: score)
                if matches.last?.asset != match.asset {
                    matches.append(match)
                } else if score > matches[matches.count - 1].score {
                    matches[matches.count - 1] = match
                }
            }
            return matches
        }

        func scores(of query: [Float], in rows: [Int32]) -> [Float] {
            let scale = ContentIndex.queryScale
            let whole = query.map { $0.isFinite ? Int16(min(max($0, -1), 1) * scale) : 0 }
            return zip(rows, vectors.products(of: whole, with: rows)).map {
                Float($1) * inverseLengths[Int($0)] / scale
            }
        }
    }

    /// A query's numbers, which lie between -1 and 1, are multiplied by this to make them whole.
    private static let queryScale: Float = 16_000

    /// How many pictures a median is taken from, at least and about at most.
    private static let sampleSizes = 20...500

    private let results: AnalysisResults
    private let pictures: PictureIndex
    private let state = Locked((index: State(), mark: ReadingMark()))

    package init(library: Library) throws {
        results = try library.analysisResults()
        pictures = try library.pictureIndex()
    }

    /// Reads the vectors that have been stored since the last call. Returns how many files have any.
    @discardableResult
    package func refresh() throws -> Int {
        try state.withLock { state in
            var mark = state.mark
            defer { state.mark = mark }
            try results[.content].useIfPresent { database in
                try database.readVectors(
                    model: ModelKind.content.version, after: &mark, startOver: { state.index = State() },
                    visit: { state.index.add($0, vectors: $1) })
            }
            return state.index.rows.count
        }
    }

    /// An asset's own vector, or the mean of a video's. Nil if it has not been analysed.
    package func vector(of asset: AssetID, in reader: CatalogReader) throws -> [Float]? {
        guard let file = try pictures.current(in: reader).pictures[asset]?.file else { return nil }
        return state.withLock { state in
            guard let rows = state.index.rows[file] else { return nil }
            var sum = [Float](repeating: 0, count: PictureModel.vectorLength)
            for row in rows.map(Int.init) {
                let inverseLength = state.index.inverseLengths[row]
                for (place, number) in state.index.vectors[row].enumerated() {
                    sum[place] += Float(number) * inverseLength
                }
            }
            let length = max(sum.reduce(0) { $0 + $1 * $1 }.squareRoot(), .leastNormalMagnitude)
            return sum.map { $0 / length }
        }
    }

    /// The score of the library's ordinary picture. Nil if it has too few to tell.
    func medianScore(of query: [Float]) -> Float? {
        state.withLock { state in
            let count = state.index.vectors.count
            guard count >= Self.sampleSizes.lowerBound else { return nil }
            let sample = stride(from: 0, to: count, by: max(1, count / Self.sampleSizes.upperBound)).map(Int32.init)
            return state.index.scores(of: query, in: sample).sorted()[sample.count / 2]
        }
    }

    /// Scores those of some assets that have been analysed, in the order given.
    ///
    /// - Parameter query: A vector of length 1.
    package func matches(of query: [Float], among assets: [AssetID], in reader: CatalogReader) throws -> [Match] {
        let pictures = try pictures.current(in: reader).pictures
        return state.withLock { state in
            var rows: [Int32] = []
            var owners: [Int32] = []
            for asset in assets {
                guard let file = pictures[asset]?.file, let range = state.index.rows[file] else { continue }
                for row in range {
                    rows.append(row)
                    owners.append(Int32(asset))
                }
            }
            return state.index.matches(of: query, rows: rows, owners: owners)
        }
    }

    /// Scores every analysed asset whose date a query allows for, whatever else the query asks.
    func matches(of query: [Float], datedAs assets: AssetQuery, in reader: CatalogReader) throws -> [Match] {
        let pictures = try pictures.current(in: reader)
        let (earliest, latest) = (assets.earliestCreation, assets.latestCreation)
        return state.withLock { state in
            var rows: [Int32] = []
            var owners: [Int32] = []
            for entry in state.index.entries(for: pictures) where entry.takenAt >= earliest && entry.takenAt <= latest {
                rows.append(entry.row)
                owners.append(entry.asset)
            }
            return state.index.matches(of: query, rows: rows, owners: owners)
        }
    }
}

extension [ContentIndex.Match] {
    /// The best few, the best first. It sorts little more than those, however many there are.
    package func best(_ count: Int) -> [Element] {
        func inOrder(_ matches: [Element]) -> [Element] {
            Array(matches.sorted { ($1.score, $0.asset) < ($0.score, $1.asset) }.prefix(count))
        }
        var kept: [Element] = []
        var least = -Float.infinity
        for match in self where match.score >= least {
            kept.append(match)
            guard kept.count / 2 > count else { continue }
            kept = inOrder(kept)
            least = kept.last?.score ?? .infinity
        }
        return inOrder(kept)
    }
}
