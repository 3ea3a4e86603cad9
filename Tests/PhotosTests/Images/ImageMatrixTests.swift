import Photos
import PhotosCore
import PhotosEngine
import PhotosTestSupport
import Testing

@Suite struct ImageMatrixTests {
    typealias Cell = (
        resize: PHImageRequestOptionsResizeMode, mode: PHImageContentMode, side: CGFloat, size: String, isSmall: Bool
    )

    /// For a picture of 1200x900, whose thumbnail is 320x240. `isSmall` means that the thumbnail suffices.
    static let cells: [Cell] = [
        (.fast, .aspectFit, 200, "320x240", true), (.fast, .aspectFill, 200, "320x240", true),
        (.exact, .aspectFit, 200, "200x150", true), (.exact, .aspectFill, 200, "200x200", true),
        (.fast, .aspectFit, 600, "600x450", false), (.fast, .aspectFill, 600, "800x600", false),
        (.exact, .aspectFit, 600, "600x450", false), (.exact, .aspectFill, 600, "600x600", false),
        (.exact, .aspectFill, 1000, "900x900", false), (.exact, .aspectFill, 5000, "1200x900", false),
        (.fast, .aspectFit, 5000, "1200x900", false), (.exact, .aspectFill, -1, "1200x900", false),
        (.none, .aspectFit, 200, "1200x900", false), (.none, .aspectFill, 200, "1200x900", false),
    ]

    @Test(arguments: cells) func everyCell(cell: Cell) async throws {
        let media = try MediaLibrary()
        let asset = try media.photo()
        let thumbnail = "320x240 degraded"
        let final = cell.size
        let histories: [(PHImageRequestOptionsDeliveryMode, isSynchronous: Bool, String)] = [
            (.opportunistic, true, "inline \(final)"), (.highQualityFormat, true, "inline \(final)"),
            (.fastFormat, true, "inline \(final)"),
            (.fastFormat, false, "queue \(cell.isSmall ? final : thumbnail)"),
            (.highQualityFormat, false, "queue \(final)"),
            (.opportunistic, false, "inline \(thumbnail), queue \(final)"),
        ]
        for (delivery, isSynchronous, expected) in histories {
            for version in [PHImageRequestOptionsVersion.current, .unadjusted, .original] {
                let calls = try await media.withNothingButThumbnails().calls(asset, square(cell.side), cell.mode) {
                    $0.deliveryMode = delivery
                    $0.isSynchronous = isSynchronous
                    $0.resizeMode = cell.resize
                    $0.version = version
                }
                #expect(calls.history == expected)
                #expect(calls.allSatisfy { $0.quadrants == Quadrants.upright })
            }
        }
    }

    @Test func sevenPhotosGiveFourteenCallbacksOrSeven() async throws {
        let media = try MediaLibrary()
        let assets = try media.photos(7)
        func count(_ media: MediaLibrary, _ delivery: PHImageRequestOptionsDeliveryMode) async -> Int {
            var count = 0
            for asset in assets {
                count += await media.calls(asset, square(160), .aspectFill) { $0.deliveryMode = delivery }.count
            }
            return count
        }
        #expect(try await count(media.withNothingButThumbnails(), .highQualityFormat) == 7)
        #expect(await count(media, .opportunistic) == 14)
        #expect(await media.calls(assets[0], square(160), .aspectFill).history == "inline 320x240")
    }

    @Test func resultsArriveOnTheMainQueueInTheAssetsLibrary() async throws {
        let media = try MediaLibrary()
        let asset = try media.photo()
        let log = CallLog()
        let isBound = Locked(true)
        log.during {
            _ = PHImageManager().requestImage(for: asset, targetSize: square(500), contentMode: .default, options: nil)
            { image, info in
                isBound.withLock { $0 = $0 && PHPhotoLibrary.shared() === media.library }
                log.record(image, info)
            }
        }
        #expect(await log.finish(on: .main).history == "inline 320x240 degraded, main 500x375")
        #expect(isBound.current)
    }

    @Test func versionsChooseTheirFile() async throws {
        let media = try MediaLibrary()
        let asset = try media.photo()
        func size(_ version: PHImageRequestOptionsVersion) async -> String {
            await media.calls(asset, PHImageManagerMaximumSize) {
                $0.version = version
                $0.isSynchronous = true
            }
            .history
        }
        #expect(await size(.current) == "inline 1200x900")
        try media.attach(
            Quadrants.write("edit.jpg", in: media.scratch, width: 500, height: 400), to: asset, as: .fullSizePhoto)
        let raw = try Quadrants.write("raw.tif", in: media.scratch, width: 640, height: 480)
        try media.attach(raw, to: asset, as: .alternatePhoto, type: UTType.dng.identifier)
        #expect(
            await [size(.current), size(.unadjusted), size(.original)] == [
                "inline 500x400", "inline 1200x900", "inline 640x480",
            ])
        #expect(await media.calls(asset, square(100)).history == "inline 300x240 degraded, queue 300x240")
    }

    @Test(arguments: [(CGFloat(100), "100x67"), (5000, "900x600")])
    func aCropIsOfTheUprightPicture(side: CGFloat, size: String) async throws {
        let media = try MediaLibrary()
        let asset = try media.photo("turned.jpg", 1200, 900, .right)
        let lowerHalf = CGRect(x: 0, y: 0.5, width: 1, height: 0.5)
        let cropped = await media.calls(asset, square(side)) {
            $0.resizeMode = .exact
            $0.normalizedCropRect = lowerHalf
        }
        #expect(cropped.history == "inline 240x320 degraded, queue \(size)")
        #expect(cropped.last?.quadrants == "YGYG")
        #expect(await media.calls(asset, square(side)) { $0.normalizedCropRect = lowerHalf }.last?.quadrants == "BRYG")
    }

    @Test func aPreviewCanBeASecondDegradedImage() async throws {
        let media = try MediaLibrary()
        let asset = try media.photo()
        _ = await media.calls(asset, square(600))
        try media.engine.renditions().flush()
        #expect(
            await media.calls(asset, square(1000)) { $0.deliveryMode = .fastFormat }.history == "queue 600x450 degraded"
        )
        let calls = await media.calls(asset, square(1000)) { $0.allowSecondaryDegradedImage = true }
        #expect(calls.history == "inline 320x240 degraded, queue 600x450 degraded, queue 1000x750")
    }

    @Test func theFirstImageIsInlineEvenWithNoCache() async throws {
        let media = try MediaLibrary()
        let asset = try media.photo()
        try media.engine.files.removeTree(media.engine.layout.cache)
        #expect(await media.calls(asset, square(400)).history == "inline 320x240 degraded, queue 400x300")
    }

    @Test func oneHugeSideFitsTheOther() async throws {
        let media = try MediaLibrary()
        let calls = await media.calls(try media.photo(), CGSize(width: 400, height: CGFloat.greatestFiniteMagnitude))
        #expect(calls.last?.description == "queue 400x300")
    }
}

extension MediaLibrary {
    /// The same library with an empty manager and no previews.
    func withNothingButThumbnails() throws -> MediaLibrary {
        try engine.set(.diskCache, to: "0")
        var fresh = self
        fresh.manager = PHCachingImageManager()
        fresh.manager.callbackQueue = manager.callbackQueue
        return fresh
    }
}
