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

    /// Stores a property in the item. A turn adds to the turns before it.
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
