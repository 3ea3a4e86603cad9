import Foundation
import PhotosCore

// A gain map is a second JPEG after the first, which an index in the first names. It is described twice: as ISO 21496-1
// asks, for Apple's and newer readers, and in the XMP of Google's Ultra HDR, for older ones.
extension GainMap {
    private static let quality = 90
    private static let isoLabel = "urn:iso:std:iso:ts:21496:-1\0"
    /// The oldest version that can read the metadata, and the version of its writer.
    private static let isoVersions: [UInt8] = [0, 0, 0, 0]
    private static let namespace = #"xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0""#

    /// Returns a JPEG that we wrote, with this map added. Any other metadata must be in it already.
    package func attached(toJPEG picture: Data) throws(ImagingError) -> Data {
        var map = JPEGSegments(try levels.converted(to: .standard).plainJPEG(quality: Self.quality, isGrey: isGrey))
        try map.addXMP(curveDescription)
        try map.add(.app2, label: Self.isoLabel, Self.isoVersions + isoMetadata)
        let mapFile = map.file

        var main = JPEGSegments(picture)
        try main.addXMP(Self.directory(mapLength: mapFile.count))
        try main.add(.app2, label: Self.isoLabel, Self.isoVersions)
        let indexLabel = "MPF\0"
        let indexStart = main.headLength + JPEGSegments.markerLength + indexLabel.utf8.count
        let mainLength = indexStart + Self.index(mainLength: 0, mapLength: 0, mapOffset: 0).count + main.rest.count
        let index = Self.index(mainLength: mainLength, mapLength: mapFile.count, mapOffset: mainLength - indexStart)
        try main.add(.app2, label: indexLabel, index)
        return main.file + mapFile
    }

    /// The channels that need numbers of their own: one if all are alike.
    private var distinctChannels: Range<Int> {
        let fields = [curve.minimum, curve.maximum, curve.gamma, curve.baseOffset, curve.fullOffset]
        return fields.allSatisfy { $0.min() == $0.max() } ? 0..<1 : 0..<3
    }

    private var isoMetadata: [UInt8] {
        let hasThreeChannels: UInt8 = distinctChannels.count == 3 ? 0x80 : 0
        let usesBaseColorSpace: UInt8 = 0x40
        let perChannel = distinctChannels.flatMap { channel in
            [curve.minimum, curve.maximum, curve.gamma, curve.baseOffset, curve.fullOffset].map { $0[channel] }
        }
        let denominator: Int32 = 1_000_000
        let fractions = ([curve.baseHeadroom, curve.fullHeadroom] + perChannel).flatMap { value in
            Int32((Double(value) * Double(denominator)).rounded()).bigEndianBytes + denominator.bigEndianBytes
        }
        return [hasThreeChannels | usesBaseColorSpace] + fractions
    }

    private var curveDescription: String {
        func text(_ value: Float) -> String { String(format: "%.6f", value) }
        var attributes = """
            hdrgm:HDRCapacityMin="\(text(curve.baseHeadroom))" hdrgm:HDRCapacityMax="\(text(curve.fullHeadroom))"
            """
        var elements = ""
        let fields: KeyValuePairs = [
            "GainMapMin": curve.minimum, "GainMapMax": curve.maximum, "Gamma": curve.gamma,
            "OffsetSDR": curve.baseOffset, "OffsetHDR": curve.fullOffset,
        ]
        for (name, values) in fields {
            if distinctChannels.count == 1 {
                attributes += " hdrgm:\(name)=\"\(text(values.x))\""
            } else {
                let items = distinctChannels.map { "<rdf:li>\(text(values[$0]))</rdf:li>" }.joined()
                elements += "<hdrgm:\(name)><rdf:Seq>\(items)</rdf:Seq></hdrgm:\(name)>"
            }
        }
        return "<rdf:Description rdf:about=\"\" \(Self.namespace) \(attributes)>\(elements)</rdf:Description>"
    }

    private static func directory(mapLength: Int) -> String {
        """
        <rdf:Description rdf:about="" \(namespace) xmlns:Container="http://ns.google.com/photos/1.0/container/" \
        xmlns:Item="http://ns.google.com/photos/1.0/container/item/"><Container:Directory><rdf:Seq>\
        <rdf:li rdf:parseType="Resource"><Container:Item Item:Semantic="Primary" Item:Mime="image/jpeg"/></rdf:li>\
        <rdf:li rdf:parseType="Resource"><Container:Item Item:Semantic="GainMap" Item:Mime="image/jpeg" \
        Item:Length="\(mapLength)"/></rdf:li></rdf:Seq></Container:Directory></rdf:Description>
        """
    }

    /// The index of a multi-picture file, which has the form of a TIFF directory. Offsets count from its start.
    private static func index(mainLength: Int, mapLength: Int, mapOffset: Int) -> [UInt8] {
        func words(_ values: Int...) -> [UInt8] { values.flatMap { UInt32(truncatingIfNeeded: $0).bigEndianBytes } }
        let mainPictureKind = 0x03_0000
        let entries = words(mainPictureKind, mainLength, 0, 0) + words(0, mapLength, mapOffset, 0)
        let entriesOffset = 50
        // Each tag is its number and type in one word, then its count and its value.
        let versionTag = words(0xB000_0007, 4) + "0100".utf8
        let countTag = words(0xB001_0004, 1, 2)
        let entriesTag = words(0xB002_0007, entries.count, entriesOffset)
        let header: [UInt8] = "MM\0*".utf8 + words(8) + [0, 3]
        return [header, versionTag, countTag, entriesTag, words(0), entries].flatMap(\.self)
    }
}
