import Photos
import PhotosCore
import PhotosTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct LivePhotoEditingTests {
    let media: MediaLibrary
    let asset: PHAsset

    /// A Live Photo that is stored on its side, with ten frames and a tone.
    init() throws {
        media = try MediaLibrary()
        let plain = try #require(
            CIImage(contentsOf: Quadrants.write("plain.png", in: media.scratch, width: 640, height: 480)))
        let properties: [String: Any] = [
            kCGImagePropertyOrientation: 6, kCGImagePropertyMakerAppleDictionary: ["17": "X"],
        ]
        let still = media.scratch.url("L.jpg")
        try CIContext().writeJPEGRepresentation(
            of: plain.settingProperties(properties), to: still, colorSpace: CGColorSpaceCreateDeviceRGB())
        let keys = ["-movflags", "use_metadata_tags", "-metadata", "com.apple.quicktime.content.identifier=X"]
        let movie = try Quadrants.writeVideo("L.mov", in: media.scratch, degrees: 90, options: keys)
        asset = try media.refreshed(media.add([still, movie])[0])
    }

    func start(_ asset: PHAsset) async throws -> (PHLivePhotoEditingContext, PHContentEditingOutput) {
        let input = try await media.input(asset)
        let output = PHContentEditingOutput(contentEditingInput: input)
        output.adjustmentData = PHAdjustmentData(formatIdentifier: "test", formatVersion: "1", data: Data([1]))
        return (try #require(PHLivePhotoEditingContext(livePhotoEditingInput: input)), output)
    }

    /// The quadrants of every frame, as FFmpeg shows them.
    func quadrants(of url: URL, width: Int, height: Int) throws -> [String] {
        let arguments = ["-i", url.path, Tool.fpsModeOption, "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo", "-"]
        let bytes = try Tool.run("ffmpeg", arguments).output
        return stride(from: 0, to: bytes.count, by: width * height * 4).map {
            Quadrants.read(bytes.dropFirst($0), width: width, height: height)
        }
    }

    func loudness(of url: URL) throws -> Double {
        let sound = try Tool.run("ffmpeg", ["-i", url.path, "-f", "f32le", "-"]).output
        return sound.withUnsafeBytes { $0.bindMemory(to: Float.self).reduce(0) { $0 + Double($1 * $1) } }.squareRoot()
    }

    @Test func theStillAndEveryFrameAreEditedAndStayALivePhoto() async throws {
        let (context, output) = try await start(asset)
        #expect(context.orientation == .right && context.fullSizeImage.extent.width == 640)
        #expect(context.duration.seconds == 1 && context.photoTime.seconds == 0.5)
        var seen: [String] = []
        context.audioVolume = 0.5
        context.frameProcessor = { frame, _ in
            seen.append("\(frame.type) \(frame.time.seconds) \(frame.renderScale) \(Int(frame.image.extent.width))")
            return frame.image.oriented(.upMirrored).applyingGaussianBlur(sigma: 1)
        }
        try await context.saveLivePhoto(to: output)
        #expect(seen == ["photo 0.5 1.0 480"] + (0..<10).map { "video \(Double($0) / 10) 0.5 240" })
        #expect(try quadrants(of: output.renderedContentURL, width: 480, height: 640) == ["RBGY"])
        #expect(
            try quadrants(of: output.renderedPairedVideoURL, width: 240, height: 320)
                == Array(repeating: "RBGY", count: 10))
        #expect(
            try abs(loudness(of: output.renderedPairedVideoURL) / loudness(of: media.scratch.url("L.mov")) - 0.5) < 0.01
        )
        // Older versions of ExifTool have another name for the still's identifier.
        let tags = ["-q", "-ee", "-s3", "-MediaGroupUUID", "-ContentIdentifier", "-StillImageTime"]
        let files = [output.renderedContentURL.path, output.renderedPairedVideoURL.path]
        #expect(
            try Tool.run("exiftool", tags + files).text
                == "X\nX\n-1\n")

        let edited = try media.save(output, to: asset)
        #expect(edited.playbackStyle == .livePhoto && edited.pixelWidth == 480)
        let (again, _) = try await start(edited)
        #expect(again.orientation == .up && again.photoTime.seconds == 0.5 && again.duration.seconds == 1)
    }

    @Test func aPreviewIsSmallCanBeCroppedAndLastsAsLongAsItsObject() async throws {
        let (context, _) = try await start(asset)
        context.audioVolume = 0
        context.frameProcessor = { frame, _ in
            frame.renderScale == 0.25 ? frame.image.cropped(to: CGRect(x: 60, y: 0, width: 60, height: 160)) : nil
        }
        var preview: PHLivePhoto? = try await context.livePhotoForPlayback(targetSize: square(160))
        let movie = try #require(preview?.videoURL)
        #expect(preview?.size == CGSize(width: 60, height: 160))
        #expect(try Set(quadrants(of: movie, width: 60, height: 160)) == ["RRGG"])
        #expect(AVURLAsset(url: movie).tracks.map(\.mediaType) == [.video, .metadata])
        #expect(preview.map(PHAssetResource.assetResources)?.map(\.type) == [.photo, .pairedVideo])
        preview = nil
        try await eventually { !FileManager.default.fileExists(atPath: movie.path) }
    }

    @Test func aFailureOrACancelLeavesTheOutputEmpty() async throws {
        let (context, output) = try await start(asset)
        context.frameProcessor = { frame, error in
            guard frame.time.seconds > 0.6 else { return frame.image }
            error?.pointee = NSError(domain: "editor", code: 7)
            return nil
        }
        #expect(await #expect(throws: NSError.self) { try await context.saveLivePhoto(to: output) }?.code == 7)

        context.frameProcessor = { frame, _ in frame.image.applyingGaussianBlur(sigma: .nan) }
        let absurd = await #expect(throws: PHPhotosError.self) { try await context.saveLivePhoto(to: output) }
        #expect(absurd?.localizedDescription.contains(/L.jpg.*radius/) == true)

        context.frameProcessor = { [unowned context] frame, _ in
            if frame.type == .video { context.cancel() }
            return frame.image
        }
        let error = await withCheckedContinuation { continuation in
            context.saveLivePhoto(to: output) { continuation.resume(returning: $0 ? nil : $1 as? PHPhotosError) }
        }
        #expect(error?.code == .userCancelled)
        #expect(
            (error?.userInfo[NSUnderlyingErrorKey] as? NSError)?.code == PHLivePhotoEditingErrorCode.aborted.rawValue)
        #expect(media.fileCount(in: FilePath(output.renderedContentURL).parent) == 0)
    }

    @Test func aPlainPhotoHasNoContext() async throws {
        #expect(try await PHLivePhotoEditingContext(livePhotoEditingInput: media.input(media.photo())) == nil)
    }
}
