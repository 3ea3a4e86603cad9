import Photos
import PhotosTestSupport
import Testing

@Suite(.model) struct CreationTests {
    private let files: CameraFiles

    init() throws { files = try CameraFiles() }

    private func create(
        _ resources: [(PHAssetResourceType, URL)], _ adjust: (PHAssetResourceCreationOptions) -> Void = { _ in }
    ) throws -> PHAsset {
        let options = PHAssetResourceCreationOptions()
        adjust(options)
        try change {
            let request = PHAssetCreationRequest.forAsset()
            for (type, url) in resources { request.addResource(with: type, fileURL: url, options: options) }
        }
        return try #require(everyAsset().lastObject)
    }

    private func refusal(
        _ resources: [(PHAssetResourceType, URL)], _ adjust: (PHAssetResourceCreationOptions) -> Void = { _ in }
    ) -> Int? {
        #expect(throws: PHPhotosError.self) { try create(resources, adjust) }?.errorCode
    }

    @Test func everyValidCombinationKeepsItsBytes() throws {
        let still = try files.jpeg("a.jpg", taken: "2020:01:02 03:04:05", identifier: "PAIR")
        let movie = try files.movie("a.mov", keys: ["content.identifier": "PAIR"])
        let render = try files.encode("render.jpg", from: "testsrc=s=30x20", ["-frames:v", "1"])
        let plist = ["adjustmentFormatIdentifier": "org.example", "adjustmentFormatVersion": "1"]
        let recipe = try files.scratch.write(
            "a.aae", PropertyListSerialization.data(fromPropertyList: plist, format: .xml, options: 0))
        let combinations: [[(PHAssetResourceType, URL)]] = [
            [(.photo, still)], [(.video, movie)], [(.audio, try files.encode("a.m4a", from: "sine=d=0.2"))],
            [(.photo, still), (.pairedVideo, movie)], [(.photo, still), (.alternatePhoto, try files.raw("a.dng"))],
            [(.photo, still), (.fullSizePhoto, render), (.adjustmentData, recipe), (.adjustmentBasePhoto, still)],
            [(.video, movie), (.fullSizeVideo, try files.movie("short.mov", seconds: 0.5)), (.adjustmentData, recipe)],
        ]
        let assets = try combinations.map { try create($0) }
        for (asset, resources) in zip(assets, combinations) {
            #expect(PHAssetCreationRequest.supportsAssetResourceTypes(resources.map { NSNumber(value: $0.0.rawValue) }))
            let stored = PHAssetResource.assetResources(for: asset)
            #expect(stored.map(\.type) == resources.map(\.0))
            #expect(
                try stored.map(\.sha256)
                    == resources.map { String(try Tool.run("sha256sum", [$0.1.path]).text.prefix(64)) })
        }
        #expect(assets.map(\.mediaType) == [.image, .video, .audio, .image, .image, .image, .video])
        #expect(assets[0].extendedMetadata.localCreationDate == "2020-01-02T03:04:05.000+00:00")
        #expect(try assets[3].playbackStyle == .livePhoto && smartAlbum(.smartAlbumRAW).members.all == [assets[4]])
        #expect(
            (assets[5].pixelWidth, assets[5].adjustmentFormatIdentifier, assets[6].duration) == (30, "org.example", 0.5)
        )

        try change { PHAssetChangeRequest(for: assets[3]).setLivePhotoVideoPlaybackEnabled(false) }
        #expect(assets[3].refetched?.playbackStyle == .image)
    }

    @Test func whatIsNoAssetIsRefused() throws {
        let still = try files.jpeg("a.jpg", identifier: "ONE")
        let movie = try files.movie("a.mov", keys: ["content.identifier": "TWO"])
        for types: [PHAssetResourceType] in [
            [], [.pairedVideo], [.photo, .video], [.photo, .photo], [.video, .fullSizePhoto],
        ] {
            #expect(!PHAssetCreationRequest.supportsAssetResourceTypes(types.map { NSNumber(value: $0.rawValue) }))
        }
        let bytes = try files.bytes("a.jpg")
        #expect(refusal([(.photo, still), (.video, movie)]) == 3302)
        #expect(refusal([(.photo, still), (.pairedVideo, movie)]) == 3302)
        #expect(refusal([(.photo, try files.scratch.write("jpeg.png", bytes))]) == 3302)
        #expect(refusal([(.photo, still)]) { $0.contentType = .heic } == 3302)
        #expect(refusal([(.photo, try files.scratch.write("cut.jpg", bytes.dropLast(300)))]) == 3302)
        #expect(refusal([(.video, try files.movie("a.mkv"))]) == 3302)
        #expect(everyAsset().count == 0)
    }

    @Test func namesAreTakenOrMadeUp() throws {
        let still = try files.jpeg("a.jpg")
        #expect(try create([(.photo, still)]).name == "a.jpg")
        #expect(try create([(.photo, still)]) { $0.originalFilename = "../../b.jpg" }.name == "b.jpg")
        let data = try Data(contentsOf: files.picture("c.png"))
        try change { PHAssetCreationRequest.forAsset().addResource(with: .photo, data: data, options: nil) }
        #expect(everyAsset()[2].name.hasSuffix(".PNG") && everyAsset()[2].contentType == .png)
    }

    @Test func goodBytesReplaceADamagedCopyOfTheSameLength() throws {
        let still = try files.jpeg("a.jpg")
        let first = try create([(.photo, still)])
        let bytes = try Data(contentsOf: still)
        func stored() throws -> URL {
            let folder = model.app.url.appendingPathComponent(try #require(first.value(forKey: "directory") as? String))
            let copies = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
            return try #require(copies.first { (try? Data(contentsOf: $0)) == bytes })
        }
        try Data(count: bytes.count).write(to: stored(), options: .atomic)
        _ = try create([(.photo, still)]) { $0.shouldMoveFile = true }
        #expect(try Data(contentsOf: stored()) == bytes && !FileManager.default.fileExists(atPath: still.path))
    }

    @Test func anEditIsNotLostToAStaleEditorOrADamagedOriginal() async throws {
        let asset = try create([(.photo, files.jpeg("a.jpg"))])
        func input() async throws -> PHContentEditingInput {
            try #require(
                await withCheckedContinuation { done in
                    asset.requestContentEditingInput(with: nil) { input, _ in done.resume(returning: input) }
                })
        }
        func save(_ input: PHContentEditingInput, _ recipe: UInt8) throws -> Int? {
            let output = PHContentEditingOutput(contentEditingInput: input)
            output.adjustmentData = PHAdjustmentData(formatIdentifier: "test", formatVersion: "1", data: Data([recipe]))
            try smallImage().jpegData(compressionQuality: 0.9)?.write(to: output.renderedContentURL)
            return errorCode { PHAssetChangeRequest(for: asset).contentEditingOutput = output }
        }
        let mine = try await input()
        let stale = try await input()
        #expect(try [save(mine, 1), save(mine, 2), save(stale, 3)] == [nil, nil, 3300])

        let original = try #require(mine.fullSizeImageURL)
        chmod(original.path, 0o600)
        try FileHandle(forWritingTo: original).write(contentsOf: Data(count: 100))
        #expect(errorCode { PHAssetChangeRequest(for: asset).revertAssetContentToOriginal() } == 3302)
        #expect(asset.refetched?.hasAdjustments == true)
    }

    @Test func aFileIsMovedOnlyWhenThatIsSafe() throws {
        let plain = try files.jpeg("a.jpg")
        let linked = try files.jpeg("b.jpg")
        try FileManager.default.linkItem(at: linked, to: files.url("c.jpg"))
        let asset = try create([(.photo, plain)]) { $0.shouldMoveFile = true }
        #expect(!FileManager.default.fileExists(atPath: plain.path))
        #expect(refusal([(.photo, linked)]) { $0.shouldMoveFile = true } == 3302)

        let folder = model.app.url.appendingPathComponent(try #require(asset.value(forKey: "directory") as? String))
        let original = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)[0]
        #expect(refusal([(.photo, original)]) { $0.shouldMoveFile = true } == 3302)
        #expect([linked, original].allSatisfy { FileManager.default.fileExists(atPath: $0.path) })
    }
}
