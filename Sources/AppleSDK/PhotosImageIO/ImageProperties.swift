import Foundation
import PhotosCore
import PhotosCoreGraphics
import PhotosFormats

/// The dictionary in which ImageIO describes a picture, and its EXIF form.
struct ImageProperties {
    typealias Values = [AnyHashable: Any]

    private(set) var values: Values = [:]

    init() {}

    /// `size` is as stored, before the orientation.
    init(size: PixelSize, orientation: Orientation, metadata: StillMetadata?) {
        values[kCGImagePropertyPixelWidth] = NSNumber(value: size.width)
        values[kCGImagePropertyPixelHeight] = NSNumber(value: size.height)
        values[kCGImagePropertyOrientation] = NSNumber(value: orientation.rawValue)
        self[kCGImagePropertyIPTCDictionary] = metadata.map(IPTCField.values) ?? [:]
        guard let exif = metadata?.exif else { return }
        self[kCGImagePropertyTIFFDictionary] = Self.read(MetadataField.tiff + MetadataField.tiffLayout, from: exif.main)
        self[kCGImagePropertyExifDictionary] = Self.read(MetadataField.exif, from: exif.exif)
        self[kCGImagePropertyGPSDictionary] = Self.read(MetadataField.gps, from: exif.gps)
        if exif.appleNote == nil, let note = exif.exif?[.makerNote] {
            self[kCGImagePropertyExifDictionary][kCGImagePropertyExifMakerNote] = Data(note.bytes)
        }
        for entry in exif.appleNote?.entries ?? [] {
            self[kCGImagePropertyMakerAppleDictionary][String(entry.tag.rawValue)] = MetadataField.untypedValue(
                of: entry)
        }
        self[kCGImagePropertyExifAuxDictionary] = [
            kCGImagePropertyExifAuxLensModel: kCGImagePropertyExifLensModel,
            kCGImagePropertyExifAuxLensInfo: kCGImagePropertyExifLensSpecification,
            kCGImagePropertyExifAuxSerialNumber: kCGImagePropertyExifBodySerialNumber,
            kCGImagePropertyExifAuxLensSerialNumber: kCGImagePropertyExifLensSerialNumber,
            kCGImagePropertyExifAuxOwnerName: kCGImagePropertyExifCameraOwnerName,
        ].compactMapValues { self[kCGImagePropertyExifDictionary][$0] }
        let tiff = self[kCGImagePropertyTIFFDictionary]
        let inches = 2.0
        if Double(anyNumber: tiff[kCGImagePropertyTIFFResolutionUnit]) == inches {
            values[kCGImagePropertyDPIWidth] = tiff[kCGImagePropertyTIFFXResolution]
            values[kCGImagePropertyDPIHeight] = tiff[kCGImagePropertyTIFFYResolution]
        }
    }

    /// Adds how the pixels of one of a file's pictures are stored, and how long it shows.
    mutating func add(_ details: StillDetails, page: Int, format: FileFormat) {
        let models: [StillDetails.ColorModel: String] = [
            .rgb: kCGImagePropertyColorModelRGB, .gray: kCGImagePropertyColorModelGray,
            .cmyk: kCGImagePropertyColorModelCMYK, .lab: kCGImagePropertyColorModelLab,
        ]
        let yes = NSNumber(value: true)
        values[kCGImagePropertyDepth] = NSNumber(value: details.depth)
        values[kCGImagePropertyColorModel] = models[details.colorModel]
        values[kCGImagePropertyProfileName] = details.profileName
        values[kCGImagePropertyHasAlpha] = details.hasAlpha ? yes : nil
        values[kCGImagePropertyIsIndexed] = details.isIndexed ? yes : nil
        if page == 0, [.heic, .heif, .avif].contains(format) { values[kCGImagePropertyPrimaryImage] = yes }
        if let resolution = details.resolution, values[kCGImagePropertyDPIWidth] == nil {
            values[kCGImagePropertyDPIWidth] = NSNumber(value: resolution.x)
            values[kCGImagePropertyDPIHeight] = NSNumber(value: resolution.y)
        }
        if format == .jpeg {
            let group: [String: NSNumber?] = [
                kCGImagePropertyJFIFXDensity: details.resolution.map { NSNumber(value: $0.x) },
                kCGImagePropertyJFIFYDensity: details.resolution.map { NSNumber(value: $0.y) },
                kCGImagePropertyJFIFDensityUnit: details.resolution.map { _ in NSNumber(value: 1) },
                kCGImagePropertyJFIFIsProgressive: details.isInterlaced ? yes : nil,
            ]
            self[kCGImagePropertyJFIFDictionary] = group.compactMapValues(\.self)
        } else if format == .png {
            let interlacing = NSNumber(value: details.isInterlaced ? 1 : 0)
            self[kCGImagePropertyPNGDictionary] = [kCGImagePropertyPNGInterlaceType: interlacing]
        } else if let delay = details.pages[page].delay {
            self[Self.animationGroup(of: format)] = [
                kCGImagePropertyGIFUnclampedDelayTime: NSNumber(value: delay),
                kCGImagePropertyGIFDelayTime: NSNumber(value: delay <= 0.01 ? 0.1 : delay),
            ]
        }
    }

    /// The group that has an animation's timing. The keys inside are spelled alike in both.
    static func animationGroup(of format: FileFormat) -> String {
        format == .gif ? kCGImagePropertyGIFDictionary : kCGImagePropertyWebPDictionary
    }

    /// How long a frame is to show, in seconds.
    var delay: Double? {
        let group = self[kCGImagePropertyWebPDictionary].merging(self[kCGImagePropertyGIFDictionary]) { $1 }
        return Double(anyNumber: group[kCGImagePropertyGIFUnclampedDelayTime] ?? group[kCGImagePropertyGIFDelayTime])
    }

    /// Lays `changes` over these, key by key inside each group. `kCFNull` removes a key or a whole group.
    mutating func merge(_ changes: Values?) {
        for (key, change) in changes ?? [:] {
            if let name = key as? String, let group = change as? Values {
                self[name] = self[name].merging(group) { $1 }.filter { !($0.value is NSNull) }
            } else {
                values[key] = change is NSNull ? nil : change
            }
        }
        let timing = changes?[kCGImagePropertyGIFDictionary] as? Values
        if let delay = timing?[kCGImagePropertyGIFDelayTime], timing?[kCGImagePropertyGIFUnclampedDelayTime] == nil {
            self[kCGImagePropertyGIFDictionary][kCGImagePropertyGIFUnclampedDelayTime] = delay
        }
        if let width = changes?[kCGImagePropertyDPIWidth], let height = changes?[kCGImagePropertyDPIHeight] {
            let resolution: Values = [
                kCGImagePropertyTIFFXResolution: width, kCGImagePropertyTIFFYResolution: height,
                kCGImagePropertyTIFFResolutionUnit: 2,
            ]
            // A whole set of properties that was read from a file has both, and its TIFF group then counts.
            self[kCGImagePropertyTIFFDictionary].merge(resolution) { old, new in
                changes?[kCGImagePropertyTIFFDictionary] == nil ? new : old
            }
        }
        // The orientation stands both at the top level and in the TIFF group. The former counts, unless only the latter
        // was given.
        let tiff = changes?[kCGImagePropertyTIFFDictionary] as? Values
        if changes?[kCGImagePropertyOrientation] == nil, let inner = tiff?[kCGImagePropertyTIFFOrientation] {
            values[kCGImagePropertyOrientation] = inner
        }
    }

    /// An EXIF block for pixels of `size`. Nil when there is nothing to say.
    func exifBlock(for size: PixelSize, isWide: Bool) -> [UInt8]? {
        var writer = TIFFWriter()
        return mainDirectory(for: size, isWide: isWide, addingOthersTo: &writer).map { writer.finish(with: $0) }
    }

    /// The entries of the main directory, which point to the directories that this adds. Nil when there are none.
    func mainDirectory(for size: PixelSize, isWide: Bool = false, addingOthersTo writer: inout TIFFWriter)
        -> [TIFFTag: TIFFValue]?
    {
        var tiff = self[kCGImagePropertyTIFFDictionary]
        let orientation = values[kCGImagePropertyOrientation]
        tiff[kCGImagePropertyTIFFOrientation] = (orientation as? CGImagePropertyOrientation)?.rawValue ?? orientation
        var main = Self.entries(MetadataField.tiff, from: tiff)
        var exif = Self.entries(MetadataField.exif, from: self[kCGImagePropertyExifDictionary])
        let gps = Self.entries(MetadataField.gps, from: self[kCGImagePropertyGPSDictionary])
        exif[.makerNote] = appleNote
        guard !(main.isEmpty && exif.isEmpty && gps.isEmpty) else { return nil }

        // EXIF can name only sRGB. Its other value sends a reader to the profile.
        let pixels: Values = [
            kCGImagePropertyExifColorSpace: isWide ? 0xFFFF : 1, kCGImagePropertyExifPixelXDimension: size.width,
            kCGImagePropertyExifPixelYDimension: size.height,
        ]
        exif.merge(Self.entries(MetadataField.exif, from: pixels)) { $1 }
        main[.exifDirectory] = TIFFValue(long: writer.addDirectory(exif))
        if !gps.isEmpty { main[.gpsDirectory] = TIFFValue(long: writer.addDirectory(gps)) }
        return main
    }

    subscript(group: String) -> Values {
        get { values[group] as? Values ?? [:] }
        set { values[group] = newValue.isEmpty ? nil : newValue }
    }

    private var appleNote: TIFFValue? {
        var entries: [TIFFTag: TIFFValue] = [:]
        for (key, value) in self[kCGImagePropertyMakerAppleDictionary] {
            guard let tag = UInt16(key.description) else { continue }
            entries[TIFFTag(rawValue: Int(tag))] = MetadataField.encodedUntyped(value)
        }
        guard !entries.isEmpty else { return nil }
        var writer = TIFFWriter(header: Array("Apple iOS\0\0\u{1}MM".utf8))
        writer.addDirectory(entries)
        return TIFFValue(bytes: writer.bytes)
    }

    private static func read(_ fields: [MetadataField], from directory: TIFFDirectory?) -> Values {
        fields.reduce(into: [:]) { values, field in values[field.key] = directory?[field.tag].flatMap(field.value) }
    }

    private static func entries(_ fields: [MetadataField], from values: Values) -> [TIFFTag: TIFFValue] {
        fields.reduce(into: [:]) { entries, field in entries[field.tag] = values[field.key].flatMap(field.encoded) }
    }
}
