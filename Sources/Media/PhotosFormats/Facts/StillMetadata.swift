import PhotosCore

/// The blocks of metadata in a still picture, whatever its container.
package struct StillMetadata: Sendable {
    /// As stored, before the orientation.
    package internal(set) var size = PixelSize.zero
    package internal(set) var exif: Exif?
    package internal(set) var xmp: XMP?
    package internal(set) var isAnimated = false
    package internal(set) var isTruncated = false
    /// Only a PNG has them here.
    package internal(set) var colorCodes: RGBColorCodes?
    var iptc: IPTC?
    var containerOrientation: Orientation?
    var containerDate: StatedDate?
    /// The UTC time of the capture, which a Samsung phone appends to the file.
    var samsungUTCTime: ClockTime?
    var isStereoPair = false

    package var orientation: Orientation { containerOrientation ?? exif?.orientation ?? .up }

    package init(_ source: ByteSource, format: FileFormat) throws {
        switch format {
        case .jpeg: try readJPEG(source)
        case .heic, .heif, .avif: try readHEIF(source)
        case .png: try readPNG(source)
        case .gif: try readGIF(source)
        case .webp: try readWebP(source)
        case .bmp: try readBMP(source)
        case .jpegXL: readJPEGXL(source)
        case .jpeg2000: try readJPEG2000(source)
        case .psd: try readPhotoshop(source)
        case .cr3: try readCR3(source)
        case .raf: try readRAF(source)
        case .mrw: try readMRW(source)
        case .crw, .x3f: break
        default: try readTIFF(source, format: format)
        }
        if exif?.main[.make]?.text?.lowercased() == "samsung" { readSamsungTrailer(source) }
    }

    /// Samsung's trailer has a block with the milliseconds since 1970, as text.
    private mutating func readSamsungTrailer(_ source: ByteSource) {
        let label = Array("Image_UTC_Data".utf8)
        guard source.has("SEFT", at: source.count - 4),
            let tail = try? source.bytes(at: max(0, source.count - 4096), upTo: 4096),
            let start = tail.offset(of: label),
            let milliseconds = Int(String(metadata: tail[(start + label.count)...].prefix(13)))
        else { return }
        samsungUTCTime = ClockTime(secondsSince1970: Double(milliseconds) / 1000)
    }

    mutating func readJPEG(_ source: ByteSource) throws {
        let jpeg = try JPEGFile(source)
        guard !jpeg.size.isEmpty || jpeg.exif != nil else {
            throw FormatError("the JPEG is cut short or damaged before its picture starts")
        }
        size = jpeg.size
        exif = jpeg.exif
        isTruncated = jpeg.isTruncated
        xmp = jpeg.xmp.flatMap(XMP.init)
        iptc = IPTC(photoshopResources: jpeg.photoshopResources.flatMap(\.contents))
        containerDate = jpeg.pictureInfoDate
    }

    private mutating func readHEIF(_ source: ByteSource) throws {
        let file = try HEIFFile(source)
        size = file.primary.croppedSize
        exif = file.exif
        isTruncated = file.isTruncated
        isAnimated = file.hasSequence
        isStereoPair = file.isStereoPair
        containerOrientation = file.primary.transform
        xmp = file.xmp.flatMap(XMP.init)
    }

    private mutating func readBMP(_ source: ByteSource) throws {
        var header = try source.reader(at: 2, upTo: 24, order: .little)
        isTruncated = try header.u32() > source.count
        try header.skip(8)
        let isOldHeader = try header.u32() == 12
        size =
            isOldHeader
            ? PixelSize(width: try header.u16(), height: try header.u16())
            : PixelSize(width: try header.i32(), height: abs(try header.i32()))
    }

    private mutating func readJPEGXL(_ source: ByteSource) {
        let boxes = Box.list(in: source)
        exif = try? boxes["Exif"].map { try Exif($0.payload.slice(from: 4)) }
        xmp = boxes["xml "].flatMap { XMP($0.payload) }
        // The codestream has the orientation that counts, and decoders apply it.
        containerOrientation = .up
    }
}
