import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats
import PhotosImaging

/// Pictures larger than the grid's, kept as files under the library's `disk-cache` budget.
///
/// A row is written before its file and deleted after it. So a crash can leave a row without a file, but never a file
/// that the budget does not count. Each colour range has previews of its own.
final class Previews: Sendable {
    /// High enough, and with full chroma, that a picture made from a preview is as good as one from the original.
    private static let quality = 92
    /// Beyond a 4K screen, a preview costs nearly as much to read as its original.
    private static let longestSide = 4096
    /// The most previews that may wait to be written. Each holds its pixels in memory until then.
    private static let backlogLimit = 8
    /// A use is recorded at most this often, since recording every use would turn reads into writes.
    private static let useResolution: TimeInterval = 60

    private let database: CacheDatabase
    let folder: FilePath
    private let catalog: Catalog
    private let files: FileSystem
    private let now: @Sendable () -> Date
    private let reserve: DiskReserve
    private let isReadOnly: Bool
    private let writing = DispatchQueue(label: "Photos.previews")
    private let backlog = Locked(0)

    init(database: CacheDatabase, library: Library) {
        folder = library.layout.previews
        self.database = database
        catalog = library.catalog
        files = library.files
        now = library.now
        reserve = library.reserve
        isReadOnly = library.readOnlyReason != nil
    }

    /// Whether a picture of this size is small enough to be kept as a preview.
    static func admits(_ size: PixelSize) -> Bool { max(size.width, size.height) <= longestSide }

    /// Returns the smallest preview that is at least `size`, from the first of the ranges that has one.
    func pixels(of hash: ContentHash, atLeast size: PixelSize, in ranges: [ColorRange]) -> PixelBuffer? {
        read(ranges.flatMap { list(hash, range: $0) }.filter { $0.preview.size.covers(size) })
    }

    /// Whether a file has a preview in sRGB, of whatever size.
    func hasAny(of hash: ContentHash) -> Bool { !list(hash, range: .standard).isEmpty }

    /// Returns the pixels of a file's largest preview, in whatever range.
    func largest(of hash: ContentHash) -> PixelBuffer? {
        read(
            ColorRange.allCases.flatMap { list(hash, range: $0) }.sorted {
                $0.preview.size.width > $1.preview.size.width
            })
    }

    /// Stores a preview in the background. It returns at once, and skips the picture if the disk is not keeping up, or
    /// if a JPEG cannot hold it.
    func keep(_ pixels: PixelBuffer, of hash: ContentHash, range: ColorRange) {
        guard !isReadOnly, !pixels.hasAlpha, pixels.format.depth == .eight else { return }
        let hasRoom = backlog.withLock { backlog in
            guard backlog < Self.backlogLimit else { return false }
            backlog += 1
            return true
        }
        guard hasRoom else { return }
        writing.async { [self] in
            try? write(pixels, as: PreviewRecord(hash: hash, renderer: Self.renderer(for: range), size: pixels.size))
            backlog.withLock { $0 -= 1 }
        }
    }

    /// Waits until the queued writes have finished.
    func flush() { writing.sync {} }

    /// Removes previews until the cache fits its budget.
    func trim() throws {
        let budget = try budget()
        try database.use { try $0.trimPreviews(to: budget, remove: remove) }
    }

    /// Deletes a preview's file, and leaves its row in the index.
    func remove(_ preview: PreviewRecord) throws { try files.remove(path(of: preview)) }

    /// Returns a file's previews from this renderer version, smallest first, with when each was last used.
    private func list(_ hash: ContentHash, range: ColorRange) -> [(preview: PreviewRecord, usedAt: Date)] {
        database.find { try $0.previews(of: hash, renderer: Self.renderer(for: range)) } ?? []
    }

    /// The number under which the index keeps the previews of a range, since each draws a file differently.
    private static func renderer(for range: ColorRange) -> Int { 1000 * range.rawValue + Renditions.version }

    /// Decodes a preview's file, with its gain map if it has one.
    private static func pixels(in jpeg: Data) throws -> PixelBuffer {
        var pixels = try PixelBuffer(jpeg: jpeg)
        guard case (let range, .standard(let curve))? = try JPEGFile(ByteSource(jpeg)).gainMap else { return pixels }
        let levels = jpeg.subdata(in: range)
        let isGrey = try JPEGFile(ByteSource(levels)).isGrey
        pixels.gainMap = GainMap(levels: try PixelBuffer(jpeg: levels), curve: curve, isGrey: isGrey)
        return pixels
    }

    /// Decodes the first candidate that can be read, and records its use. A file that is missing or half written is
    /// skipped.
    private func read(_ candidates: [(preview: PreviewRecord, usedAt: Date)]) -> PixelBuffer? {
        for (preview, usedAt) in candidates {
            guard let pixels = try? Self.pixels(in: files.open(path(of: preview)).readAll()) else { continue }
            let date = now()
            if date > usedAt + Self.useResolution {
                writing.async { [database] in try? database.use { try $0.noteUse(of: preview, at: date) } }
            }
            return pixels
        }
        return nil
    }

    /// Stores pixels as a JPEG preview if the budget and the disk have room, and then trims the cache.
    private func write(_ pixels: PixelBuffer, as preview: PreviewRecord) throws {
        let budget = try budget()
        if budget > 0, case let jpeg = try pixels.jpegData(quality: Self.quality), jpeg.count <= budget,
            reserve.canSpare(jpeg.count)
        {
            try database.use { try $0.add(preview, bytes: jpeg.count, at: now()) }
            try files.makeFolder(path(of: preview).parent)
            try remove(preview)
            try files.create(path(of: preview)).write(jpeg, at: 0)
        }
        try trim()
    }

    /// Returns the number of bytes that the disk cache may use.
    private func budget() throws -> Int { try catalog.read { try $0.byteCount(.diskCache) } }

    private func path(of preview: PreviewRecord) -> FilePath {
        let hash = preview.hash.description
        return folder / String(hash.prefix(2)) / "\(hash)-\(preview.renderer)-\(preview.size).jpg"
    }
}

extension CatalogReader {
    /// The value of a size setting, for callers that are inside a read already.
    package func byteCount(_ setting: Setting) throws -> Int {
        Setting.byteCount(try self.setting(setting.key) ?? setting.defaultValue) ?? 0
    }
}

extension PixelSize {
    /// Returns whether this size is at least as wide and as tall as another.
    func covers(_ other: PixelSize) -> Bool { width >= other.width && height >= other.height }
}
