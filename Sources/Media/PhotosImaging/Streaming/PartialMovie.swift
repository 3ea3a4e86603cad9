import Foundation
import PhotosCore
import PhotosFormats

/// A movie's bytes, which may still be on their way to this machine.
package protocol MovieSource: Sendable {
    var byteCount: Int { get }

    /// Opens the whole file. Nil while it is not here.
    func openIfPresent() throws -> File?

    /// Waits for some of the bytes from an offset on, at most `count` of them. It gives none only at the end.
    func read(at offset: Int, upTo count: Int, while shouldContinue: () -> Bool) throws -> Data
}

/// A QuickTime or MP4 movie of which only the index and the stretches in use have been fetched.
///
/// FFmpeg cannot reach the network, so it reads a file of the movie's full size, with holes in place of the rest.
final class PartialMovie {
    private static let blockSize = 128 << 10
    private static let mostBytesAtOnce = 8 << 20
    private static let largestGap = 1 << 20
    /// An ordinary movie has a handful. A fragmented one has two for each fragment, and no use can be made of it here.
    private static let mostBoxes = 16
    private static let mostIndexBytes = 64 << 20
    /// Decoders and demuxers read about this many seconds beyond the frames that are wanted, on either side.
    private static let margin = 1.0

    let file: File
    private let source: any MovieSource
    private var locator: SampleLocator?
    private var fetchedBlocks = IndexSet()

    /// Fetches the index and the first frames, which FFmpeg reads whenever it opens the file. Nil for a movie whose
    /// index does not tell where its frames are.
    init?(_ source: any MovieSource, in folder: FilePath, while shouldContinue: () -> Bool) throws {
        self.source = source
        file = try File.unnamed(in: folder)
        try FileSystem().call(.write, folder) { [file] in ftruncate(file.descriptor, source.byteCount) }
        guard try fetchIndex(while: shouldContinue), let locator = try? SampleLocator(ByteSource(file)) else {
            return nil
        }
        self.locator = locator
        try fetch(seconds: 0...0, while: shouldContinue)
    }

    var fetchedByteCount: Int { fetchedBlocks.count * Self.blockSize }

    /// Fetches all that is needed to decode these seconds.
    func fetch(seconds: ClosedRange<Double>, while shouldContinue: () -> Bool) throws {
        let wider = seconds.lowerBound - Self.margin...seconds.upperBound + Self.margin
        let ranges = (locator?.byteRanges(for: wider) ?? []).sorted { $0.lowerBound < $1.lowerBound }
        // Small gaps are fetched too. That saves requests, and older cameras understate the size of uncompressed sound.
        let gaps = zip(ranges, ranges.dropFirst()).map { $0.lowerBound..<$1.lowerBound }
        try fetch(ranges + gaps.filter { $0.count <= Self.largestGap }, while: shouldContinue)
    }

    /// Walks the boxes at the top of the file, and fetches `moov`. Returns whether there is one.
    private func fetchIndex(while shouldContinue: () -> Bool) throws -> Bool {
        var offset = 0
        for _ in 0..<Self.mostBoxes where offset + 16 <= source.byteCount {
            try fetch([offset..<offset + 16], while: shouldContinue)
            let header = try file.read(count: 16, at: offset)
            func number(at range: Range<Int>) -> Int { Int(clamping: header[range].reduce(0) { $0 << 8 | UInt64($1) }) }
            let isLarge = number(at: 0..<4) == 1
            let size = min(number(at: isLarge ? 8..<16 : 0..<4), source.byteCount - offset)
            guard size >= 8 else { return false }
            if header[4..<8].elementsEqual("moov".utf8), size <= Self.mostIndexBytes {
                try fetch([offset..<offset + size], while: shouldContinue)
                return true
            }
            offset += size
        }
        return false
    }

    private func fetch(_ ranges: [Range<Int>], while shouldContinue: () -> Bool) throws {
        var wanted = IndexSet()
        for range in ranges.map({ $0.clamped(to: 0..<source.byteCount) }) where !range.isEmpty {
            wanted.insert(integersIn: range.lowerBound / Self.blockSize...(range.upperBound - 1) / Self.blockSize)
        }
        for blocks in wanted.subtracting(fetchedBlocks).rangeView {
            var offset = blocks.lowerBound * Self.blockSize
            let end = min(blocks.upperBound * Self.blockSize, source.byteCount)
            while offset < end {
                let bytes = try source.read(
                    at: offset, upTo: min(end - offset, Self.mostBytesAtOnce), while: shouldContinue)
                guard !bytes.isEmpty else { throw ExportError(.damagedSource, "it is shorter than it should be") }
                try file.write(bytes, at: offset)
                offset += bytes.count
            }
            fetchedBlocks.insert(integersIn: blocks)
        }
    }
}
