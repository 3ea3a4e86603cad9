import Foundation

/// The ICC profile that marks a file as Display P3. It is of version 4, and has only the tags that are required.
package enum DisplayP3Profile {
    package static let bytes: [UInt8] = {
        let headerLength = 128
        let entryLength = 12
        var table = UInt32(tags.count).bigEndianBytes
        var contents: [UInt8] = []
        for (name, body) in tags {
            let offset = headerLength + 4 + entryLength * tags.count + contents.count
            table += name.utf8 + UInt32(offset).bigEndianBytes + UInt32(body.count).bigEndianBytes
            contents += body + zeros(-body.count & 3)
        }
        return header(length: headerLength + table.count + contents.count) + table + contents
    }()

    /// The white of a profile's connection space, D50.
    private static let white = [0.96420, 1, 0.82491]

    /// The primaries are adapted from D65 to that white by Bradford's matrix, which `chad` states.
    private static let tags: KeyValuePairs<String, [UInt8]> = [
        "desc": text("Display P3"),
        "cprt": text("CC0"),
        "wtpt": numbers("XYZ ", white),
        "rXYZ": numbers("XYZ ", [0.51512, 0.24120, -0.00105]),
        "gXYZ": numbers("XYZ ", [0.29198, 0.69224, 0.04189]),
        "bXYZ": numbers("XYZ ", [0.15710, 0.06657, 0.78407]),
        "rTRC": curve, "gTRC": curve, "bTRC": curve,
        "chad": numbers("sf32", [1.04788, 0.02292, -0.05020, 0.02959, 0.99048, -0.01706, -0.00923, 0.01508, 0.75168]),
    ]

    /// The curve of sRGB, as the standard's third kind of formula.
    private static let curve: [UInt8] =
        "para".utf8 + zeros(4) + [0, 3, 0, 0] + fixed([2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045])

    private static func header(length: Int) -> [UInt8] {
        let version: [UInt8] = [4, 0x30, 0, 0]
        let date = [2026, 1, 1, 0, 0, 0].flatMap { UInt16($0).bigEndianBytes }
        var header = UInt32(length).bigEndianBytes + zeros(4) + version
        header += "mntrRGB XYZ ".utf8 + date + "acsp".utf8
        header += zeros(28) + fixed(white) + zeros(48)
        return header
    }

    /// A text with one translation, which follows the 28 bytes that describe it.
    private static func text(_ words: String) -> [UInt8] {
        let characters = words.utf16.flatMap(\.bigEndianBytes)
        var body = "mluc".utf8 + [UInt32(0), 1, 12].flatMap(\.bigEndianBytes)
        body += "enUS".utf8 + [UInt32(characters.count), 28].flatMap(\.bigEndianBytes)
        return body + characters
    }

    private static func numbers(_ type: String, _ values: [Double]) -> [UInt8] { type.utf8 + zeros(4) + fixed(values) }

    /// Numbers with 16 bits after the point.
    private static func fixed(_ values: [Double]) -> [UInt8] {
        values.flatMap { Int32(($0 * 65536).rounded()).bigEndianBytes }
    }

    private static func zeros(_ count: Int) -> [UInt8] { [UInt8](repeating: 0, count: count) }
}
