import Foundation
import PhotosCore

/// Makes small files like those of cameras and phones in a scratch folder, with ffmpeg and exiftool.
package struct CameraFiles: Sendable {
    package let scratch: Scratch

    private static let made = Locked<[[String]: Data]>([:])

    package init() throws { scratch = try Scratch() }

    package func url(_ name: String) -> URL { scratch.url(name) }

    package func bytes(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: url(name))) }

    /// Runs ffmpeg on a test pattern, once for each set of arguments. The name's extension picks the format.
    @discardableResult
    package func encode(_ name: String, from source: String, _ arguments: [String] = []) throws -> URL {
        let key = [url(name).pathExtension.lowercased(), source] + arguments
        if let known = Self.made.current[key] { return try scratch.write(name, known) }
        try FileSystem().makeFolder((scratch.path / name).parent)
        try Tool.run("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", source] + arguments + [url(name).path])
        let data = try Data(contentsOf: url(name))
        Self.made.withLock { $0[key] = data }
        return url(name)
    }

    /// A short 10-bit movie of one colour in BT.2020. `curve` is FFmpeg's name for PQ or HLG, and `levels` are red,
    /// green and blue on that curve, in hexadecimal.
    package func hdrMovie(_ name: String, levels: String, curve: String) throws -> URL {
        let filters = [
            "color=0x\(levels):s=64x48:d=0.2", "format=rgb24", "scale=out_color_matrix=bt2020", "format=yuv420p10le",
            "setparams=color_primaries=bt2020:color_trc=\(curve):colorspace=bt2020nc",
        ]
        let tags = ["-color_trc", curve, "-color_primaries", "bt2020", "-colorspace", "bt2020nc"]
        return try encode(name, from: filters.joined(separator: ","), ["-c:v", "libx265"] + tags)
    }

    /// A 64x48 picture. `tags` are exiftool's assignments, with numbers in place of its names for them.
    @discardableResult
    package func picture(_ name: String, _ tags: [String] = []) throws -> URL {
        try encode(name, from: "testsrc=s=64x48", ["-frames:v", "1"])
        return try tag(name, tags)
    }

    /// A JPEG whose bytes differ from those of any other name, with the given EXIF.
    @discardableResult
    package func jpeg(_ name: String, taken: String? = nil, identifier: String? = nil, model: String? = nil) throws
        -> URL
    {
        try picture("\(name).base.jpg")
        let base = try bytes("\(name).base.jpg")
        try FileSystem().remove(scratch.path / "\(name).base.jpg")
        let note = identifier.map { TIFFBuilder.appleNote([0x11: .text($0)]) }
        let exif = TIFFBuilder.file(
            main: [0x110: model.map { .text($0) }, 0x131: .text(name)].compactMapValues(\.self),
            exif: [0x9003: taken.map { .text($0) }, 0x927C: note.map { .bytes($0) }].compactMapValues(\.self))
        return try scratch.write(name, Self.jpeg(base, adding: 0xE1, Array("Exif\0\0".utf8) + exif))
    }

    package static func jpeg(_ base: [UInt8], adding marker: UInt8, _ payload: [UInt8]) -> [UInt8] {
        base.prefix(2) + [0xFF, marker] + .big(payload.count + 2, 2) + payload + base.dropFirst(2)
    }

    /// A 64x48 movie. `keys` are QuickTime keys without `com.apple.quicktime.`.
    @discardableResult
    package func movie(
        _ name: String, seconds: Double = 1, rate: Int = 10, keys: [String: String] = [:], _ arguments: [String] = []
    ) throws -> URL {
        let metadata = keys.sorted { $0.key < $1.key }.flatMap { ["-metadata", "com.apple.quicktime.\($0)=\($1)"] }
        let flags = keys.isEmpty ? [] : ["-movflags", "use_metadata_tags"]
        return try encode(
            name, from: "testsrc=s=64x48:r=\(rate):d=\(seconds)",
            ["-pix_fmt", "yuv420p"] + flags + metadata + arguments)
    }

    /// A 64x48 DNG of an even grey.
    @discardableResult
    package func raw(_ name: String, taken: String? = nil, model: String = "Model One") throws -> URL {
        let pixels = [UInt8](repeating: 0x40, count: 64 * 48 * 2)
        let main: TIFFBuilder.Fields = [
            0xFE: .longs([0]), 0x100: .longs([64]), 0x101: .longs([48]), 0x102: .shorts([16]), 0x103: .shorts([1]),
            0x106: .shorts([32803]), 0x10F: .text("Maker"), 0x110: .text(model), 0x111: .longs([8]),
            0x115: .shorts([1]),
            0x116: .longs([48]), 0x117: .longs([pixels.count]), 0x131: .text(name), 0x828D: .shorts([2, 2]),
            0x828E: .bytes([0, 1, 1, 2]), 0xC612: .bytes([1, 4, 0, 0]),
        ]
        return try scratch.write(
            name, TIFFBuilder.file(main: main, exif: taken.map { [0x9003: .text($0)] } ?? [:], pixels: pixels))
    }

    @discardableResult
    package func tag(_ name: String, _ tags: [String]) throws -> URL {
        if !tags.isEmpty {
            try Tool.run("exiftool", ["-q", "-m", "-n", "-overwrite_original"] + tags + [url(name).path])
        }
        return url(name)
    }
}

/// Writes big-endian TIFF structures, including those that no tool will.
package enum TIFFBuilder {
    package enum Value {
        case text(String)
        case bytes([UInt8])
        case shorts([Int])
        case longs([Int])
        /// Numerators and denominators in turn.
        case fractions([Int])

        fileprivate var encoded: (type: Int, count: Int, bytes: [UInt8]) {
            switch self {
            case .text(let text): (2, text.utf8.count + 1, text.utf8 + [0])
            case .bytes(let bytes): (7, bytes.count, bytes)
            case .shorts(let values): (3, values.count, values.flatMap { [UInt8].big($0, 2) })
            case .longs(let values): (4, values.count, values.flatMap { [UInt8].big($0, 4) })
            case .fractions(let values): (5, values.count / 2, values.flatMap { [UInt8].big($0, 4) })
            }
        }
    }

    package typealias Fields = [Int: Value]

    /// `pixels` start at offset 8.
    package static func file(main: Fields, exif: Fields = [:], gps: Fields = [:], pixels: [UInt8] = []) -> [UInt8] {
        var body = pixels
        var main = main
        for (tag, fields) in [(0x8769, exif), (0x8825, gps)] where !fields.isEmpty {
            main[tag] = .longs([8 + body.count])
            body += directory(fields, at: 8 + body.count)
        }
        return Array("MM\0*".utf8) + .big(8 + body.count, 4) + body + directory(main, at: 8 + body.count)
    }

    package static func appleNote(_ fields: Fields) -> [UInt8] {
        Array("Apple iOS\0\0\u{1}MM".utf8) + directory(fields, at: 14)
    }

    /// A directory and its values, for a place `offset` bytes after the point from which offsets count.
    package static func directory(_ fields: Fields, at offset: Int) -> [UInt8] {
        var table = [UInt8].big(fields.count, 2)
        var values = [UInt8]()
        for (tag, value) in fields.sorted(by: { $0.key < $1.key }) {
            let (type, count, bytes) = value.encoded
            table += .big(tag, 2) + .big(type, 2) + .big(count, 4)
            table +=
                bytes.count <= 4
                ? (bytes + [0, 0, 0, 0]).prefix(4) : [UInt8].big(offset + 6 + 12 * fields.count + values.count, 4)[...]
            if bytes.count > 4 { values += bytes + repeatElement(0, count: bytes.count & 1) }
        }
        return table + [0, 0, 0, 0] + values
    }
}

extension [UInt8] {
    /// A big-endian number of `width` bytes.
    package static func big(_ value: Int, _ width: Int) -> [UInt8] {
        (0..<width).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }
}
