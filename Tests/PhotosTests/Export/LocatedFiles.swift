import Foundation
import PhotosCore
import PhotosTestSupport

/// Makes files that say where they were taken, in each of the ways that cameras and programs do.
struct LocatedFiles {
    let files: CameraFiles

    static let exif = ["-GPSLatitude=47.5612", "-GPSLatitudeRef=N", "-GPSLongitude=52.7134", "-GPSLongitudeRef=W"]
        .map { "-EXIF:" + $0.dropFirst() }
    static let xmp = [
        "-XMP:GPSLatitude=47.5612", "-XMP:GPSLongitude=-52.7134", "-XMP:City=Quidi Vidi",
        "-XMP:LocationShownSublocation=Quidi Vidi", "-XMP:Title=Kept",
    ]
    static let position = "+47.5612-052.7134/"

    /// What exiftool finds of a place, also in embedded files and timed tracks. Any text that is left counts too.
    static func places(in url: URL) throws -> [String] {
        let tags = ["-*GPS*", "-*Location*", "-City", "-Text"]
        let found = try Tool.run("exiftool", ["-q", "-m", "-a", "-ee3", "-s", "-n"] + tags + [url.path]).text
        let bytes = try Data(contentsOf: url)
        let texts = ["Quidi Vidi", "47.5612", "47,33."].filter { bytes.firstRange(of: Data($0.utf8)) != nil }
        return found.split(separator: "\n").map(String.init).filter { !$0.hasSuffix(": ") } + texts
    }

    func write(_ name: String) throws {
        switch name {
        case "a.jpg", "a.tiff", "a.png": try files.picture(name, Self.exif + Self.xmp + ["-IPTC:City=Quidi Vidi"])
        case "a.webp": try files.picture(name, Self.exif + Self.xmp)
        case "a.gif": try files.picture(name, Self.xmp)
        case "a.heic":
            try files.picture("source.png")
            try Tool.run("heif-enc", ["-o", files.url(name).path, files.url("source.png").path])
            try files.tag(name, Self.exif + Self.xmp)
        case "a.dng":
            try files.raw(name)
            try files.tag(name, Self.exif + Self.xmp)
        case "compressed.png": try files.picture(name, ["-z", "-XMP:Description=" + Self.filler(2000)] + Self.xmp)
        case "extended.jpg": try files.picture(name, Self.xmp + ["-XMP:Country=Quidi Vidi " + Self.filler(100_000)])
        case "motion.jpg": try writeMotionPhoto(name)
        case "apple.mov":
            try files.movie(name, keys: ["location.ISO6709": Self.position, "title": "Kept"])
            try files.tag(name, Self.xmp + ["-UserData:GPSCoordinates=47.5612 -52.7134"])
        case "iphone.mov":
            // An earlier header, to which nothing points any more.
            try files.movie(name, keys: ["location.ISO6709": Self.position])
            let whole = try files.bytes(name)
            try files.scratch.write(name, whole + .big(whole.count, 4) + Array("skip".utf8) + whole.dropFirst(8))
        case "android.mp4": try files.movie(name, ["-metadata", "location=\(Self.position)"])
        case "drone.mp4":
            let route = (1...3).map { "\($0)\n00:00:00,\($0)00 --> 00:00:00,\($0)90\nGPS (47.5612, -52.7134)\n" }
            let subtitles = try files.scratch.write("route.srt", route.joined(separator: "\n").utf8)
            let inputs = try ["-i", files.movie("source.mp4").path, "-i", subtitles.path]
            try Tool.run(
                "ffmpeg", ["-v", "error"] + inputs + ["-c:v", "copy", "-c:s", "mov_text", files.url(name).path])
        default: throw PhotoError(.internalError, "there is no recipe for \(name)")
        }
    }

    private func writeMotionPhoto(_ name: String) throws {
        try files.movie("clip.mp4", ["-metadata", "location=\(Self.position)"])
        let clip = try files.bytes("clip.mp4")
        let packet = """
            http://ns.adobe.com/xap/1.0/\0<x:xmpmeta xmlns:x="adobe:ns:meta/">\
            <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description \
            xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" xmlns:exif="http://ns.adobe.com/exif/1.0/" \
            xmlns:GImage="http://ns.google.com/photos/1.0/image/" exif:GPSLatitude = '47,33.672N' \
            GImage:Data="\(try Data(contentsOf: files.picture("portrait.jpg", Self.exif)).base64EncodedString())" \
            GCamera:MicroVideo="1" GCamera:MicroVideoOffset="\(clip.count)"/></rdf:RDF></x:xmpmeta>
            """
        try files.jpeg(name)
        try files.scratch.write(name, CameraFiles.jpeg(files.bytes(name), adding: 0xE1, Array(packet.utf8)) + clip)
    }

    private static func filler(_ count: Int) -> String { String(repeating: "x", count: count) }
}
