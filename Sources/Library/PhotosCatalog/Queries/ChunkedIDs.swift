/// A list of ids in chunks, so that a changed copy shares all but the chunks that it touched.
package struct ChunkedIDs: RandomAccessCollection, Sendable {
    private var chunks: [[AssetID]] = []
    /// The index after the last element of each chunk.
    private var ends: [Int] = []

    private static let chunkSize = 2048

    package init(_ ids: some Sequence<AssetID> = []) { for id in ids { append(id) } }

    package var startIndex: Int { 0 }
    package var endIndex: Int { ends.last ?? 0 }

    package subscript(index: Int) -> AssetID {
        let (chunk, offset) = locate(index)
        return chunks[chunk][offset]
    }

    package var array: [AssetID] { Array(chunks.joined()) }

    mutating func append(_ id: AssetID) {
        if chunks.isEmpty || chunks[chunks.count - 1].count >= Self.chunkSize {
            chunks.append([])
            ends.append(endIndex)
        }
        chunks[chunks.count - 1].append(id)
        ends[ends.count - 1] += 1
    }

    mutating func remove(at index: Int) {
        let (chunk, offset) = locate(index)
        chunks[chunk].remove(at: offset)
        shiftEnds(from: chunk, by: -1)
        guard chunks[chunk].isEmpty else { return }
        chunks.remove(at: chunk)
        ends.remove(at: chunk)
    }

    mutating func insert(_ id: AssetID, at index: Int) {
        guard index < endIndex else { return append(id) }
        let (chunk, offset) = locate(index)
        chunks[chunk].insert(id, at: offset)
        shiftEnds(from: chunk, by: 1)
        guard chunks[chunk].count >= 2 * Self.chunkSize else { return }
        let tail = Array(chunks[chunk][Self.chunkSize...])
        chunks[chunk].removeLast(tail.count)
        chunks.insert(tail, at: chunk + 1)
        ends.insert(ends[chunk] - tail.count, at: chunk)
    }

    /// Returns the chunk that holds an index, and the offset within that chunk.
    private func locate(_ index: Int) -> (chunk: Int, offset: Int) {
        let chunk = ends.partitionPoint { $0 > index }
        return (chunk, index - (ends[chunk] - chunks[chunk].count))
    }

    private mutating func shiftEnds(from chunk: Int, by step: Int) {
        for later in chunk..<ends.count { ends[later] += step }
    }
}
