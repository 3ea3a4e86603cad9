import PhotosCore

/// The movie that a Google or Samsung phone keeps inside a still.
package enum MotionClip: Sendable, Equatable {
    /// The bytes of the file that are a whole MP4.
    case found(Range<Int>)
    /// The still says that it has one, and does not. Editors keep the XMP and drop the movie.
    case lost

    /// Finds the movie in a still. Nil for an ordinary still. The offsets that files state are often wrong, so each is
    /// checked, and the last resort is a search.
    package init?(_ source: ByteSource, format: FileFormat) {
        guard format == .jpeg || format.isHEIF else { return nil }
        let xmp = (try? StillMetadata(source, format: format))?.xmp
        let isFlagged = ["MotionPhoto", "MicroVideo"].contains { xmp?.text(.googleCamera, $0) == "1" }
        let box = format.isHEIF ? Box.list(in: source)["mpvd"].map { $0.payload.origin - source.origin } : nil
        var starts = [box, try? Self.samsungStart(in: source)].compactMap(\.self)
        if isFlagged {
            let lengths = [xmp?.motionClipLength, xmp?.text(.googleCamera, "MicroVideoOffset").flatMap { Int($0) }]
            starts += lengths.compactMap(\.self).filter { $0 > 0 }.map { source.count - $0 }
        }
        guard isFlagged || !starts.isEmpty else { return nil }
        let range = starts.lazy.compactMap { Self.movie(in: source, at: $0) }.first ?? Self.search(source)
        self = range.map(Self.found) ?? .lost
    }

    /// Returns the range of the run of intact boxes that starts with `ftyp`, if it has an index and samples. A trailer
    /// is left out.
    private static func movie(in source: ByteSource, at start: Int) -> Range<Int>? {
        guard start > 0, source.has("ftyp", at: start + 4) else { return nil }
        let all = Box.list(in: source, from: start)
        let boxes = Array(
            all.prefix(1)
                + all.dropFirst().prefix { box in
                    !box.isTruncated && !["ftyp", "sefd"].contains(box.type)
                        && box.type.description.unicodeScalars.allSatisfy { (" "..."~").contains($0) }
                })
        guard boxes["moov"] != nil, boxes["mdat"] != nil, let last = boxes.last?.payload else { return nil }
        return start..<last.origin - source.origin + last.count
    }

    /// Scans the file for an embedded movie and returns its range. It tries at most 64 places.
    private static func search(_ source: ByteSource) -> Range<Int>? {
        let step = 1 << 20
        let mark = Array("ftyp".utf8)
        var attemptsLeft = 64
        for base in stride(from: 0, to: source.count, by: step) {
            guard let bytes = try? source.bytes(at: base, upTo: step + mark.count - 1) else { return nil }
            var from = 0
            while attemptsLeft > 0, let hit = bytes.offset(of: mark, from: from) {
                if let range = movie(in: source, at: base + hit - 4) { return range }
                from = hit + 1
                attemptsLeft = attemptsLeft - 1
            }
        }
        return nil
    }

    /// Where the movie starts in a Samsung file. Such a file ends with a directory of named blocks, one of which holds
    /// the movie or says where it is.
    private static func samsungStart(in source: ByteSource) throws -> Int? {
        guard source.has("SEFT", at: source.count - 4) else { return nil }
        var tail = try source.reader(at: source.count - 8, upTo: 4, order: .little)
        let directory = try source.count - 8 - tail.u32()
        guard source.has("SEFH", at: directory) else { return nil }
        var entries = try source.reader(at: directory + 8, upTo: 4096, order: .little)
        let motionPhotoData = 0x0A30
        for _ in 0..<(try entries.u32()) {
            try entries.skip(2)
            let type = try entries.u16()
            let distance = try entries.u32()
            _ = try entries.u32()
            guard type == motionPhotoData else { continue }
            var block = try source.reader(at: directory - distance + 4, upTo: 4, order: .little)
            let data = try directory - distance + 8 + block.u32()
            guard source.has("mpv2", at: data) else { return data }
            var pointer = try source.reader(at: data + 4, upTo: 4)
            return try pointer.u32()
        }
        return nil
    }
}
