import Foundation
import PhotosTestSupport

/// One HEVC picture, as a HEIC holds it.
struct CodedPicture {
    let configuration: [UInt8]
    var data: [UInt8]
}

extension CodedPicture {
    /// Encodes one frame of an FFmpeg source with x265.
    init(_ source: String, format: String = "yuv420p", preset: String = "medium", _ parameters: String) throws {
        let options = ["-frames:v", "1", "-pix_fmt", format, "-c:v", "libx265", "-preset", preset, "-tag:v", "hvc1"]
        let files = try CameraFiles()
        try files.encode(
            "tile.mp4", from: source, options + ["-x265-params", "log-level=none:info=0:pools=1:\(parameters)"])
        let movie = Data(try files.bytes("tile.mp4"))
        func payload(_ type: String) -> [UInt8] {
            let start = movie.range(of: Data(type.utf8))!.upperBound
            return Array(movie[start...].prefix(movie[start - 8..<start - 4].reduce(0) { $0 << 8 | Int($1) } - 8))
        }
        self.init(configuration: payload("hvcC"), data: payload("mdat"))
    }

    /// What FFmpeg decodes with its loop filters off: the rows of luma, Cb and Cr.
    func unfilteredSamples() throws -> [UInt8] {
        var stream: [UInt8] = []
        func take(_ count: Int, from bytes: inout ArraySlice<UInt8>) -> Int {
            (0..<count).reduce(0) { value, _ in value << 8 | Int(bytes.removeFirst()) }
        }
        func copyUnit(lengthBytes: Int, from bytes: inout ArraySlice<UInt8>) {
            let length = take(lengthBytes, from: &bytes)
            stream += [0, 0, 0, 1] + bytes.prefix(length)
            bytes.removeFirst(length)
        }
        var sets = configuration[22...]
        var units = data[...]
        for _ in 0..<take(1, from: &sets) {
            for _ in 0..<take(3, from: &sets) & 0xFFFF { copyUnit(lengthBytes: 2, from: &sets) }
        }
        while !units.isEmpty { copyUnit(lengthBytes: 4, from: &units) }
        let scratch = try Scratch()
        let input = ["-skip_loop_filter", "all", "-f", "hevc", "-i", try scratch.write("picture", stream).path]
        return Array(try Tool.run("ffmpeg", ["-v", "error"] + input + ["-f", "rawvideo", "-"]).output)
    }
}
