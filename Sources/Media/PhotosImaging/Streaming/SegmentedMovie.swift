import Foundation
import PhotosCore

/// A movie as segments of fragmented MP4, each of which is converted when it is first asked for. Its calls block.
package final class SegmentedMovie: @unchecked Sendable {
    /// A conversion of a movie that is still downloading takes this many segments. It takes more as play goes on.
    private static let segmentsWhileDownloading = 2...8

    private let id = UUID()
    private let source: any MovieSource
    private let folder: FilePath
    private let plan: StreamPlan
    private let pool: ConversionPool
    private let cache: Locked<SegmentCache>
    private let knownHeader = Locked<Data?>(nil)
    private let fetchedByteCount = Locked(0)
    /// Held while a segment is made, so that two viewers never make the same one. It also protects `partial`.
    private let converting = DispatchSemaphore(value: 1)
    private var partial: PartialMovie?

    /// Nil for a movie that is not here yet, and whose format cannot be read in parts.
    ///
    /// - Parameter folder: On its disk the segments are kept, in files without names.
    package convenience init?(
        _ source: any MovieSource, longestSide: Int, in folder: FilePath, while shouldContinue: () -> Bool
    ) throws {
        try self.init(source, longestSide: longestSide, in: folder, pool: .shared, while: shouldContinue)
    }

    init?(
        _ source: any MovieSource, longestSide: Int, in folder: FilePath, pool: ConversionPool,
        while shouldContinue: () -> Bool
    ) throws {
        let whole = try source.openIfPresent()
        let partial = try whole == nil ? PartialMovie(source, in: folder, while: shouldContinue) : nil
        guard let file = whole ?? partial?.file else { return nil }
        plan = try StreamPlan(for: file, longestSide: longestSide)
        cache = Locked(SegmentCache(in: folder))
        self.source = source
        self.folder = folder
        self.pool = pool
        self.partial = partial
    }

    deinit { pool.endConversions(of: id) }

    package var contentType: String { plan.contentType }
    package var duration: Double { plan.grid.duration }
    package var segmentDuration: Double { plan.grid.segmentDuration }
    package var segmentCount: Int { plan.grid.segmentCount }
    package var byteCountOnDisk: Int { cache.withLock { $0.byteCount } + fetchedByteCount.current }

    /// The header comes from the encoder, so this converts the first segment unless some segment has been made.
    package func header(while shouldContinue: () -> Bool) throws -> Data {
        if knownHeader.current == nil { _ = try segment(at: 0, while: shouldContinue) }
        guard let header = knownHeader.current else { throw ExportError(.failed, "the encoder gave no header") }
        return header
    }

    package func segment(at index: Int, while shouldContinue: () -> Bool) throws -> Data {
        guard (0..<segmentCount).contains(index) else {
            throw ExportError(.unsupported, "it has no segment \(index), only 0 to \(segmentCount - 1)")
        }
        // Another viewer may be making this segment, or may have a long wait for one that is far from it.
        while converting.wait(timeout: .now() + .milliseconds(10)) == .timedOut {
            if let known = cache.withLock({ $0.segment(at: index) }) { return known }
            guard shouldContinue() else { throw ExportError.cancelled }
        }
        defer { converting.signal() }
        if partial != nil, try source.openIfPresent() != nil { forgetUncheckedBytes() }
        return try cache.withLock { $0.segment(at: index) } ?? convert(index, while: shouldContinue)
    }

    private func convert(_ index: Int, while shouldContinue: () -> Bool) throws -> Data {
        try pool.withConversion(of: id, reaching: index, while: shouldContinue) {
            try startConversion(at: index, while: shouldContinue)
        } body: { conversion in
            while true {
                let made = conversion.remaining.lowerBound
                let segment = try conversion.nextSegment(while: shouldContinue)
                knownHeader.withLock { $0 = $0 ?? conversion.header }
                cache.withLock { $0.add(segment, at: made) }
                if made == index { return segment }
            }
        }
    }

    private func startConversion(at index: Int, while shouldContinue: () -> Bool) throws -> Conversion {
        // The file is opened for each conversion, since an open file cannot be evicted.
        if let whole = try source.openIfPresent() {
            return try Conversion(of: whole, plan: plan, segments: index..<segmentCount)
        }
        guard let movie = try partial ?? PartialMovie(source, in: folder, while: shouldContinue) else {
            throw ExportError(.failed, "it has been evicted, and must be downloaded again")
        }
        partial = movie
        let limits = Self.segmentsWhileDownloading
        let played = cache.withLock { cache in (1...limits.upperBound).prefix { cache.contains(index - $0) }.count }
        let segments = index..<min(segmentCount, index + max(played, limits.lowerBound))
        defer { fetchedByteCount.withLock { $0 = movie.fetchedByteCount } }
        try movie.fetch(seconds: plan.grid.seconds(of: segments), while: shouldContinue)
        return try Conversion(of: movie.file, plan: plan, segments: segments)
    }

    /// Drops all that came from the parts, once the whole file is here and has been checked against its hash.
    private func forgetUncheckedBytes() {
        partial = nil
        pool.endConversions(of: id)
        fetchedByteCount.withLock { $0 = 0 }
        cache.withLock { $0 = SegmentCache(in: folder) }
    }
}
