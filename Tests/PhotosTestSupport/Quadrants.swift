import Foundation
import PhotosCore

/// A picture of four plain colours, from which a test can tell any crop, turn or mirroring.
package enum Quadrants {
    /// Top left, top right, bottom left, bottom right, as ``name(of:)`` spells them.
    package static let upright = "RGBY"

    /// Writes the picture in the format of the name's extension. `shade` makes the bytes distinct.
    @discardableResult
    package static func write(
        _ name: String, in scratch: Scratch, width: Int, height: Int, orientation: Orientation = .up, shade: UInt8 = 0
    ) throws -> URL {
        func half(_ left: [UInt8], _ right: [UInt8], rows: Int) -> Data {
            let row =
                Data(repeatElement(left, count: width / 2).joined())
                + Data(repeatElement(right, count: width - width / 2).joined())
            return (0..<rows).reduce(into: Data()) { block, _ in block += row }
        }
        let source = scratch.url(UUID().uuidString + ".ppm")
        defer { try? FileManager.default.removeItem(at: source) }
        let top = half([255, shade, shade], [shade, 255, shade], rows: height / 2)
        let bottom = half([shade, shade, 255], [255, 255, shade], rows: height - height / 2)
        try (Data("P6 \(width) \(height) 255\n".utf8) + top + bottom).write(to: source)
        let url = scratch.url(name)
        try Tool.run("vips", ["copy", source.path, url.path])
        if orientation != .up { try tag(url, ["-Orientation#=\(orientation.rawValue)"]) }
        return url
    }

    /// Makes a second of H.264 from the picture, shown turned by `degrees` clockwise.
    @discardableResult
    package static func writeVideo(_ name: String, in scratch: Scratch, degrees: Int = 0, options: [String] = []) throws
        -> URL
    {
        let still = try write(UUID().uuidString + ".png", in: scratch, width: 320, height: 240)
        let url = scratch.url(name)
        defer { try? FileManager.default.removeItem(at: still) }
        let input = ["-v", "error", "-loop", "1", "-r", "10", "-i", still.path, "-f", "lavfi", "-i", "sine", "-t", "1"]
        try Tool.run("ffmpeg", input + ["-pix_fmt", "yuv420p", "-preset", "ultrafast"] + options + [url.path])
        if degrees != 0 { try tag(url, ["-Rotation=\(degrees)"]) }
        return url
    }

    package static func tag(_ url: URL, _ assignments: [String]) throws {
        try Tool.run("exiftool", ["-overwrite_original"] + assignments + [url.path])
    }

    /// A letter for the middle of each quarter of some RGBA rows.
    package static func read(_ bytes: Data, width: Int, height: Int) -> String {
        [(1, 1), (3, 1), (1, 3), (3, 3)].map { across, down in
            name(of: bytes.dropFirst((height * down / 4 * width + width * across / 4) * 4).prefix(4))
        }.joined()
    }

    /// Red, green, blue, yellow, white or black (K), and `-` for a transparent pixel.
    package static func name(of pixel: Data) -> String {
        let names = ["1001": "R", "0101": "G", "0011": "B", "1101": "Y", "1111": "W", "0001": "K"]
        return pixel.last == 0 ? "-" : names[pixel.map { $0 > 200 ? "1" : $0 < 60 ? "0" : "?" }.joined()] ?? "?"
    }
}
