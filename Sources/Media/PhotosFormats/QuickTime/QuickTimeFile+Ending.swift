extension QuickTimeFile {
    /// Bytes to write over those at an offset of the file.
    package struct Patch: Sendable {
        package let offset: Int
        package let bytes: [UInt8]

        fileprivate init(setting field: QuickTimeField, to value: Int) {
            offset = field.offset
            bytes = (0..<field.width).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
        }
    }

    /// Returns the changes to the header that make the movie end at a time. The edit lists then hide any later frames,
    /// which stay in the file, since earlier frames may be predicted from them.
    ///
    /// - Parameter holdingLastFrame: Whether a video track that ends sooner shows its last frame until then.
    package func patches(toEndAt seconds: Double, holdingLastFrame: Bool) throws -> [Patch] {
        guard let movieHeader = movieBoxes["mvhd"] else { throw FormatError("the movie has no header") }
        let timescale = try QuickTimeTrackDetails.timescale(in: movieHeader)
        // With a coarse timescale, an end that was rounded up would show the next frame.
        let roundingError = 0.1
        guard let end = Int(exactly: (seconds * Double(timescale) + roundingError).rounded(.down)) else {
            throw FormatError("the movie cannot last \(seconds) seconds")
        }
        var patches: [Patch] = []
        var longest = 0
        for track in movieBoxes.all("trak") {
            let boxes = track.children()
            guard let header = boxes["tkhd"] else { continue }
            let edits = try QuickTimeEdit.list(in: boxes)
            // The track's number and a reserved word come before its duration.
            let stated = try Self.duration(in: header, after: 8)
            guard let last = edits.last else {
                longest = max(longest, stated.value)
                continue
            }
            let earlier = edits.dropLast().reduce(0) { min(end, $0 + $1.duration.value) }
            let isHeld = try holdingLastFrame && QuickTimeTrack(track).mediaType == .video
            // Zero would mean all of the media.
            let length = max(1, isHeld ? end - earlier : min(last.duration.value, end - earlier))
            patches.append(Patch(setting: last.duration, to: length))
            patches.append(Patch(setting: stated, to: earlier + length))
            longest = max(longest, earlier + length)
        }
        // The timescale comes before the movie's duration.
        return patches + [Patch(setting: try Self.duration(in: movieHeader, after: 4), to: longest)]
    }

    /// Finds the duration in a movie's or a track's header, which lies `gap` bytes after its two dates.
    private static func duration(in header: Box, after gap: Int) throws -> QuickTimeField {
        var reader = try header.reader(upTo: 40)
        let width = try reader.versionAndFlags().version == 1 ? 8 : 4
        try reader.skip(2 * width + gap)
        return try QuickTimeField(&reader, width: width, in: header)
    }
}
