import PhotosCore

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
