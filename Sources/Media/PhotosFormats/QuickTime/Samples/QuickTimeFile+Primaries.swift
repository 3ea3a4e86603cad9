extension QuickTimeFile {
    /// The code of a video track's colour primaries, from ITU-T H.273. Nil when its header does not say.
    ///
    /// `trackIndex` counts the tracks in the order of the file.
    package static func colorPrimaries(in source: ByteSource, trackIndex: Int) -> Int? {
        let track = Box.list(in: source)["moov"]?.children().all("trak").dropFirst(trackIndex).first
        let table = ["mdia", "minf", "stbl", "stsd"].reduce(track) { (box, type: FourCC) in box?.children()[type] }
        let colors = table?.children(from: 8).first?.children(from: QuickTimeTrack.videoDescriptionSize).all("colr")
        var codes = try? colors?.first { $0.payload.has("ncl") }?.payload.reader(at: 4, upTo: 2)
        return try? codes?.u16()
    }
}
