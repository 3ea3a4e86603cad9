import Foundation
import PhotosEngine
import PhotosFormats
import PhotosTestSupport

extension Parser {
    static let sidecars = Parser(name: "sidecars") {
        let files = try CameraFiles()
        let tags = [
            "-XMP:Subject=a&b", "-XMP:Title=é", "-XMP:Rating=3", "-XMP:GPSLatitude=3",
            "-XMP:DateTimeOriginal=2023:10:05 19:30:00+02:00",
        ]
        let xmp = try Tool.run("exiftool", ["-b", "-XMP", files.picture("a.jpg", tags).path]).output
        return [Array(xmp), Array(try EditRecipe(formatIdentifier: "a", formatVersion: "1", data: Data([1])).plist())]
    } read: { bytes in
        guard XMP(bytes) != nil || EditRecipe(plist: Data(bytes)) != nil else { throw Refusal() }
    }
}
