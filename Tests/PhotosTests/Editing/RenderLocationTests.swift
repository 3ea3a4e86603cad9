import Photos
import PhotosTestSupport
import Testing

struct RenderLocationTests {
    @Test func anEditorsRenderLosesAPositionThatTheSameBlockRemoves() async throws {
        let media = try MediaLibrary()
        let files = try CameraFiles()
        let asset = try media.add([files.picture("a.jpg", LocatedFiles.exif)])[0]
        let output = PHContentEditingOutput(contentEditingInput: try await media.input(asset))
        output.adjustmentData = PHAdjustmentData(formatIdentifier: "editor", formatVersion: "1", data: Data([1]))
        let render = try files.picture("render.jpg", LocatedFiles.exif + LocatedFiles.xmp)
        try FileManager.default.linkItem(at: render, to: output.renderedContentURL)
        try media.library.performChangesAndWait {
            let request = PHAssetChangeRequest(for: asset)
            request.contentEditingOutput = output
            request.location = nil
        }
        let saved = try #require(try await media.input(media.refreshed(asset)).fullSizeImageURL)
        #expect(try LocatedFiles.places(in: saved) == [])
        #expect(try Tool.run("exiftool", ["-s3", "-XMP:Title", saved.path]).text == "Kept\n")
        #expect(try !LocatedFiles.places(in: render).isEmpty, "the editor's own file is not touched")
    }
}
