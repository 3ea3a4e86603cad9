/// A TIFF structure: a whole TIFF or RAW file, or the EXIF block inside another file.
package struct TIFFFile: Sendable {
    /// Offsets in the structure count from the start of this.
    package let source: ByteSource
    package let order: ByteOrder
    let firstOffset: Int
    /// Bytes in an offset: four, or eight in BigTIFF.
    private let width: Int

    private var countSize: Int { width == 8 ? 8 : 2 }
    private var entrySize: Int { 4 + 2 * width }

    private static let mostEntries = 1024
    private static let mostImages = 32

    package init(_ source: ByteSource) throws {
        let order: ByteOrder = source.has("II") ? .little : .big
        var header = try source.reader(at: 2, upTo: 14, order: order)
        let magic = try header.u16()
        // TIFF, BigTIFF, then the variants of Panasonic and Olympus.
        guard source.has("II") || source.has("MM"), [42, 43, 0x55, 0x4F52, 0x5352].contains(magic) else {
            throw FormatError("the TIFF header is missing")
        }
        if magic == 43 { try header.skip(4) }
        let width = magic == 43 ? 8 : 4
        self.init(source, order: order, firstOffset: try header.unsigned(width), width: width)
    }

    /// For maker notes, which have directories and no header.
    init(_ source: ByteSource, order: ByteOrder, firstOffset: Int, width: Int = 4) {
        self.source = source
        self.order = order
        self.firstOffset = firstOffset
        self.width = width
    }

    package func firstDirectory() throws -> TIFFDirectory { try directory(at: firstOffset) }

    /// Reads the directory at an offset. Entries that are damaged, or whose values lie outside the source, are left
    /// out.
    package func directory(at offset: Int) throws -> TIFFDirectory {
        guard offset > 0 else { throw FormatError("a TIFF directory is missing") }
        var header = try source.reader(at: offset, upTo: countSize, order: order)
        let count = try header.unsigned(countSize)
        guard count <= Self.mostEntries else { throw FormatError("a TIFF directory has too many entries") }
        var table = try source.reader(at: offset + countSize, upTo: count * entrySize + width, order: order)
        var entries: [TIFFEntry] = []
        for index in 0..<count {
            guard let bytes = try? table.take(entrySize) else { return TIFFDirectory(entries: entries, nextOffset: 0) }
            if let entry = try? entry(bytes, at: offset + countSize + index * entrySize) { entries.append(entry) }
        }
        return TIFFDirectory(entries: entries, nextOffset: (try? table.unsigned(width)) ?? 0)
    }

    /// Returns the bytes of a directory's count and entries, as far as they exist.
    func table(ofDirectoryAt offset: Int) throws -> ByteSource {
        var header = try source.reader(at: offset, upTo: countSize, order: order)
        let length = countSize + min(try header.unsigned(countSize), Self.mostEntries) * entrySize
        return try source.slice(at: offset, count: min(length, source.count - offset))
    }

    /// The directory that an entry such as ``TIFFTag/exifDirectory`` points to.
    package func directory(_ pointer: TIFFEntry?) -> TIFFDirectory? {
        pointer?.integer.flatMap { try? directory(at: $0) }
    }

    /// Returns the directories of the main chain and their subdirectories, the first one first.
    package func images() -> [TIFFDirectory] {
        var found = [TIFFDirectory]()
        var pending = [firstOffset]
        var seen = Set<Int>()
        while found.count < Self.mostImages, let offset = pending.popLast() {
            guard seen.insert(offset).inserted, let directory = try? directory(at: offset) else { continue }
            found.append(directory)
            pending.append(directory.nextOffset)
            pending += (directory[.subdirectories]?.integers(upTo: Self.mostImages) ?? []).reversed()
        }
        return found
    }

    /// Parses the directory entry whose bytes lie at `offset`. Nil for an unknown value type.
    private func entry(_ bytes: [UInt8], at offset: Int) throws -> TIFFEntry? {
        var reader = ByteReader(bytes, order: order)
        let tag = TIFFTag(rawValue: try reader.u16())
        guard let type = TIFFEntry.ValueType(rawValue: try reader.u16()) else { return nil }
        let count = try reader.unsigned(width)
        let length = count * type.size
        let start = length <= width ? offset + reader.position : try reader.unsigned(width)
        let data = try source.slice(at: start, count: length)
        return TIFFEntry(tag: tag, type: type, count: count, data: data, order: order)
    }
}

/// A list of tagged values.
package struct TIFFDirectory: Sendable {
    package let entries: [TIFFEntry]
    /// Zero when no directory follows.
    package let nextOffset: Int

    package subscript(tag: TIFFTag) -> TIFFEntry? { entries.first { $0.tag == tag } }

    /// Whether its pixels are a colour filter mosaic or linear RAW, or use a camera maker's own compression.
    var holdsSensorData: Bool {
        let mosaic = 32803
        let linearRAW = 34892
        let makersCompressions = [32767, 32769, 32770, 32772, 34713, 65000, 65535]
        return [mosaic, linearRAW].contains(self[.photometricInterpretation]?.integer)
            || makersCompressions.contains(self[.compression]?.integer ?? 0) || self[.cfaPattern] != nil
    }
}
