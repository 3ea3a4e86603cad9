import Photos
import PhotosCore
import Testing

@testable import PhotosEngine

/// These hold up every decoding lane, so that requests are certain to be waiting when they are joined or cancelled.
@Suite(.serialized) struct CancellationTests {
    let media: MediaLibrary

    init() throws { media = try MediaLibrary() }

    func whileDecodingIsHeld(_ body: () -> Void) {
        let gate = DispatchGroup()
        gate.enter()
        for _ in 0..<PriorityExecutor.decoding.count { PriorityExecutor.decoding.run { gate.wait() } }
        body()
        gate.leave()
    }

    func request(_ asset: PHAsset, _ log: CallLog) -> PHImageRequestID {
        log.during {
            media.manager.requestImage(
                for: asset, targetSize: square(700), contentMode: .aspectFit, options: nil, resultHandler: log.record)
        }
    }

    @Test func equalRequestsShareOneDecodeAndCancelAlone() async throws {
        let asset = try media.photo()
        let before = try media.decodeCount
        let logs = [CallLog(), CallLog(), CallLog()]
        whileDecodingIsHeld { media.manager.cancelImageRequest(logs.map { request(asset, $0) }[0]) }
        var endings: [String] = []
        for log in logs {
            endings.append(await log.finish(on: media.manager.callbackQueue).dropFirst().map(\.description).joined())
        }
        #expect(endings == ["queue nil cancelled 3072", "queue 700x525", "queue 700x525"])
        #expect(try media.decodeCount - before == 1)
    }

    @Test func cancelledWorkNeverReachesADecoder() async throws {
        let assets = try media.photos(9)
        let before = try media.decodeCount
        whileDecodingIsHeld {
            for asset in assets.prefix(4) { media.manager.cancelImageRequest(request(asset, CallLog())) }
            media.manager.startCachingImages(
                for: Array(assets[4..<8]), targetSize: square(700), contentMode: .aspectFit, options: nil)
            media.manager.stopCachingImagesForAllAssets()
            media.manager.waitForCaching()
        }
        #expect(await media.calls(assets[8], square(700)).last?.image != nil)
        #expect(try media.decodeCount - before == 1)
    }

    @Test func aCancelBeatsAResultThatIsStillQueued() async throws {
        let asset = try media.photo()
        let log = CallLog()
        let queue = media.manager.callbackQueue
        queue.suspend()
        let id = log.during {
            media.manager.requestImage(
                for: asset, targetSize: square(99), contentMode: .aspectFit, options: nil, resultHandler: log.record)
        }
        for _ in 0..<2 { media.manager.cancelImageRequest(id) }
        queue.resume()
        #expect(await log.finish(on: queue).history == "inline 320x240 degraded, queue nil cancelled 3072")
    }
}
