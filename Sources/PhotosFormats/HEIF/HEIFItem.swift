import PhotosCore

/// One item of a HEIF file: a picture, a tile, a grid or a block of metadata.
package struct HEIFItem: Sendable {
    /// The colour description of an `nclx` box, in the codes of ITU-T H.273.
    package struct ColorCodes: Hashable, Sendable {
        package let primaries: Int
        package let transfer: Int
        package let matrix: Int
        package let isFullRange: Bool
    }

    /// A rectangle of the stored pixels, before the orientation is applied.
    package struct Crop: Hashable, Sendable {
        package let x: Int
        package let y: Int
        package let size: PixelSize
    }

    package let id: Int
    /// `hvc1`, `av01`, `jpeg`, `grid`, `iden`, `iovl`, `tmap`, `Exif`, `mime` and so on.
    package let type: FourCC
    /// The MIME type of a `mime` item.
    package let contentType: String?

    /// The size of the stored pixels, before crop and orientation.
    package internal(set) var size = PixelSize.zero
    /// The payload of `hvcC`, `av1C`, `avcC` or `jpgC`, which libavcodec takes as extradata.
    package internal(set) var decoderConfiguration: [UInt8]?
    /// `irot` and `imir` combined. Nil when it has neither; see ``HEIFFile/orientation(of:)``.
    package internal(set) var transform: Orientation?
    package internal(set) var crop: Crop?
    /// Its own colour boxes. ``HEIFFile/color(of:)`` also looks at the tiles.
    package internal(set) var iccProfile: [UInt8]?
    package internal(set) var colorCodes: ColorCodes?
    /// The URN that says what an auxiliary picture holds.
    package internal(set) var auxiliaryType: String?

    /// The size after the crop, before the orientation.
    package var croppedSize: PixelSize { crop?.size ?? size }

    mutating func apply(_ property: HEIFProperty) {
        switch property {
        case .size(let size): self.size = size
        case .configuration(let bytes): decoderConfiguration = bytes
        case .turn(let step): transform = (transform ?? .up).followed(by: step)
        case .aperture(let aperture): crop = aperture.crop(of: size, after: transform ?? .up)
        case .profile(let bytes): iccProfile = bytes
        case .codes(let codes): colorCodes = codes
        case .auxiliary(let urn): auxiliaryType = urn
        }
    }
}

/// A box of `ipco`, read once however many tiles share it.
enum HEIFProperty {
    case size(PixelSize)
    case configuration([UInt8])
    case turn(Orientation)
    case aperture(CleanAperture)
    case profile([UInt8])
    case codes(HEIFItem.ColorCodes)
    case auxiliary(String)

    init?(_ box: Box) throws {
        var reader = try box.reader()
        switch box.type {
        case "ispe":
            try reader.skip(4)
            self = .size(PixelSize(width: try reader.u32(), height: try reader.u32()))
        case "hvcC", "av1C", "avcC", "jpgC": self = .configuration(reader.rest())
        case "irot": self = .turn(Orientation(mirrored: false, clockwiseTurns: -(try reader.u8())))
        case "imir": self = .turn(try reader.u8() & 1 == 1 ? .upMirrored : .downMirrored)
        case "clap": self = .aperture(try CleanAperture(&reader))
        case "colr":
            guard try reader.code() == "nclx" else {
                self = .profile(reader.rest())
                return
            }
            self = .codes(
                HEIFItem.ColorCodes(
                    primaries: try reader.u16(), transfer: try reader.u16(), matrix: try reader.u16(),
                    isFullRange: try reader.u8() & 0x80 != 0))
        case "auxC":
            try reader.skip(4)
            self = .auxiliary(reader.terminatedText())
        default: return nil
        }
    }

    var isSize: Bool { if case .size = self { true } else { false } }
}

/// A `clap` box: a size, and the offset of its centre from that of the picture.
struct CleanAperture {
    private let size: PixelSize
    private let centre: (x: Double, y: Double)

    init(_ reader: inout ByteReader) throws {
        let values = try (0..<4).map { _ in
            let (top, bottom) = (try reader.i32(), try reader.u32())
            guard bottom != 0 else { throw FormatError("a crop has a zero denominator") }
            return Double(top) / Double(bottom)
        }
        size = PixelSize(width: Int(values[0].rounded()), height: Int(values[1].rounded()))
        centre = (values[2], values[3])
    }

    /// The same rectangle in stored pixels, for a crop that follows `transform`. Nil if it crops nothing or all.
    func crop(of stored: PixelSize, after transform: Orientation = .up) -> HEIFItem.Crop? {
        var (x, y) = centre
        for _ in 0..<transform.clockwiseTurns { (x, y) = (y, -x) }
        if transform.isMirrored { x = -x }
        let wanted = transform.upright(size)
        let kept = PixelSize(width: min(wanted.width, stored.width), height: min(wanted.height, stored.height))
        guard !kept.isEmpty, kept != stored else { return nil }
        func start(_ offset: Double, spare: Int) -> Int { min(max(0, Int(offset + Double(spare) / 2)), spare) }
        return HEIFItem.Crop(
            x: start(x, spare: stored.width - kept.width), y: start(y, spare: stored.height - kept.height), size: kept)
    }
}
