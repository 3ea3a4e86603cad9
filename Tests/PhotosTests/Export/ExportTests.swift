import Photos
import PhotosCore
import PhotosTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct ExportTests {
    let media: MediaLibrary
    let files: CameraFiles

    init() throws {
        media = try MediaLibrary()
        files = try CameraFiles()
    }

    func export(
        _ source: URL, _ preset: String = AVAssetExportPresetHighestQuality, as type: AVFileType = .mp4,
        _ configure: (AVAssetExportSession) -> Void = { _ in }
    ) async throws -> Inspected {
        let session = try #require(AVAssetExportSession(asset: AVURLAsset(url: source), presetName: preset))
        configure(session)
        let url = files.url(UUID().uuidString)
        try await session.export(to: url, as: type)
        #expect(session.status == .completed && session.progress == 1 && session.error == nil)
        return Inspected(url)
    }

    @Test(
        .bug("https://github.com/immich-app/immich/issues/9252"),
        arguments: [(90, "240 320", "BRYG"), (180, "320 240", "YBGR"), (270, "240 320", "GYRB")])
    func rotationIsAppliedOnce(degrees: Int, shape: String, quadrants: String) async throws {
        let source = try Quadrants.writeVideo("a.mov", in: files.scratch, degrees: degrees)
        let encoded = try await export(source, AVAssetExportPreset1280x720)
        #expect(try encoded.shape == shape && encoded.quadrants == quadrants)
        let copied = try await export(source, AVAssetExportPresetPassthrough)
        #expect(try copied.quadrants == quadrants && copied.packetHashes == Inspected(source).packetHashes)
    }

    @Test(arguments: [
        (AVAssetExportPresetLowQuality, "h264 126 224"), (AVAssetExportPreset640x480, "h264 360 640"),
        (AVAssetExportPresetHEVC1920x1080, "hevc 404 720"),
    ])
    func presetsFitAPortraitVideoWithOddSides(preset: String, result: String) async throws {
        let source = try files.encode("a.avi", from: "testsrc=s=405x721:r=5:d=0.4", ["-c:v", "mjpeg"])
        #expect(try await export(source, preset).entries("stream=codec_name,width,height") == result)
    }

    @Test func eachFileTypeIsWritten() async throws {
        let source = try Quadrants.writeVideo("a.mp4", in: files.scratch)
        for (type, brand) in [(AVFileType.mov, "qt  "), (.mp4, "isom"), (.m4v, "M4V "), (.m4a, "M4A ")] {
            let preset = type == .m4a ? AVAssetExportPresetAppleM4A : AVAssetExportPresetMediumQuality
            let result = try await export(source, preset, as: type) { $0.shouldOptimizeForNetworkUse = true }
            let start = String(decoding: try Data(contentsOf: result.url).prefix(48), as: UTF8.self)
            #expect(start.contains("ftyp" + brand) && start.contains("moov"))
            #expect(try result.entries("stream=codec_name", of: nil) == (type == .m4a ? "aac" : "h264 aac"))
        }
    }

    @Test(arguments: [AVAssetExportPresetHighestQuality, AVAssetExportPresetPassthrough])
    func aTimeRangeIsKept(preset: String) async throws {
        let source = try files.movie("a.mov", seconds: 4, rate: 30)
        let middle = try await export(source, preset) {
            $0.timeRange = CMTimeRange(start: CMTime(value: 3, timescale: 2), duration: CMTime(value: 1, timescale: 1))
        }
        #expect(try abs(middle.duration - 1) < 0.15)
        let rest = try await export(source, preset) { $0.timeRange.start = CMTime(value: 3, timescale: 1) }
        #expect(try abs(rest.duration - 1) < 0.15)
    }

    @Test func datePlaceAndCameraSurvive() async throws {
        let keys = [
            "creationdate": "2021-07-04T18:30:05-0330", "location.ISO6709": "+47.5600-052.7100/", "model": "X; 1=2",
        ]
        let source = try files.movie("-i concat:a|b.mov", keys: keys)
        let before = try media.add([source])[0]
        for preset in [AVAssetExportPresetLowQuality, AVAssetExportPresetPassthrough] {
            let result = try await export(source, preset)
            let after = try media.add([result.url])[0]
            #expect(after.record.captureDate == before.record.captureDate && after.record.camera.model == "X; 1=2")
            #expect(after.location?.coordinate.longitude == -52.71)
            #expect(try result.entries("format_tags=creation_time").hasPrefix("2021-07-04T22:00:05"))
        }
        let shared = try await export(source, AVAssetExportPresetPassthrough, as: .mov) {
            $0.metadataItemFilter = .forSharing()
        }
        #expect(try !Tool.run("exiftool", ["-a", shared.url.path]).text.contains("GPS"))
    }

    @Test(arguments: [AVAssetExportPresetLowQuality, AVAssetExportPresetPassthrough])
    func aMakersKeysAndACaptionSurvive(preset: String) async throws {
        let source = try files.movie(
            "a.mov", keys: ["description": "Dusk"], ["-metadata", "com.apple.photos.captureMode=Time-lapse"])
        let asset = try media.add([await export(source, preset).url])[0]
        #expect(asset.mediaSubtypes == .videoTimelapse && asset.record.caption == "Dusk")
    }

    @Test func aLibrarysSessionWritesItsDateAndPlace() async throws {
        let source = try files.movie("a.mov", keys: ["creationdate": "2021-07-04T18:30:05+0200"])
        let asset = try media.add([source])[0]
        try await media.session(asset, AVAssetExportPresetPassthrough).export(to: files.url("same.mov"), as: .mov)
        #expect(try files.bytes("same.mov") == files.bytes("a.mov"))

        let date = Date(timeIntervalSince1970: 1_000_000_000)
        try media.library.performChangesAndWait {
            let request = PHAssetChangeRequest(for: asset)
            request.creationDate = date
            request.location = CLLocation(latitude: -3.5, longitude: 7.25)
        }
        try await media.session(media.refreshed(asset), AVAssetExportPresetPassthrough).export(
            to: files.url("b.mov"), as: .mov)
        let after = try media.add([files.url("b.mov")])[0]
        #expect(after.creationDate == date && after.location?.coordinate.latitude == -3.5)
        await #expect(throws: PHPhotosError.self) { try await media.session(asset, "no such preset") }
        await #expect(throws: PHPhotosError.self) { try await media.session(media.photo()) }
    }

    /// A middle tone lies below the roll-off, so it must come back as it was before it became HDR. The levels are those
    /// of BT.2100 for each colour of sRGB, with white at 203 nits.
    @Test(
        .bug("https://github.com/immich-app/immich/issues/14789"),
        arguments: [
            ("arib-std-b67", "854F3B", [160, 72, 56]), ("arib-std-b67", "787878", [128, 128, 128]),
            ("smpte2084", "70584B", [160, 72, 56]), ("smpte2084", "6D6D6D", [128, 128, 128]),
        ])
    func hdrIsToneMapped(curve: String, levels: String, color: [Int]) async throws {
        let source = try files.hdrMovie("a.mov", levels: levels, curve: curve)
        func error(_ file: Inspected) throws -> Int {
            try zip(file.firstFrame(side: 2), color).map { abs(Int($0) - $1) }.max() ?? .max
        }
        let result = try await export(source)
        let tags = try result.entries("stream=pix_fmt,color_space,color_transfer,color_primaries")
        #expect(tags == "yuv420p bt709 bt709 bt709")
        #expect(try error(result) <= 6)
        #expect(try error(Inspected(source)) > 6)
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/31170"))
    func aTrackThatCannotBeDecodedIsPassedOver() async throws {
        let tracks = ["-map", "0:v", "-map", "1:a", "-map", "1:a", "-c:a:0", "alac", "-c:a:1", "aac"]
        let plain = try Data(contentsOf: Quadrants.writeVideo("a.mov", in: files.scratch, options: tracks))
        let source = try files.scratch.write("b.mov", plain.replacing(Data("alac".utf8), with: Data("apac".utf8)))
        for preset in [AVAssetExportPresetHighestQuality, AVAssetExportPresetPassthrough] {
            #expect(try await export(source, preset).entries("stream=codec_name", of: nil) == "h264 aac")
        }
    }

    @Test func anAndroidVideoKeepsEveryFrameOfItsUnevenRate() async throws {
        let source = try files.movie(
            "VID.mp4", seconds: 2, rate: 30,
            ["-vf", "select='lt(n,20)+not(mod(n,4))'", Tool.fpsModeOption, "vfr", "-brand", "mp42"]
                + ["-metadata", "location=+10.5000+020.2500/", "-metadata", "creation_time=2020-01-02T03:04:05Z"])
        let result = try await export(source)
        #expect(try result.entries("stream=nb_frames") == Inspected(source).entries("stream=nb_frames"))
        let asset = try media.add([result.url])[0]
        #expect(
            asset.creationDate == Date(timeIntervalSince1970: 1_577_934_245)
                && asset.location?.coordinate.latitude == 10.5)
    }

    @Test func strictSlowMotionIsAnExportableComposition() async throws {
        let asset = try media.add([files.movie("slow.mov", rate: 240)])[0]
        #expect(try await media.session(asset).asset is AVURLAsset)
        media.library.isStrict = true
        #expect(try await media.session(asset, version: .original).asset is AVURLAsset)
        let session = try await media.session(asset)
        #expect((session.asset as? AVComposition)?.naturalSize == CGSize(width: 64, height: 48))
        try await session.export(to: files.url("out.mp4"), as: .mp4)
        #expect(try Inspected(files.url("out.mp4")).entries("stream=nb_frames") == "240")
    }

    @Test func compatibilityFollowsTheTracks() async throws {
        let silent = AVURLAsset(url: try files.movie("a.mov"))
        let presets = AVAssetExportSession.exportPresets(compatibleWith: silent)
        #expect(presets.contains(AVAssetExportPreset1280x720) && !presets.contains(AVAssetExportPresetAppleM4A))
        let pcm = AVURLAsset(url: try Quadrants.writeVideo("b.mov", in: files.scratch, options: ["-c:a", "pcm_s16le"]))
        let preset = AVAssetExportPresetPassthrough
        #expect(await AVAssetExportSession(asset: pcm, presetName: preset)?.compatibleFileTypes == [.mov])
        #expect(await !AVAssetExportSession.compatibility(ofExportPreset: preset, with: pcm, outputFileType: .mp4))
        #expect(await AVAssetExportSession.compatibility(ofExportPreset: preset, with: silent, outputFileType: .mp4))
    }

    static let corpus = ProcessInfo.processInfo.environment["PHOTOKIT_CORPUS"]

    @Test(.enabled(if: corpus != nil, "set PHOTOKIT_CORPUS to a folder of real files"), .timeLimit(.minutes(60)))
    func everyCorpusVideoExportsUprightAndWhole() async throws {
        let root = URL(fileURLWithPath: try #require(Self.corpus))
        let videos = try FileManager.default.subpathsOfDirectory(atPath: root.path).map(root.appendingPathComponent)
            .filter { UTType(filenameExtension: $0.pathExtension)?.conforms(to: .movie) == true }
            .filter { !AVURLAsset(url: $0).tracks(withMediaType: .video).isEmpty }
        #expect(!videos.isEmpty)
        for url in videos {
            let source = Inspected(url)
            let result = try await export(url)
            let generator = AVAssetImageGenerator(asset: AVURLAsset(url: url))
            generator.appliesPreferredTrackTransform = true
            let poster = try await generator.image(at: .zero).image
            #expect(try result.shape == "\(poster.width & ~1) \(poster.height & ~1)", "\(url.path)")
            #expect(try abs(result.duration - source.duration) < 0.15, "\(url.path)")
            // Tone mapping and the clean aperture change a frame somewhat, and a wrong turn much more.
            let frames = try zip(source.firstFrame(side: 8), result.firstFrame(side: 8))
            let difference = frames.reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) } / 192
            #expect(try difference < (source.entries("stream=pix_fmt").contains("10") ? 60 : 16), "\(url.path)")
        }
        for url in videos {
            let session = AVAssetExportSession(asset: AVURLAsset(url: url), presetName: AVAssetExportPresetPassthrough)
            guard let type = await session?.compatibleFileTypes.first, type != .m4a else { continue }
            let (source, copy) = try await (
                Inspected(url),
                export(url, AVAssetExportPresetPassthrough, as: type) { $0.shouldOptimizeForNetworkUse = true }
            )
            // A camcorder's stream can show frames ahead of its first key frame, which a movie's edit list hides.
            if try source.entries("format=format_name", of: nil).hasPrefix("mov") {
                #expect(try copy.firstFrame(side: 8) == source.firstFrame(side: 8), "\(url.path)")
            }
            #expect(try abs(copy.duration - source.duration) < 0.15, "\(url.path)")
        }
        print("Exported \(videos.count) videos")
    }
}
