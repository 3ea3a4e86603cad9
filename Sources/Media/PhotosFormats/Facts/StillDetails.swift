import PhotosCore

/// How a still stores its pixels, and the pictures that it holds. An import needs none of this, so it is read apart.
package struct StillDetails: Sendable {
    package enum ColorModel: Sendable {
        case rgb, gray, cmyk, lab
    }

    /// One frame of an animation, or one page.
    package struct Page: Sendable {
        /// As stored. Nil where it is the size of the whole file's picture.
        package var size: PixelSize?
        package var orientation: Orientation?
        /// How long a frame shows, in seconds.
        package var delay: Double?
    }

    /// Bits for each component.
    package private(set) var depth = 8
    package private(set) var colorModel = ColorModel.rgb
    package private(set) var hasAlpha = false
    package private(set) var isIndexed = false
    /// A progressive JPEG or an interlaced PNG.
    package private(set) var isInterlaced = false
    /// The description in the ICC profile, or the name of the colour space that the file states in another way.
    package private(set) var profileName: String?
    /// Never empty.
    package private(set) var pages = [Page()]
    /// How often an animation plays, where 0 is for ever.
    package private(set) var loopCount: Int?
    /// Dots in an inch, from the container itself and not from its EXIF.
    package private(set) var resolution: (x: Double, y: Double)?

    private static let mostPages = 100_000
    private static let sRGBName = "sRGB IEC61966-2.1"
    /// The keys are the codes of ITU-T H.273.
    private static let namesByPrimaries = [1: sRGBName, 9: "Rec. ITU-R BT.2020-1", 12: "Display P3"]

    /// Damage loses only what comes after it.
    package init(_ source: ByteSource, format: FileFormat) {
        switch format {
        case .jpeg: try? readJPEG(source)
        case .png: try? readPNG(source)
        case .gif: try? readGIF(source)
        case .webp: try? readWebP(source)
        case .tiff: try? readTIFF(source)
        case .heic, .heif, .avif: try? readHEIF(source)
        default: if format.isRAW { depth = 16 }
        }
        if pages.isEmpty { pages = [Page()] }
    }

    private mutating func readJPEG(_ source: ByteSource) throws {
        let file = try JPEGFile(source)
        depth = file.samples.depth
        colorModel = file.samples.components == 1 ? .gray : file.samples.components == 4 ? .cmyk : .rgb
        isInterlaced = file.isProgressive
        let statesSRGB = file.exif?[TIFFTag(rawValue: 0xA001)]?.integer == 1
        let stated = file.isAdobeRGB ? "Adobe RGB (1998)" : statesSRGB ? Self.sRGBName : nil
        profileName = file.iccProfile.flatMap(Self.description) ?? stated
        guard source.has("JFIF\0", at: 6) else { return }
        var density = try source.reader(at: 13, upTo: 5)
        guard let perInch = [1: 1, 2: 2.54][try density.u8()] else { return }
        resolution = (Double(try density.u16()) * perInch, Double(try density.u16()) * perInch)
    }

    /// Reads the chunks that come before the pixels.
    private mutating func readPNG(_ source: ByteSource) throws {
        var offset = 8
        for _ in 0..<Self.mostPages {
            var header = try source.reader(at: offset, upTo: 8)
            let length = try header.u32()
            let type = try header.code()
            if type == "IDAT" { return }
            var chunk = try source.reader(at: offset + 8, upTo: min(length, type == "iCCP" ? 4 << 20 : 16))
            try readPNGChunk(type, &chunk)
            offset += length + 12
        }
    }

    private mutating func readPNGChunk(_ type: FourCC, _ chunk: inout ByteReader) throws {
        switch type {
        case "IHDR":
            try chunk.skip(8)
            depth = try chunk.u8()
            let colorType = try chunk.u8()
            colorModel = colorType & 2 == 0 ? .gray : .rgb
            isIndexed = colorType == 3
            hasAlpha = colorType & 4 != 0
            try chunk.skip(2)
            isInterlaced = try chunk.u8() == 1
        case "tRNS": hasAlpha = true
        case "sRGB": profileName = Self.sRGBName
        case "cICP": profileName = Self.namesByPrimaries[try chunk.u8()] ?? profileName
        case "iCCP":
            _ = chunk.terminatedText()
            try chunk.skip(1)
            profileName = (try? chunk.rest().inflated()).flatMap(Self.description)
        case "pHYs":
            let perMetre = (x: Double(try chunk.u32()), y: Double(try chunk.u32()))
            let metresInInch = 0.0254
            guard try chunk.u8() == 1 else { return }
            resolution = ((perMetre.x * metresInInch).rounded(), (perMetre.y * metresInInch).rounded())
        default: break
        }
    }

    private mutating func readGIF(_ source: ByteSource) throws {
        var flags = try source.reader(at: 10, upTo: 1)
        var blocks = GIFBlocks(source: source, offset: 13 + GIFBlocks.paletteSize(flags: try flags.u8()))
        isIndexed = true
        pages = []
        loopCount = 1
        var delay = 0.0
        while pages.count < Self.mostPages, let block = try blocks.next() {
            if block.has(",") {
                pages.append(Page(delay: delay))
                delay = 0
            } else if block.has("!\u{F9}") {
                var control = try block.reader(at: 3, upTo: 3, order: .little)
                if try control.u8() & 1 == 1 { hasAlpha = true }
                delay = Double(try control.u16()) / 100
            } else if block.has("!\u{FF}\u{0B}NETSCAPE2.0") {
                // The file counts the repeats, and not the first showing.
                var repeats = try block.reader(at: 16, upTo: 2, order: .little)
                let count = try repeats.u16()
                loopCount = count == 0 ? 0 : count + 1
            }
        }
    }

    private mutating func readWebP(_ source: ByteSource) throws {
        let chunks = try RIFF.top(of: source).chunks
        hasAlpha = try chunks["VP8X"].map { try $0.payload.bytes(at: 0, count: 1)[0] & 0x10 != 0 } ?? false
        if let lossless = chunks["VP8L"] { hasAlpha = try lossless.payload.bytes(at: 4, count: 1)[0] & 0x10 != 0 }
        profileName = chunks["ICCP"].flatMap { Self.description(ofProfile: $0.payload.contents) }
        guard var animation = try chunks["ANIM"]?.payload.reader(at: 4, upTo: 2, order: .little) else { return }
        loopCount = try animation.u16()
        pages = try chunks.all("ANMF").map { frame in
            var duration = try frame.payload.reader(at: 12, upTo: 3, order: .little)
            return Page(delay: Double(try duration.unsigned(3)) / 1000)
        }
    }

    private mutating func readTIFF(_ source: ByteSource) throws {
        let file = try TIFFFile(source)
        var directory = try file.firstDirectory()
        depth = directory[.bitsPerSample]?.integer ?? 1
        let interpretation = directory[.photometricInterpretation]?.integer ?? 2
        colorModel = [0: .gray, 1: .gray, 5: .cmyk, 8: .lab][interpretation] ?? .rgb
        isIndexed = interpretation == 3
        hasAlpha = directory[.extraSamples]?.integer ?? 0 != 0
        profileName = directory[TIFFTag(rawValue: 0x8773)].flatMap { Self.description(ofProfile: $0.data.contents) }
        var seen: Set = [0]
        while pages.count < Self.mostPages, seen.insert(directory.nextOffset).inserted {
            directory = try file.directory(at: directory.nextOffset)
            let size = PixelSize(directory[.imageWidth]?.integer ?? 0, directory[.imageHeight]?.integer ?? 0)
            pages.append(
                Page(size: size, orientation: directory[.orientation]?.integer.flatMap(Orientation.init) ?? .up))
        }
    }

    private mutating func readHEIF(_ source: ByteSource) throws {
        let file = try HEIFFile(source)
        hasAlpha = file.alpha(of: file.primary) != nil
        pages += file.pictures.dropFirst().map { Page(size: $0.croppedSize, orientation: file.orientation(of: $0)) }
        let color = file.color(of: file.primary)
        profileName =
            color.iccProfile.flatMap(Self.description) ?? color.codes.flatMap { Self.namesByPrimaries[$0.primaries] }

        let coded = file.primary.decoderConfiguration == nil ? file.inputs(of: file.primary).first : file.primary
        guard let configuration = coded?.decoderConfiguration else { return }
        if coded?.type == "hvc1", configuration.count > 17 {
            depth = 8 + Int(configuration[17] & 7)
        } else if coded?.type == "av01", configuration.count > 2, configuration[2] & 0x40 != 0 {
            depth = configuration[2] & 0x20 == 0 ? 10 : 12
        }
    }

    /// The text of an ICC profile's `desc` tag, in the form of either version 2 or version 4.
    private static func description(ofProfile bytes: [UInt8]) -> String? {
        let profile = ByteSource(bytes)
        guard var table = try? profile.reader(at: 132, upTo: 12 * 100) else { return nil }
        while let signature = try? table.code(), let offset = try? table.u32(), let length = try? table.u32() {
            guard signature == "desc", let tag = try? profile.slice(at: offset, count: length) else { continue }
            guard tag.has("mluc") else {
                return (try? tag.bytes(at: 12, upTo: 256)).map(String.init(metadata:))?.trimmed
            }
            guard var record = try? tag.reader(at: 20, upTo: 8), let size = try? record.u32(),
                let start = try? record.u32(), let text = try? tag.bytes(at: start, upTo: min(size, 512))
            else { return nil }
            return String(utf16: text, order: .big).trimmed
        }
        return nil
    }
}

extension StillMetadata {
    /// The texts of each IPTC data set, by its number.
    package var iptcDataSets: [Int: [String]] { iptc?.dataSets ?? [:] }
}
