import PhotosCore

/// A `clap` box: a size, and the offset of its centre from that of the picture.
struct CleanAperture {
    private let size: PixelSize
    private let centre: (x: Double, y: Double)

    init(_ reader: inout ByteReader) throws {
        let values = try (0..<4).map { _ in
            let top = try reader.i32()
            let bottom = try reader.u32()
            guard bottom != 0 else { throw FormatError("a crop has a zero denominator") }
            return Double(top) / Double(bottom)
        }
        size = PixelSize(width: Int(values[0].rounded()), height: Int(values[1].rounded()))
        centre = (values[2], values[3])
    }

    /// Returns the same rectangle in stored pixels, for a crop that follows `transform`. Nil if it crops nothing or
    /// all.
    func crop(of stored: PixelSize, after transform: Orientation = .up) -> HEIFItem.Crop? {
        var (x, y) = centre
        for _ in 0..<transform.clockwiseTurns { (x, y) = (y, -x) }
        if transform.isMirrored { x = -x }
        let wanted = transform.upright(size)
        let kept = PixelSize(width: min(wanted.width, stored.width), height: min(wanted.height, stored.height))
        guard !kept.isEmpty, kept != stored else { return nil }
        /// Returns where the crop starts on one axis, given its offset from the centre and the pixels to spare.
        func start(_ offset: Double, spare: Int) -> Int { min(max(0, Int(offset + Double(spare) / 2)), spare) }
        return HEIFItem.Crop(
            x: start(x, spare: stored.width - kept.width), y: start(y, spare: stored.height - kept.height), size: kept)
    }
}
