import Foundation
import PhotosCore
import PhotosFormats
import PhotosTestSupport

func facts(_ url: URL) throws -> MediaFacts { try MediaFacts(ByteSource(FileSystem().open(FilePath(url)))) }

func facts(_ bytes: [UInt8]) throws -> MediaFacts { try MediaFacts(ByteSource(bytes)) }

func text(_ text: String) -> [UInt8] { Array(text.utf8) }

func box(_ type: String, _ parts: [UInt8]...) -> [UInt8] {
    .big(8 + parts.joined().count, 4) + text(type) + parts.joined()
}

func words(_ width: Int, _ values: Int...) -> [UInt8] { values.flatMap { [UInt8].big($0, width) } }

func segment(_ marker: UInt8, _ parts: [UInt8]...) -> [UInt8] {
    [0xFF, marker] + .big(2 + parts.joined().count, 2) + parts.joined()
}

/// The structure of a 64x48 JPEG, with no pixels.
func jpeg(_ segments: [UInt8]...) -> [UInt8] {
    let frame = segment(0xC0, [8], words(2, 48, 64), [1, 1, 0x11, 0])
    return [[0xFF, 0xD8], Array(segments.joined()), frame, segment(0xDA, [1, 1, 0, 0, 63, 0]), [0x55, 0xFF, 0xD9]]
        .flatMap(\.self)
}

func exifSegment(main: TIFFBuilder.Fields = [:], exif: TIFFBuilder.Fields = [:], gps: TIFFBuilder.Fields = [:])
    -> [UInt8]
{
    segment(0xE1, text("Exif\0\0"), TIFFBuilder.file(main: main, exif: exif, gps: gps))
}

func xmpPacket(attributes: String = "", _ elements: String = "") -> String {
    """
    <?xpacket begin=""?><x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <r:Description xmlns:d="http://purl.org/dc/elements/1.1/" xmlns:e="http://ns.adobe.com/exif/1.0/"
    xmlns:p='http://ns.adobe.com/photoshop/1.0/' xmlns:a="http://ns.adobe.com/xap/1.0/" \(attributes)>\(elements)
    </r:Description></r:RDF></x:xmpmeta>
    """
}

func xmpSegment(attributes: String = "", _ elements: String = "") -> [UInt8] {
    segment(0xE1, text("http://ns.adobe.com/xap/1.0/\0"), text(xmpPacket(attributes: attributes, elements)))
}

/// A HEIC laid out as iOS 18 does it: a 100x60 grid of two tiles with the colour on the tiles, a thumbnail, and a
/// gain map and EXIF that both point at the grid and at a tone map.
func heic(_ gridProperties: [[UInt8]] = [], exifOrientation: Int = 1) -> [UInt8] {
    let exif = words(4, 6) + text("Exif\0\0") + TIFFBuilder.file(main: [0x112: .shorts([exifOrientation])])
    let items: [(type: String, data: [UInt8])] = [
        ("grid", [0, 0, 0, 1] + words(2, 100, 60)), ("hvc1", [1, 1]), ("hvc1", [2, 2]), ("hvc1", [3]), ("hvc1", [4]),
        ("tmap", [0]), ("Exif", exif),
    ]
    let header = box("ftyp", text("heic"), words(4, 0), text("mif1"))
    var entries = [UInt8]()
    var places = words(2, 1, 1, 0, 1) + words(4, 0, 8)
    var data = [UInt8]()
    for (id, item) in zip(1..., items) {
        entries += box("infe", [2, 0, 0, 0], words(2, id, 0), text(item.type), [0])
        if id == 1 { continue }
        places += words(2, id, 0, 0, 1) + words(4, header.count + 8 + data.count, item.data.count)
        data += item.data
    }
    let properties =
        [
            box("ispe", words(4, 0, 64, 64)), box("hvcC", [9, 9]),
            box("colr", text("nclx"), words(2, 12, 13, 6), [0x80]),
            box("auxC", words(4, 0), text("urn:com:apple:photo:2020:aux:hdrgainmap\0")),
            box("ispe", words(4, 0, 100, 60)),
        ] + gridProperties
    let own = (5...properties.count).map(UInt8.init)
    let associations = box(
        "ipma", words(4, 0, 4), [0, 1, UInt8(own.count)], own, [0, 2, 3, 1, 0x82, 3], [0, 3, 3, 1, 0x82, 3],
        [0, 5, 1, 4])
    let references = box(
        "iref", words(4, 0), box("dimg", words(2, 1, 2, 2, 3)), box("thmb", words(2, 4, 1, 1)),
        box("auxl", words(2, 5, 2, 1, 6)), box("dimg", words(2, 6, 2, 1, 5)), box("cdsc", words(2, 7, 2, 1, 6)))
    let meta = box(
        "meta", words(4, 0), box("pitm", words(2, 0, 0, 1)), box("iinf", words(2, 0, 0, items.count), entries),
        references,
        box("iprp", box("ipco", Array(properties.joined())), associations), box("idat", items[0].data),
        box("iloc", [1, 0, 0, 0, 0x44, 0], words(2, items.count), places))
    return header + box("mdat", data) + meta
}

func cr3() -> [UInt8] {
    let uuid = words(4, 0x85C0_B687, 0x820F_11E0, 0x8111_F4CE, 0x462B_6A48)
    let main = TIFFBuilder.file(main: [0x110: .text("EOS R6"), 0x112: .shorts([6])])
    let exif = TIFFBuilder.file(main: [
        0x9003: .text("2025:09:06 20:24:47"), 0x9011: .text("-08:00"), 0xA002: .longs([60]), 0xA003: .longs([40]),
    ])
    let gps = TIFFBuilder.file(main: [2: .fractions([37, 1]), 3: .text("W"), 4: .fractions([122, 1])])
    let canon = box("uuid", uuid, box("CMT1", main), box("CMT2", exif), box("CMT4", gps))
    return box("ftyp", text("crx "), words(4, 1)) + box("moov", canon) + box("mdat", [0])
}

/// Six AVCHD packets, with the camcorder's message split across the first two. Its time has two zeros in a row.
func avchd(zone: UInt8) -> [UInt8] {
    let message: [UInt8] =
        [0x0C, 0x9A, 0x66] + text("MDPM") + [
            3, 0x18, zone, 0x20, 0x19, 0x04, 0x19, 0x24, 0, 0, 3, 0x01, 0xE0, 1, 8, 1, 1,
        ]
    let payload = [UInt8](repeating: 0xAA, count: 174) + message + [UInt8](repeating: 0xAA, count: 1000)
    return (0..<6).flatMap { (index: Int) -> [UInt8] in
        [0, 0, 0, 0, 0x47, 0x10, 0x11, 0x10] + payload[(index * 184)...].prefix(184)
    }
}
