/// An entry of a track's edit list, which puts one stretch of the track's media on the movie's timeline.
struct QuickTimeEdit {
    /// In the movie's timescale.
    let duration: QuickTimeField
    /// Where the stretch starts, in the media's timescale. Nil for a pause in which the track shows nothing.
    let mediaTime: Int?

    /// Reads the edit list from the boxes of a track. Empty if it has none.
    static func list(in track: [Box]) throws -> [QuickTimeEdit] {
        guard let box = track["edts"]?.children()["elst"] else { return [] }
        var reader = try box.reader()
        let width = try reader.versionAndFlags().version == 1 ? 8 : 4
        let pause = UInt64.max >> (64 - 8 * width)
        var edits: [QuickTimeEdit] = []
        for _ in 0..<(try reader.u32()) {
            let duration = try QuickTimeField(&reader, width: width, in: box)
            let mediaTime = try reader.bits(width)
            // The rate of play.
            try reader.skip(4)
            edits.append(QuickTimeEdit(duration: duration, mediaTime: mediaTime == pause ? nil : Int(clamping: mediaTime)))
        }
        return edits
    }
}

/// A number in a box, and where it lies in the file.
struct QuickTimeField {
    let value: Int
    let offset: Int
    let width: Int

    /// Reads the next number from a reader of the box's payload.
    init(_ reader: inout ByteReader, width: Int, in box: Box) throws {
        offset = box.payload.origin + reader.position
        value = try reader.unsigned(width)
        self.width = width
    }
}
