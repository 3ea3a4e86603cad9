import Photos
import PhotosCore
import PhotosTestSupport
import Testing

@Suite struct VideoAndLivePhotoTests {
    let media: MediaLibrary

    init() throws { media = try MediaLibrary() }

    /// The still gets its identifier through ImageIO, as in an app that builds Live Photos.
    func pair(still identifier: String = "PAIR") throws -> [URL] {
        let source = try #require(
            CGImageSourceCreateWithURL(Quadrants.write("plain.jpg", in: media.scratch, width: 800, height: 600), nil))
        let still = media.scratch.url("IMG_5.JPG")
        let destination = try #require(CGImageDestinationCreateWithURL(still, kUTTypeJPEG, 1, nil))
        CGImageDestinationAddImageFromSource(
            destination, source, 0, [kCGImagePropertyMakerAppleDictionary: ["17": identifier]])
        try #require(CGImageDestinationFinalize(destination))
        let tags = ["-movflags", "use_metadata_tags", "-metadata", "com.apple.quicktime.content.identifier=PAIR"]
        return [still, try Quadrants.writeVideo("IMG_5.MOV", in: media.scratch, options: tags)]
    }

    func video(_ asset: PHAsset, _ version: PHVideoRequestOptionsVersion = .current) async -> (
        asset: AVURLAsset?, error: PHPhotosError?
    ) {
        let options = PHVideoRequestOptions()
        options.version = version
        return await withCheckedContinuation { continuation in
            media.manager.requestAVAsset(forVideo: asset, options: options) { video, _, info in
                continuation.resume(returning: (video as? AVURLAsset, info?[PHImageErrorKey] as? PHPhotosError))
            }
        }
    }

    func live(_ asset: PHAsset) async -> (calls: [CallLog.Call], photo: PHLivePhoto?) {
        let log = CallLog()
        let last = Locked<PHLivePhoto?>(nil)
        log.during {
            _ = media.manager.requestLivePhoto(
                for: asset, targetSize: square(400), contentMode: .aspectFit, options: nil
            ) { photo, info in
                last.withLock { $0 = photo }
                log.record(photo?.image, info)
            }
        }
        return (await log.finish(on: media.manager.callbackQueue), last.current)
    }

    func live(_ urls: [URL], placeholder: UIImage? = nil) async -> (history: String, photo: PHLivePhoto?) {
        let log = CallLog()
        let last = Locked<PHLivePhoto?>(nil)
        log.during {
            _ = PHLivePhoto.request(
                withResourceFileURLs: urls, placeholderImage: placeholder, targetSize: .zero, contentMode: .aspectFit
            ) { photo, info in
                #expect((info[PHLivePhotoInfoErrorKey] == nil) == (photo != nil))
                last.withLock { $0 = photo }
                log.record(photo?.image, info)
            }
        }
        return (await log.finish(on: .main).history, last.current)
    }

    @Test func aVideoGivesItsFileAndItsPoster() async throws {
        let asset = try media.add([Quadrants.writeVideo("clip.mov", in: media.scratch, degrees: 90)])[0]
        let original = try #require(await video(asset).asset)
        #expect(
            try original.url.lastPathComponent == "clip.mov"
                && Data(contentsOf: original.url) == Data(contentsOf: media.scratch.url("clip.mov")))
        #expect(await media.calls(asset, square(1000)).last?.quadrants == "BRYG")
        let size = await withCheckedContinuation { continuation in
            media.manager.requestPlayerItem(forVideo: asset, options: nil) { item, _ in
                continuation.resume(returning: item?.presentationSize)
            }
        }
        #expect(size == CGSize(width: 240, height: 320))
        let poster = await withCheckedContinuation { continuation in
            media.manager.requestImageDataAndOrientation(for: asset, options: nil) { data, _, _, _ in
                continuation.resume(returning: data)
            }
        }
        #expect(poster.flatMap(UIImage.init(data:))?.size == size)

        try media.attach(Quadrants.writeVideo("trimmed.mov", in: media.scratch), to: asset, as: .fullSizeVideo)
        #expect(
            await [video(asset), video(asset, .original)].map(\.asset?.url.lastPathComponent) == [
                "trimmed.mov", "clip.mov",
            ])
    }

    @Test func aStillIsNeitherAVideoNorLive() async throws {
        let asset = try media.photo()
        #expect(await video(asset).error?.localizedDescription == "IMG_1.jpg has no video")
        #expect(await live(asset).calls.history == "queue nil 3306")
    }

    @Test func aLivePhotoOfAnAsset() async throws {
        let (calls, photo) = await live(try media.add(pair())[0])
        #expect(calls.history == "inline 320x240 degraded, queue 400x300")
        #expect(photo?.size == CGSize(width: 400, height: 300) && photo?.videoURL?.lastPathComponent == "IMG_5.MOV")
        #expect(PHAssetResource.assetResources(for: try #require(photo)).map(\.type) == [.photo, .pairedVideo])
    }

    @Test func aLivePhotoOfFiles() async throws {
        let urls = try pair()
        let (history, result) = await live(urls.reversed(), placeholder: UIImage())
        #expect(history == "inline 0x0 degraded, main 800x600")
        let photo = try #require(result)
        let movie = try #require(PHAssetResource.assetResources(for: photo).last)
        try await PHAssetResourceManager.default().writeData(
            for: movie, toFile: media.scratch.url("out.mov"), options: nil)
        #expect(try Data(contentsOf: media.scratch.url("out.mov")) == Data(contentsOf: urls[1]))

        let archive = try NSKeyedArchiver.archivedData(withRootObject: photo, requiringSecureCoding: true)
        let restored = try NSKeyedUnarchiver.unarchivedObject(ofClass: PHLivePhoto.self, from: archive)
        #expect(restored?.size == photo.size && restored?.videoURL == urls[1])
    }

    @Test func filesThatAreNoPair() async throws {
        let urls = try pair(still: "OTHER")
        #expect(await live(urls).history == "main nil 3302")
        #expect(await live([urls[0]]).history == "main nil 3302")
        #expect(await live([urls[0], media.scratch.url("absent.mov")]).history == "main nil 3303")
    }
}
