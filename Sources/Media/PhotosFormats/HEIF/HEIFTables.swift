/// The tables of a HEIF file's `meta` box.
struct HEIFTables: Sendable {
    struct Location: Sendable {
        /// The extents count from the start of `idat`, not of the file.
        let isInline: Bool
        /// A length of zero means all the rest.
        let extents: [(offset: Int, length: Int)]
    }

    struct Reference: Sendable {
        let type: FourCC
        let from: Int
        let to: [Int]
    }

    private(set) var primaryID = 0
    private(set) var items: [Int: HEIFItem] = [:]
    private(set) var locations: [Int: Location] = [:]
    private(set) var references: [Reference] = []
    private(set) var groups: [(type: FourCC, members: [Int])] = []
    let inlineData: ByteSource?

    private static let mostExtents = 1 << 18

    init(meta: Box) throws {
        let boxes = Box.list(in: ByteSource(try meta.reader().bytes), from: 4)
        guard var primary = try boxes["pitm"]?.reader(), let list = boxes["iinf"], let places = boxes["iloc"] else {
            throw meta.isTruncated ? FormatError.truncated : FormatError("the HEIF file lists no picture")
        }
        inlineData = boxes["idat"]?.payload
        primaryID = try primary.unsigned(primary.versionAndFlags().version == 0 ? 2 : 4)
        for entry in list.children(from: list.payload.has("\0") ? 6 : 8).all("infe") { try? readItem(entry) }
        try readLocations(places)
        if let box = boxes["iref"] { try readReferences(box) }
        if let box = boxes["iprp"] { try readProperties(box.children()) }
        for group in boxes["grpl"]?.children() ?? [] { try? readGroup(group) }
    }

    /// Adds the item that an item information entry declares. Entries older than version 2 are ignored.
    private mutating func readItem(_ box: Box) throws {
        var reader = try box.reader()
        let version = try reader.versionAndFlags().version
        guard version >= 2 else { return }
        let id = try reader.unsigned(version == 2 ? 2 : 4)
        try reader.skip(2)
        let type = try reader.code()
        _ = reader.terminatedText()
        items[id] = HEIFItem(id: id, type: type, contentType: type == "mime" ? reader.terminatedText() : nil)
    }

    /// Reads the table that says where each item's bytes are.
    private mutating func readLocations(_ box: Box) throws {
        var reader = try box.reader()
        let version = try reader.versionAndFlags().version
        let widths = try reader.u16()
        let offsetWidth = widths >> 12
        let lengthWidth = widths >> 8 & 15
        let baseWidth = widths >> 4 & 15
        let indexWidth = version == 0 ? 0 : widths & 15
        let idWidth = version < 2 ? 2 : 4
        var total = 0
        for _ in 0..<(try reader.unsigned(idWidth)) {
            let id = try reader.unsigned(idWidth)
            let method = version == 0 ? 0 : try reader.u16() & 15
            try reader.skip(2)
            let base = try reader.unsigned(baseWidth)
            let count = try reader.u16()
            total += count
            guard total <= Self.mostExtents else { throw FormatError("the HEIF file has too many parts") }
            let extents = try (0..<count).map { _ in
                try reader.skip(indexWidth)
                return (offset: base + (try reader.unsigned(offsetWidth)), length: try reader.unsigned(lengthWidth))
            }
            if method < 2 { locations[id] = Location(isInline: method == 1, extents: extents) }
        }
    }

    private mutating func readReferences(_ box: Box) throws {
        let width = box.payload.has("\0") ? 2 : 4
        for child in box.children(from: 4) {
            var reader = try child.reader()
            let from = try reader.unsigned(width)
            let targets = try (0..<reader.u16()).map { _ in try reader.unsigned(width) }
            references.append(Reference(type: child.type, from: from, to: targets))
        }
    }

    /// Reads the properties, and applies each to its items, sizes first.
    private mutating func readProperties(_ boxes: [Box]) throws {
        let properties = (boxes["ipco"]?.children() ?? []).map { try? HEIFProperty($0) }
        for box in boxes.all("ipma") {
            var reader = try box.reader()
            let (version, flags) = try reader.versionAndFlags()
            for _ in 0..<(try reader.u32()) {
                let id = try reader.unsigned(version == 0 ? 2 : 4)
                // Indexes start at one, and their top bit marks a property as essential.
                let own = try (0..<reader.u8()).compactMap { _ in
                    let index = (flags & 1 == 1 ? try reader.u16() & 0x7FFF : try reader.u8() & 0x7F) - 1
                    return properties.indices.contains(index) ? properties[index] : nil
                }
                for property in own.filter(\.isSize) + own.filter({ !$0.isSize }) { items[id]?.apply(property) }
            }
        }
    }

    /// Reads a group's type and the ids of its members.
    private mutating func readGroup(_ box: Box) throws {
        var reader = try box.reader()
        try reader.skip(8)
        let count = min(try reader.u32(), reader.remaining / 4)
        groups.append((box.type, try (0..<count).map { _ in try reader.u32() }))
    }
}
