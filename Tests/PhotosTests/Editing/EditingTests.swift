import Photos
import PhotosCore
import PhotosEngine
import PhotosTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct EditingTests {
    let media: MediaLibrary

    init() throws { media = try MediaLibrary() }

    @Test func anInputDescribesTheOriginal() async throws {
        let asset = try media.photo("IMG_1.jpg", 600, 400, .right)
        let input = try await media.input(asset)
        #expect(input.mediaType == .image && input.contentType == .jpeg && input.creationDate == asset.creationDate)
        #expect(input.fullSizeImageOrientation == 6 && input.displaySizeImage?.size == CGSize(width: 400, height: 600))
        #expect(try Data(contentsOf: #require(input.fullSizeImageURL)) == Data(contentsOf: media.original(of: asset)))
        #expect(input.adjustmentData == nil && input.audiovisualAsset == nil && input.livePhoto == nil)
        #expect(try await media.input(asset) { $0.skipsDisplaySizeImage = true }.displaySizeImage == nil)
    }

    @Test func anEditShowsEverywhereAndARevertLeavesOnlyTheOriginal() async throws {
        let asset = try media.photo()
        let bytes = try Data(contentsOf: media.original(of: asset))
        let listener = media.library.use { ContentListener() }
        let output = try await media.output(media.input(asset), width: 200)
        let edited = try media.save(output, to: asset)
        #expect(await listener.next()?.changeDetails(for: asset)?.assetContentChanged == true)
        #expect(edited.pixelWidth == 200 && edited.pixelHeight == 100 && edited.adjustmentFormatIdentifier == "one")
        #expect(media.roles(edited) == "photo:1200 fullSizePhoto:200 adjustmentData:0")
        #expect(
            await media.calls(edited, square(100)).allSatisfy {
                $0.image?.size.width == 2 * ($0.image?.size.height ?? 0)
            })
        let unadjusted = await media.calls(edited, PHImageManagerMaximumSize) { $0.version = .unadjusted }
        #expect(unadjusted.last?.image?.size.width == 1200)
        #expect(media.fileCount(in: media.engine.layout.staging) == 0)

        for (version, width) in [(PHImageRequestOptionsVersion.current, 200), (.original, 1200)] {
            let url = media.scratch.url("out-\(width).jpg")
            try await PHAssetResourceManager.default().writeData(for: edited, version: version, toFile: url)
            #expect(UIImage(contentsOfFile: url.path)?.size.width == CGFloat(width))
        }

        let reverted = try media.revert(edited)
        #expect(await listener.next()?.changeDetails(for: edited)?.assetContentChanged == true)
        #expect(!reverted.hasAdjustments && reverted.pixelWidth == 1200 && media.roles(reverted) == "photo:1200")
        #expect(try Data(contentsOf: media.original(of: asset)) == bytes)
        #expect(media.fileCount(in: media.engine.layout.originals) == 1)
        #expect(try media.revert(reverted).modificationDate == reverted.modificationDate)
    }

    @Test func anEditorThatKnowsTheLastEditGetsWhatItStartedFrom() async throws {
        let asset = try media.photo()
        func edit(by editor: String, width: Int) async throws -> String {
            let input = try await media.input(asset) { $0.canHandleAdjustmentData = { $0.formatIdentifier == editor } }
            try media.save(media.output(input, width: width, editor: editor), to: asset)
            let data = input.adjustmentData.map { String(decoding: $0.data, as: UTF8.self) } ?? "none"
            return "\(Int(input.displaySizeImage?.size.width ?? 0)) \(data): \(media.roles(asset).dropFirst(11))"
        }
        #expect(try await edit(by: "a", width: 100) == "1200 none: fullSizePhoto:100 adjustmentData:0")
        #expect(try await edit(by: "a", width: 200) == "1200 100: fullSizePhoto:200 adjustmentData:0")
        let rest = "adjustmentData:0 adjustmentBasePhoto"
        #expect(try await edit(by: "b", width: 300) == "200 none: fullSizePhoto:300 \(rest):200")
        #expect(try await edit(by: "b", width: 300) == "200 300: fullSizePhoto:300 \(rest):200")
        #expect(try await edit(by: "a", width: 400) == "300 none: fullSizePhoto:400 \(rest):300")
        // Each time that the editor changed, the other's work went to Recently Deleted.
        #expect(try media.emptyRecentlyDeleted() == 2 && media.fileCount(in: media.engine.layout.originals) == 4)
        let byDefault = try await media.input(asset)
        #expect(byDefault.adjustmentData == nil && byDefault.displaySizeImage?.size.width == 400)
    }

    @Test(arguments: [
        "no render", "no adjustment data", "cannot read FullSizeRender.jpg", "another asset", "cut short",
    ])
    func aFaultyOutputFailsTheWholeBlock(cause: String) async throws {
        let asset = try media.photo()
        let other = try media.photo("IMG_2.jpg", 64, 48)
        let output = try await media.output(media.input(cause == "another asset" ? other : asset), width: 200)
        let url = output.renderedContentURL
        switch cause {
        case "no render": try FileManager.default.removeItem(at: url)
        case "no adjustment data": output.adjustmentData = nil
        case "cut short": try Data(contentsOf: url).dropLast(200).write(to: url)
        case "another asset": break
        default: try Data("text".utf8).write(to: url)
        }
        let error = #expect(throws: PHPhotosError.self) {
            try media.library.performChangesAndWait {
                let request = PHAssetChangeRequest(for: asset)
                request.isFavorite = true
                request.contentEditingOutput = output
            }
        }
        #expect(error?.localizedDescription.contains(cause) == true, "\(String(describing: error))")
        #expect(try !media.refreshed(asset).isFavorite && media.roles(asset) == "photo:1200")
        #expect(media.fileCount(in: media.engine.layout.originals) == 2)
    }

    @Test func anEditOfARenderThatHasGoneIsRefused() async throws {
        let asset = try media.photo()
        try await media.save(media.output(media.input(asset), width: 100), to: asset)
        let late = try await media.output(media.input(asset), width: 50)
        try media.revert(asset)
        let error = #expect(throws: PHPhotosError.self) { try media.save(late, to: asset) }
        #expect(error?.localizedDescription.contains("has changed since") == true)
    }

    @Test func anOutputTakesOtherTypesAndClearsUpAfterItself() async throws {
        let asset = try media.photo()
        let folder: URL
        do {
            let output = try await media.output(media.input(asset), width: 100)
            #expect(output.defaultRenderedContentType == .jpeg)
            #expect(throws: PHPhotosError.self) { try output.renderedContentURL(for: .quickTimeMovie) }
            let png = try Quadrants.write("render.png", in: media.scratch, width: 80, height: 60)
            try FileManager.default.copyItem(at: png, to: output.renderedContentURL(for: .png))
            #expect(try media.save(output, to: asset).pixelWidth == 80)
            #expect(try await media.input(asset).contentType == .png)
        }
        do {
            folder = try await media.output(media.input(asset), width: 100).renderedContentURL
                .deletingLastPathComponent()
        }
        #expect(!FileManager.default.fileExists(atPath: folder.path))
    }

    @Test func aNewAssetCanArriveEdited() throws {
        let original = try Quadrants.write("new.jpg", in: media.scratch, width: 640, height: 480)
        var identifier = ""
        try media.library.performChangesAndWait {
            let request = PHAssetCreationRequest.forAsset()
            guard let placeholder = request.placeholderForCreatedAsset else { return }
            let output = PHContentEditingOutput(placeholderForCreatedAsset: placeholder)
            request.addResource(with: .photo, fileURL: original, options: nil)
            try? media.fill(output, width: 120)
            request.contentEditingOutput = output
            identifier = placeholder.localIdentifier
        }
        let asset = try media.fetch(identifier)
        #expect(asset.pixelWidth == 120 && media.roles(asset) == "photo:640 fullSizePhoto:120 adjustmentData:0")
    }

    @Test func aRemoteOriginalGivesNoInputAndKeepsItsEdit() async throws {
        let asset = try media.photo()
        try await media.save(media.output(media.input(asset), width: 100), to: asset)
        try media.makeRemote(asset)
        #expect(#expect(throws: PHPhotosError.self) { try media.revert(asset) }?.code == .networkAccessRequired)
        #expect(try media.refreshed(asset).pixelWidth == 100)
        let options = PHContentEditingInputRequestOptions()
        options.canHandleAdjustmentData = { _ in true }
        let isInCloud = await withCheckedContinuation { continuation in
            asset.requestContentEditingInput(with: options) {
                continuation.resume(
                    returning: $0 == nil && $1[PHContentEditingInputResultIsInCloudKey] as? Bool == true)
            }
        }
        #expect(isInCloud)
    }

    @Test(arguments: [true, false]) func aCancelledRequestSaysSo(throughProgress: Bool) async throws {
        let asset = try media.photo()
        let options = PHContentEditingInputRequestOptions()
        let gate = DispatchSemaphore(value: 0)
        options.progressHandler = { _, stop in
            if throughProgress { stop.pointee = true } else { gate.wait() }
        }
        let wasCancelled = await withCheckedContinuation { continuation in
            let id = asset.requestContentEditingInput(with: options) { input, info in
                let isFlagged = info[PHContentEditingInputCancelledKey] as? Bool == true
                continuation.resume(returning: input == nil && isFlagged && !Thread.isMainThread)
            }
            if !throughProgress { asset.cancelContentEditingInputRequest(id) }
            gate.signal()
        }
        #expect(wasCancelled)
    }

    @Test func aRevertCanChooseTheRAWOfAPair() async throws {
        let files = try CameraFiles()
        let plain = try media.photo()
        let taken = "2024:05:01 10:00:00"
        let pair = try media.add([
            files.jpeg("P.jpg", taken: taken, model: "Model One"), files.raw("P.dng", taken: taken),
        ])[0]
        #expect(try await media.input(pair) { $0.originalResourceChoice = .raw }.contentType == .dng)
        try await media.save(media.output(media.input(pair), width: 100), to: pair)
        try media.library.performChangesAndWait { PHAssetChangeRequest(for: pair).revertAssetContent(to: .raw) }
        #expect(try await media.input(media.refreshed(pair)).contentType == .dng)
        #expect(throws: PHPhotosError.self) {
            try media.library.performChangesAndWait { PHAssetChangeRequest(for: plain).revertAssetContent(to: .raw) }
        }
    }

    @Test func aLivePhotoIsAStillWhileOnlyItsStillIsEdited() async throws {
        let files = try CameraFiles()
        let parts = try [files.jpeg("L.jpg", identifier: "X"), files.movie("L.mov", keys: ["content.identifier": "X"])]
        let asset = try media.refreshed(media.add(parts)[0])
        #expect(try await media.save(media.output(media.input(asset), width: 100), to: asset).playbackStyle == .image)
        #expect(try await media.input(asset).livePhoto == nil)

        let input = try await media.input(asset) { $0.canHandleAdjustmentData = { _ in true } }
        #expect(try Data(contentsOf: #require(input.livePhoto?.videoURL)) == Data(contentsOf: parts[1]))
        let output = try media.output(input, width: 200)
        try FileManager.default.copyItem(at: files.movie("E.mov", seconds: 2), to: output.renderedPairedVideoURL)
        let edited = try media.save(output, to: asset)
        #expect(edited.playbackStyle == .livePhoto && edited.duration == 0)
        try await media.save(media.output(media.input(edited), width: 300, editor: "two"), to: asset)
        #expect(media.roles(asset).hasSuffix("adjustmentBasePhoto:200 adjustmentBasePairedVideo:64"))
        #expect(try media.emptyRecentlyDeleted() == 1)
        #expect(
            try media.revert(asset).playbackStyle == .livePhoto
                && media.fileCount(in: media.engine.layout.originals) == 2)
    }

    @Test func aTrimmedVideoIsWhatExportsGet() async throws {
        let asset = try media.add([Quadrants.writeVideo("V.mov", in: media.scratch)])[0]
        let input = try await media.input(asset)
        let video = try #require(input.audiovisualAsset)
        let output = PHContentEditingOutput(contentEditingInput: input)
        let session = try #require(AVAssetExportSession(asset: video, presetName: AVAssetExportPresetHighestQuality))
        session.timeRange = CMTimeRange(start: .zero, duration: CMTime(value: 1, timescale: 2))
        try await session.export(to: output.renderedContentURL, as: .mov)
        output.adjustmentData = PHAdjustmentData(formatIdentifier: "trim", formatVersion: "1", data: Data())
        let edited = try media.save(output, to: asset)
        #expect(abs(edited.duration - 0.5) < 0.1 && input.fullSizeImageURL == nil)
        #expect(try await abs(media.session(edited).asset.duration.seconds - 0.5) < 0.1)
        #expect(try await abs(media.session(edited, version: .original).asset.duration.seconds - 1) < 0.1)
        #expect(try media.revert(edited).duration == asset.duration)
    }
}

private final class ContentListener: NSObject, PHPhotoLibraryChangeObserver {
    private let changes = AsyncStream<PHChange>.makeStream()

    override init() {
        super.init()
        PHPhotoLibrary.shared().register(self)
    }

    func photoLibraryDidChange(_ change: PHChange) { changes.continuation.yield(change) }
    func next() async -> PHChange? { await changes.stream.first { _ in true } }
}
