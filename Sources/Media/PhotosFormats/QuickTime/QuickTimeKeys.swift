/// The named values of a movie or track, from its `meta` and `udta` boxes. Numbers are kept as text.
struct QuickTimeKeys: Sendable {
    /// By full key, or by box type for the older forms, such as `©xyz`.
    private(set) var values: [String: String] = [:]

    private static let longestValue = 1 << 16

    init(in boxes: [Box]) {
        let userData = boxes.all("udta").flatMap { $0.children() }
        for box in userData where box.type.description.hasPrefix("©") { try? readUserText(box) }
        for meta in userData.all("meta") + boxes.all("meta") { readItems(Self.children(ofMeta: meta)) }
    }

    /// The boxes in a `meta` box. In MP4 they follow a version word, and in QuickTime they do not.
    static func children(ofMeta meta: Box) -> [Box] { meta.children(from: meta.payload.has("hdlr", at: 4) ? 0 : 4) }

    private mutating func readUserText(_ box: Box) throws {
        var reader = try box.reader(upTo: Self.longestValue)
        if reader.bytes.has("data", at: 4) { return try read(box, as: box.type.description) }
        let length = try reader.u16()
        try reader.skip(2)
        values[box.type.description] = String(metadata: reader.rest().prefix(length)).trimmed
    }

    /// Reads each item of the `ilst` box, under its name in `keys` or else under its type.
    private mutating func readItems(_ boxes: [Box]) {
        let names = (boxes["keys"]?.children(from: 8) ?? []).map {
            String(metadata: (try? $0.payload.bytes(upTo: 256)) ?? [])
        }
        for item in boxes["ilst"]?.children() ?? [] {
            let index = Int(item.type.rawValue) - 1
            try? read(item, as: names.indices.contains(index) ? names[index] : item.type.description)
        }
    }

    /// Stores an item's text or number as a string under `name`. Other types are ignored.
    private mutating func read(_ item: Box, as name: String) throws {
        guard var reader = try item.children()["data"]?.reader(upTo: Self.longestValue) else { return }
        let type = try reader.u32()
        try reader.skip(4)
        let utf8 = 1
        let utf16 = 2
        let float32 = 23
        let float64 = 24
        let integers = [21, 22, 65, 66, 67, 74, 75, 76, 77, 78]
        switch type {
        case utf8: values[name] = String(metadata: reader.rest()).trimmed
        case utf16: values[name] = String(utf16: reader.rest(), order: .big).trimmed
        case float32: values[name] = String(Float(bitPattern: UInt32(try reader.u32())))
        case float64: values[name] = String(Double(bitPattern: try reader.bits(8)))
        case _ where integers.contains(type): values[name] = String(try reader.bits(min(8, reader.remaining)))
        default: break
        }
    }
}
