import Foundation

// QuickTime and MP4 files, and JPEG XL, which has the same boxes.
extension LocationEraser {
    /// QuickTime's, 3GPP's and Samsung's positions, GoPro's highlights, and the routes of dashboard cameras.
    private static let placeBoxes: Set<FourCC> = ["©xyz", "loci", "@xyz", "GPMF", "gps0", "GPS ", "udat"]
    /// The identifiers of Garmin's route and of FLIR's position.
    private static let placeUUIDs = [
        "\u{9B}c\u{0F}\u{8D}ct@\u{EC}\u{82}\u{04}\u{BC}_\u{F5}\u{09}\u{17}(",
        "\u{7F}.!\0\u{8B}FI\u{18}\u{AF}\u{B1}\u{DE}p\u{9A}t\u{F6}\u{F5}",
    ]
    /// Where the position starts in Pentax's box.
    private static let pentaxPositionOffset = 0xC7
    private static let pictureAndSoundHandlers: Set<FourCC> = ["vide", "soun", "pict", "auxv", "tmcd"]

    /// Erases the positions in a movie's metadata and, unless `keepingTracks`, in its data tracks. It does nothing
    /// where the bytes only look like the start of a movie.
    mutating func eraseInMovie(_ movie: ByteSource, keepingTracks: Bool) throws {
        let top = Box.list(in: movie)
        guard let header = top["moov"]?.children() else { return }
        guard header["cmov"] == nil else { throw FormatError("the movie's header is compressed") }
        guard header["gps "] == nil else { throw FormatError("the camera wrote its route among the video's frames") }
        let tracks = header.all("trak").map { $0.children() }
        let boxes = top + header + tracks.joined()
        for box in boxes + boxes.all("udta").flatMap({ $0.children() }) {
            if Self.placeBoxes.contains(box.type) { replaceWithPadding(box) }
            if box.type == "uuid", Self.placeUUIDs.contains(where: { box.payload.has($0) }) { replaceWithPadding(box) }
            if box.type == "PENT", let position = try? box.payload.slice(from: Self.pentaxPositionOffset) {
                zero(position)
            }
            // BlackVue's dashboard cameras hide their route in padding.
            if box.type == "free", let route = box.children()["gps "] { replaceWithPadding(route) }
            // Kenwood's fill a box of user data with their route.
            if box.type == "udta", box.payload.has("VIDEOUUUU") { replaceWithPadding(box) }
            if box.type == "meta" { eraseItems(QuickTimeKeys.children(ofMeta: box)) }
            if box.type == "NCDT", let tags = box.children()["NCTG"] { eraseNikonTags(tags.payload) }
        }
        try erasePositionTexts(in: movie)
        for track in tracks where !keepingTracks {
            let media = track["mdia"]?.children() ?? []
            let tables = media["minf"]?.children()["stbl"]?.children() ?? []
            guard Self.mayHoldRoute(media: media, tables: tables) else { continue }
            guard top["moof"] == nil else { throw FormatError("it has a track of data in fragments") }
            for chunk in try SampleChunks.ranges(in: tables) {
                zero(try movie.slice(chunk.clamped(to: 0..<movie.count)))
            }
        }
    }

    /// Erases every Brotli-compressed box of a JPEG XL file. Such a box cannot be searched, so all of its EXIF or XMP
    /// goes.
    mutating func eraseCompressedBoxes() {
        for box in Box.list(in: source).all("brob") { replaceWithPadding(box) }
    }

    /// Whether a track may hold a GPS route. Action cameras and drones record theirs as data or subtitles, each in its
    /// own form. Only Apple's tracks say what they hold, and a Live Photo needs one of those.
    private static func mayHoldRoute(media: [Box], tables: [Box]) -> Bool {
        var handler = try? media["hdlr"]?.payload.reader(at: 8, upTo: 4)
        if let kind = try? handler?.code(), pictureAndSoundHandlers.contains(kind) { return false }
        return tables["stsd"]?.children(from: 8).contains { $0.type != "mebx" || mentionsPlace($0.payload) } ?? false
    }

    /// Returns whether the bytes contain "location", "gps", "latitude" or "longitude", in any case.
    static func mentionsPlace(_ part: ByteSource) -> Bool {
        let text = String(decoding: part.contents.filter { $0 < 0x80 }, as: UTF8.self).lowercased()
        return ["location", "gps", "latitude", "longitude"].contains { text.contains($0) }
    }

    /// Erases the metadata items, their keys and the XML descriptions that name a place.
    private mutating func eraseItems(_ boxes: [Box]) {
        let keys = boxes["keys"]?.children(from: 8) ?? []
        for item in boxes["ilst"]?.children() ?? [] {
            let index = Int(item.type.rawValue) - 1
            // An item of the type `----` holds its own name.
            let name = keys.indices.contains(index) ? keys[index] : item.children()["name"]
            guard Self.placeBoxes.contains(item.type) || name.map({ Self.mentionsPlace($0.payload) }) == true else {
                continue
            }
            replaceWithPadding(item)
            if keys.indices.contains(index) {
                patches.append(.fill(keys[index].payload.rangeInFile, with: UInt8(ascii: "-")))
            }
        }
        // Sony describes a clip in XML.
        for description in boxes.all("xml ") where Self.mentionsPlace(description.payload) {
            replaceWithPadding(description)
        }
    }

    private mutating func eraseNikonTags(_ tags: ByteSource) {
        let gpsTags = 0x120_0000...0x120_FFFF
        let locationTag = 0x200_0039
        var offset = 0
        while var header = try? tags.reader(at: offset, upTo: 8), let tag = try? header.u32(),
            let type = try? TIFFEntry.ValueType(rawValue: header.u16()), let count = try? header.u16(),
            let value = try? tags.slice(at: offset + 8, count: count * type.size)
        {
            if gpsTags.contains(tag) || tag == locationTag { zero(value) }
            offset += 8 + value.count
        }
    }

    /// Turns a box into padding of the same size.
    private mutating func replaceWithPadding(_ box: Box) {
        // In a long header, a 64-bit size stands between the type and the payload.
        let isShort = source.has(box.type.description, at: box.payload.origin - 4)
        patches.append(.write(Array("free".utf8), at: box.payload.origin - (isShort ? 4 : 12)))
        zero(box.payload)
    }
}
