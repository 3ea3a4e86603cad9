import PhotosCore

/// The container of a HEIC or AVIF picture: all that a decoder needs but the codec.
package struct HEIFFile: Sendable {
    /// Tiles of one size, row by row. Those on the right and bottom edges may overhang.
    package struct Grid: Sendable {
        package let rows: Int
        package let columns: Int
        package let size: PixelSize
        package let tiles: [HEIFItem]
    }

    /// The picture to show. For a file whose primary item is a tone map, this is its base picture.
    package let primary: HEIFItem
    /// The file has an animation as well.
    package let hasSequence: Bool

    private let source: ByteSource
    let tables: HEIFTables

    package init(_ source: ByteSource) throws {
        let boxes = Box.list(in: source)
        guard let meta = boxes["meta"] else {
            throw boxes.last?.isTruncated == true ? FormatError.truncated : FormatError("the HEIF file has no index")
        }
        let tables = try HEIFTables(meta: meta)
        guard let stated = tables.items[tables.primaryID] else {
            throw FormatError("the HEIF file has no main picture")
        }
        let base = tables.references.first { $0.type == "dimg" && $0.from == stated.id }?.to.first
        primary = stated.type == "tmap" ? base.flatMap { tables.items[$0] } ?? stated : stated
        hasSequence = boxes["moov"] != nil
        self.source = source
        self.tables = tables
    }

    package var items: [HEIFItem] { tables.items.values.sorted { $0.id < $1.id } }

    /// How to turn an item's cropped pixels. The container decides, and EXIF counts only where it is silent.
    package func orientation(of item: HEIFItem) -> Orientation {
        item.transform ?? (primary.transform == nil ? exif?.orientation : nil) ?? .up
    }

    /// The item's bytes: for `hvc1`, NAL units with length prefixes.
    package func data(of item: HEIFItem) throws -> [UInt8] {
        let parts = try extents(of: item)
        if parts.count == 1 { return try parts[0].bytes(upTo: parts[0].count) }
        guard parts.reduce(0, { $0 + $1.count }) <= source.count else {
            throw FormatError("a HEIF item repeats its parts")
        }
        return try parts.flatMap { try $0.bytes(upTo: $0.count) }
    }

    /// Returns the parts of the file that hold an item's bytes, in order.
    private func extents(of item: HEIFItem) throws -> [ByteSource] {
        guard let location = tables.locations[item.id], let store = location.isInline ? tables.inlineData : source
        else {
            throw FormatError("HEIF item \(item.id) has no data")
        }
        return try location.extents.map {
            try $0.length == 0
                ? store.slice(from: $0.offset) : store.slice(at: $0.offset, count: $0.length)
        }
    }

    /// The pictures that a `grid`, `iden`, `iovl` or `tmap` item is made from.
    package func inputs(of item: HEIFItem) -> [HEIFItem] {
        tables.references.filter { $0.type == "dimg" && $0.from == item.id }.flatMap(\.to).compactMap {
            tables.items[$0]
        }
    }

    /// Returns the rows, columns and tiles of a grid item. Nil unless the item is a grid.
    package func grid(of item: HEIFItem) throws -> Grid? {
        guard item.type == "grid" else { return nil }
        var reader = ByteReader(try data(of: item))
        let width = try reader.u16() & 1 == 1 ? 4 : 2
        let rows = try reader.u8() + 1
        let columns = try reader.u8() + 1
        let size = PixelSize(width: try reader.unsigned(width), height: try reader.unsigned(width))
        let tiles = inputs(of: item)
        guard tiles.count == rows * columns, !size.isEmpty, tiles[0].size.width * columns >= size.width,
            tiles[0].size.height * rows >= size.height
        else { throw FormatError("the tiles of the HEIF grid do not cover it") }
        return Grid(rows: rows, columns: columns, size: size, tiles: tiles)
    }

    /// An item's colour boxes, or else those of its first tile, where older iPhones put them.
    package func color(of item: HEIFItem) -> (iccProfile: [UInt8]?, codes: HEIFItem.ColorCodes?) {
        let tile = inputs(of: item).first
        return (item.iccProfile ?? tile?.iccProfile, item.colorCodes ?? tile?.colorCodes)
    }

    /// Small versions of the primary picture. Each has its own orientation.
    package var thumbnails: [HEIFItem] { referrers("thmb", to: primary) }

    /// Returns an item's auxiliary pictures: alpha, depth, gain maps and mattes.
    package func auxiliaries(of item: HEIFItem) -> [HEIFItem] { referrers("auxl", to: item) }

    /// Returns the auxiliary picture that holds an item's transparency, if there is one.
    package func alpha(of item: HEIFItem) -> HEIFItem? {
        let names = ["urn:mpeg:hevc:2015:auxid:1", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"]
        return auxiliaries(of: item).first { names.contains($0.auxiliaryType ?? "") }
    }

    /// Whether the item's colours are already multiplied by its alpha.
    package func isPremultiplied(_ item: HEIFItem) -> Bool {
        tables.references.contains { $0.type == "prem" && $0.from == item.id }
    }

    package var exif: Exif? {
        guard let bytes = metadata(where: { $0.type == "Exif" }) else { return nil }
        var reader = ByteReader(bytes)
        let block = ByteSource(bytes)
        // The item starts with a count of bytes to skip, which some writers get wrong or leave out.
        guard let skipped = try? reader.u32() else { return nil }
        return [4 + skipped, 4, 0].lazy.compactMap { try? Exif(block.slice(from: $0)) }.first
    }

    package var xmp: [UInt8]? { metadata { $0.contentType == "application/rdf+xml" } }

    /// Whether it holds a picture for each eye.
    package var isStereoPair: Bool { tables.groups.contains { $0.type == "ster" && $0.members.count == 2 } }

    /// Whether some of the primary picture's bytes lie beyond the end of the file.
    package var isTruncated: Bool {
        ([primary] + inputs(of: primary)).contains { tables.locations[$0.id] != nil && (try? extents(of: $0)) == nil }
    }

    /// The items that have a reference of this type to `item`.
    func referrers(_ type: FourCC, to item: HEIFItem) -> [HEIFItem] {
        tables.references.filter { $0.type == type && $0.to.contains(item.id) }.compactMap { tables.items[$0.from] }
    }

    /// Returns the bytes of the matching metadata block that describes the primary picture, or else of one that
    /// describes nothing in particular.
    private func metadata(where matches: (HEIFItem) -> Bool) -> [UInt8]? {
        let bound = Set(tables.references.filter { $0.type == "cdsc" }.map(\.from))
        let item =
            referrers("cdsc", to: primary).first(where: matches)
            ?? items.first { matches($0) && !bound.contains($0.id) }
        return item.flatMap { try? data(of: $0) }
    }
}
