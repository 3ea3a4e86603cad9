import Foundation
import PhotosCore
import PhotosTestSupport

/// Writes HEIC files as phones do, which no packaged tool will: grids, thumbnails, turns, crops and colour codes.
struct HEICBuilder {
    typealias Bytes = [UInt8]

    private var items: [(type: String, data: Bytes, properties: [Bytes])] = []
    private var references: [Bytes] = []

    static func turn(anticlockwise quarters: Int) -> Bytes { box("irot", [UInt8(quarters)]) }
    static let mirror = box("imir", [1])
    static let alphaMark = box("auxC", [0, 0, 0, 0] + "urn:mpeg:hevc:2015:auxid:1\0".utf8)
    static let gainMapMark = box("auxC", [0, 0, 0, 0] + "urn:com:apple:photo:2020:aux:hdrgainmap\0".utf8)

    static func codes(primaries: Int, transfer: Int, matrix: Int = 6, isFullRange: Bool = false) -> Bytes {
        box(
            "colr", "nclx".utf8 + [primaries, transfer, matrix].flatMap { Bytes.big($0, 2) } + [isFullRange ? 0x80 : 0])
    }

    static func crop(to size: PixelSize, offCentreBy x: Int, _ y: Int) -> Bytes {
        box("clap", [size.width, 1, size.height, 1, x, 1, y, 1].flatMap { Bytes.big($0, 4) })
    }

    /// Encodes one frame of an FFmpeg source, and returns its item's identifier.
    mutating func picture(
        _ source: String, _ size: PixelSize, format: String = "yuv420p", isLossless: Bool = false,
        _ properties: [Bytes] = []
    ) throws -> Int {
        let quality = isLossless ? "lossless=1" : "qp=10"
        let coded = try CodedPicture("\(source),scale=\(size)", format: format, preset: "ultrafast", quality)
        items.append(("hvc1", coded.data, [Self.box("hvcC", coded.configuration), Self.extent(size)] + properties))
        return items.count
    }

    /// A grid of 2 by 2 tiles of 320 by 240: red, green, blue and yellow.
    mutating func quadrants(format: String = "yuv420p", _ properties: [Bytes] = []) throws -> Int {
        let tiles = try ["red", "lime", "blue", "yellow"].map {
            try picture("color=\($0)", PixelSize(width: 320, height: 240), format: format)
        }
        return grid(tiles, columns: 2, PixelSize(width: 630, height: 472), properties)
    }

    mutating func grid(_ tiles: [Int], columns: Int, _ size: PixelSize, _ properties: [Bytes] = []) -> Int {
        let shape: Bytes = [0, 0, UInt8(tiles.count / columns - 1), UInt8(columns - 1)]
        items.append(("grid", shape + .big(size.width, 2) + .big(size.height, 2), [Self.extent(size)] + properties))
        refer("dimg", from: items.count, to: tiles)
        return items.count
    }

    /// Adds an item that is no picture. A `mime` one is XMP.
    mutating func data(_ type: String, _ bytes: Bytes) -> Int {
        items.append((type, bytes, []))
        return items.count
    }

    mutating func refer(_ type: String, from item: Int, to targets: [Int]) {
        references.append(Self.box(type, ([item, targets.count] + targets).flatMap { Bytes.big($0, 2) }))
    }

    mutating func damage(_ item: Int) { items[item - 1].data = Bytes(repeating: 0xFF, count: 40) }

    func file(primary: Int) -> Data {
        let head = Self.box("ftyp", Array("heic\0\0\0\0mif1heic".utf8))
        var entries = Bytes.big(items.count, 2)
        var places = [0x44, 0] + Bytes.big(items.count, 2)
        var links = Bytes.big(items.count, 4)
        var offset = head.count + 8
        var propertyCount = 0
        for (id, item) in zip(1..., items) {
            let names = item.type + (item.type == "mime" ? "\0application/rdf+xml\0" : "\0")
            entries += Self.box("infe", [2, 0, 0, 0] + .big(id, 2) + [0, 0] + names.utf8)
            places += [id, 0, 1].flatMap { Bytes.big($0, 2) } + .big(offset, 4) + .big(item.data.count, 4)
            links += .big(id, 2) + [UInt8(item.properties.count)]
            links += item.properties.indices.map { UInt8(propertyCount + $0 + 1) }
            offset += item.data.count
            propertyCount += item.properties.count
        }
        let properties = Self.box("ipco", items.flatMap { $0.properties.joined() }) + Self.fullBox("ipma", links)
        let tables = [
            Self.fullBox("hdlr", [0, 0, 0, 0] + "pict".utf8 + Bytes(repeating: 0, count: 13)),
            Self.fullBox("pitm", .big(primary, 2)), Self.fullBox("iinf", entries), Self.fullBox("iloc", places),
            Self.fullBox("iref", references.flatMap(\.self)), Self.box("iprp", properties),
        ]
        return Data(head + Self.box("mdat", items.flatMap(\.data)) + Self.fullBox("meta", tables.flatMap(\.self)))
    }

    private static func box(_ type: String, _ payload: Bytes) -> Bytes {
        .big(payload.count + 8, 4) + type.utf8 + payload
    }
    private static func fullBox(_ type: String, _ payload: Bytes) -> Bytes { box(type, [0, 0, 0, 0] + payload) }
    private static func extent(_ size: PixelSize) -> Bytes {
        fullBox("ispe", .big(size.width, 4) + .big(size.height, 4))
    }
}
