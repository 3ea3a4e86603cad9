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
    init(size: PixelSize, orientation: Orientation, exif: Exif?) {
        values[kCGImagePropertyPixelWidth] = NSNumber(value: size.width)
        values[kCGImagePropertyPixelHeight] = NSNumber(value: size.height)
        values[kCGImagePropertyOrientation] = NSNumber(value: orientation.rawValue)
        guard let exif else { return }
        self[kCGImagePropertyTIFFDictionary] = Self.read(MetadataField.tiff, from: exif.main)
        self[kCGImagePropertyExifDictionary] = Self.read(MetadataField.exif, from: exif.exif)
        self[kCGImagePropertyGPSDictionary] = Self.read(MetadataField.gps, from: exif.gps)
        for entry in exif.appleNote?.entries ?? [] {
            self[kCGImagePropertyMakerAppleDictionary][String(entry.tag.rawValue)] = MetadataField.untypedValue(
                of: entry)
        }
        let tiff = self[kCGImagePropertyTIFFDictionary]
        let inches = 2.0
        if Double(anyNumber: tiff[kCGImagePropertyTIFFResolutionUnit]) == inches {
            values[kCGImagePropertyDPIWidth] = tiff[kCGImagePropertyTIFFXResolution]
            values[kCGImagePropertyDPIHeight] = tiff[kCGImagePropertyTIFFYResolution]
        }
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
        // The orientation stands both at the top level and in the TIFF group. The former counts, unless only the latter
        // was given.
        let tiff = changes?[kCGImagePropertyTIFFDictionary] as? Values
        if changes?[kCGImagePropertyOrientation] == nil, let inner = tiff?[kCGImagePropertyTIFFOrientation] {
            values[kCGImagePropertyOrientation] = inner
        }
    }

    /// An EXIF block for sRGB pixels of `size`. Nil when there is nothing to say.
    func exifBlock(for size: PixelSize) -> [UInt8]? {
        var tiff = self[kCGImagePropertyTIFFDictionary]
        let orientation = values[kCGImagePropertyOrientation]
        tiff[kCGImagePropertyTIFFOrientation] = (orientation as? CGImagePropertyOrientation)?.rawValue ?? orientation
        var main = Self.entries(MetadataField.tiff, from: tiff)
        var exif = Self.entries(MetadataField.exif, from: self[kCGImagePropertyExifDictionary])
        let gps = Self.entries(MetadataField.gps, from: self[kCGImagePropertyGPSDictionary])
        exif[.makerNote] = appleNote
        guard !(main.isEmpty && exif.isEmpty && gps.isEmpty) else { return nil }

        let pixels: Values = [
            kCGImagePropertyExifColorSpace: 1, kCGImagePropertyExifPixelXDimension: size.width,
            kCGImagePropertyExifPixelYDimension: size.height,
        ]
        exif.merge(Self.entries(MetadataField.exif, from: pixels)) { $1 }
        var writer = TIFFWriter()
        main[.exifDirectory] = TIFFValue(long: writer.addDirectory(exif))
        if !gps.isEmpty { main[.gpsDirectory] = TIFFValue(long: writer.addDirectory(gps)) }
        return writer.finish(with: main)
    }

    private subscript(group: String) -> Values {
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
