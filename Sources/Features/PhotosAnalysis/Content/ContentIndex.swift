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

    private struct State {
        let vectors = VectorMatrix(length: PictureModel.vectorLength)
        var inverseLengths: [Float] = []
        var rows: [FileKey: Range<Int32>] = [:]

        mutating func add(_ file: FileKey, vectors bytes: UnsafeRawBufferPointer) {
            let first = vectors.count
            for start in stride(from: 0, to: bytes.count, by: vectors.length) {
                vectors.append(UnsafeRawBufferPointer(rebasing: bytes[start...]))
                inverseLengths.append(1 / max(1, vectors.squaredLength(of: vectors.count - 1).squareRoot()))
            }
            rows[file] = Int32(first)..<Int32(vectors.count)
        }
    }

    /// A query's numbers, which lie between -1 and 1, are multiplied by this to make them whole.
    private static let queryScale: Float = 16_000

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

    /// Scores those of some assets that have been analysed, in the order given.
    ///
    /// - Parameter query: A vector of length 1.
    package func matches(of query: [Float], among assets: [AssetID], in reader: CatalogReader) throws -> [Match] {
        let pictures = try pictures.current(in: reader).pictures
        let whole = query.map { $0.isFinite ? Int16(min(max($0, -1), 1) * Self.queryScale) : 0 }
        return state.withLock { state in
            var rows: [Int32] = []
            var owners: [AssetID] = []
            for asset in assets {
                guard let file = pictures[asset]?.file, let range = state.index.rows[file] else { continue }
                for row in range {
                    rows.append(row)
                    owners.append(asset)
                }
            }
            var matches: [Match] = []
            for (place, product) in state.index.vectors.products(of: whole, with: rows).enumerated() {
                let score = Float(product) * state.index.inverseLengths[Int(rows[place])] / Self.queryScale
                let match = Match(asset: owners[place], score: score)
                if matches.last?.asset != match.asset {
                    matches.append(match)
                } else if score > matches[matches.count - 1].score {
                    matches[matches.count - 1] = match
                }
            }
            return matches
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
