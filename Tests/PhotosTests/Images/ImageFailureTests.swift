import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosTestSupport
import Testing

@Suite struct ImageFailureTests {
    let media: MediaLibrary

    init() throws { media = try MediaLibrary() }

    func expectOneError(
        _ asset: PHAsset, size: CGSize = square(600), crop: CGRect = .zero, _ code: PHPhotosError.Code,
        naming words: String
    ) async {
        for isSynchronous in [true, false] {
            let calls = await media.calls(asset, size, .aspectFill) {
                $0.isSynchronous = isSynchronous
                $0.resizeMode = .exact
                $0.normalizedCropRect = crop
            }
            let finals = calls.filter { !$0.flags.contains("degraded") }
            #expect(finals.history == "\(isSynchronous ? "inline" : "queue") nil \(code.rawValue)")
            #expect(finals.last?.error?.domain == PHPhotosErrorDomain)
            #expect(finals.last?.error?.localizedDescription.contains(words) == true)
        }
    }

    @Test func badSizesAndCrops() async throws {
        let asset = try media.photo()
        for side in [0, -5, CGFloat.nan, .infinity, 1e12, .greatestFiniteMagnitude] {
            await expectOneError(asset, size: square(side), .requestNotSupportedForAsset, naming: "target size")
            await expectOneError(
                asset, size: CGSize(width: 100, height: side), .requestNotSupportedForAsset, naming: "target size")
            let crops = [
                CGRect(x: 0.2, y: 0, width: side, height: 0.5), CGRect(x: 0, y: side - 1, width: 1, height: 1),
            ]
            for crop in crops {
                await expectOneError(asset, crop: crop, .requestNotSupportedForAsset, naming: "normalizedCropRect")
            }
        }
    }

    @Test func aMissingOriginalStillHasItsThumbnail() async throws {
        let asset = try media.photo()
        try FileManager.default.removeItem(at: media.original(of: asset))
        await expectOneError(asset, .missingResource, naming: "IMG_1")
        #expect(await media.calls(asset, square(100)).last?.description == "queue 320x240")
    }

    @Test func aDamagedOriginal() async throws {
        let assets = try media.photos(2)
        try media.replaceOriginal(of: assets[0]) { $0.removeLast(100) }
        await expectOneError(assets[0], size: square(500), .invalidResource, naming: "is damaged")
        try media.replaceOriginal(of: assets[1]) { $0 = Data(count: $0.count) }
        await expectOneError(assets[1], size: square(500), .invalidResource, naming: "cannot decode")
    }

    @Test func soundsAndStrangers() async throws {
        try Tool.run(
            "ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine", "-t", "0.2", media.scratch.url("memo.wav").path])
        await expectOneError(
            try media.add([media.scratch.url("memo.wav")])[0], .requestNotSupportedForAsset,
            naming: "memo.wav is a sound")
        await expectOneError(PHAsset(), .identifierNotFound, naming: "not fetched")
    }

    @Test func anOriginalOnlyInTheCloud() async throws {
        let asset = try media.photo()
        try media.makeRemote(asset)
        #expect(await media.calls(asset, square(600)).history == "inline 320x240 degraded, queue nil cloud 3164")
        #expect(PHAssetResource.assetResources(for: asset).map(\.location) == [.remote])
    }

    @Test func withdrawnAccessHidesEvenWhatIsInMemory() async throws {
        let owned = try media.photos(2)
        let app = PHPhotoLibrary(engine: media.engine, program: "app")
        let assets = owned.map { PHAsset($0.record, library: app) }
        try media.engine.write { try $0.setGrant(AccessGrant(readWrite: .authorized), for: "app") }
        for asset in assets {
            #expect(await media.calls(asset, square(600), .aspectFill) { $0.resizeMode = .exact }.last?.image != nil)
        }
        try media.engine.write {
            try $0.setGrant(AccessGrant(readWrite: .limited), selection: [owned[0].record.id], for: "app")
        }
        #expect(await media.calls(assets[0], square(100)).last?.image != nil)
        await expectOneError(assets[1], .accessUserDenied, naming: "selection")
        #expect(PHAssetResource.assetResources(for: assets[1]).isEmpty)
    }
}
