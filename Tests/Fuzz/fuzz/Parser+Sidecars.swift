import Foundation
import PhotosEngine
import PhotosFormats
import PhotosTestSupport

@testable import PhotosImport

extension Parser {
    static let sidecars = Parser(name: "sidecars") {
        let files = try CameraFiles()
        let tags = [
            "-XMP:Subject=a&b", "-XMP:Title=é", "-XMP:Rating=3", "-XMP:GPSLatitude=3",
            "-XMP:DateTimeOriginal=2023:10:05 19:30:00+02:00",
        ]
        let xmp = try Tool.run("exiftool", ["-b", "-XMP", files.picture("a.jpg", tags).path]).output
        let recipe = try EditRecipe(formatIdentifier: "a", formatVersion: "1", data: Data([1])).plist()
        let textRecipe = try PropertyListSerialization.data(
            fromPropertyList: PropertyListSerialization.propertyList(from: recipe, format: nil), format: .xml,
            options: 0)
        let takeout = """
            {"title": "a-edited(1).MP.jpg", "photoTakenTime": {"timestamp": "1696527000"}, "favorited": true,
            "geoData": {"latitude": 3.5, "longitude": 7, "altitude": 9}, "people": [{"name": "A"}]}
            """
        return [xmp, recipe, textRecipe, Data(takeout.utf8)].map(Array.init)
    } read: { bytes in
        if case .sidecar(let sidecar) = TakeoutJSON(bytes) {
            let name = TakeoutName(sidecar.title ?? "")
            _ = (name.shotKey, name.derivation, name.subjects)
        } else if EditRecipe(plist: Data(bytes)) == nil {
            guard let xmp = XMP(bytes) else { throw Refusal() }
            _ = (xmp.dates, xmp.gpsDate, xmp.location, xmp.camera, xmp.annotations)
        }
    }
}
