import PhotosCore
import PhotosEngine
import Testing

@testable import Photos

@Suite struct CachingTests {
    let media: MediaLibrary
    var manager: PHCachingImageManager { media.manager }
    /// The memory that an image of 400x300 takes.
    let cost = 400 * 300 * 4

    init() throws { media = try MediaLibrary() }

    func start(_ assets: some Sequence<PHAsset>, side: CGFloat = 400) {
        manager.startCachingImages(for: Array(assets), targetSize: square(side), contentMode: .aspectFit, options: nil)
    }

    func stop(_ assets: some Sequence<PHAsset>, side: CGFloat = 400) {
        manager.stopCachingImages(for: Array(assets), targetSize: square(side), contentMode: .aspectFit, options: nil)
    }

    /// The indexes of the assets that are in memory once caching has settled.
    func ready(_ assets: [PHAsset], side: CGFloat = 400) throws -> [Int] {
        manager.waitForCaching()
        let specification = try ImageSpecification(square(side), .aspectFit, nil)
        return try assets.indices.filter {
            try ImageJob(specification, of: AssetMedia(assets[$0]), memory: manager.memory).cached != nil
        }
    }

    @Test func aCachedImageIsFinalAtOnceUntilStopped() async throws {
        let assets = try media.photos(3)
        start(assets)
        start(assets, side: 500)
        stop(assets, side: 500)
        #expect(try ready(assets) == [0, 1, 2] && ready(assets, side: 500).isEmpty)
        #expect(await media.calls(assets[1], square(400)).history == "inline 400x300")
        stop(assets.prefix(1))
        #expect(try ready(assets) == [1, 2])
        manager.stopCachingImagesForAllAssets()
        #expect(try ready(assets).isEmpty && manager.memory.byteCount == 0)
    }

    @Test func whatDoesNotFitWaitsForRoom() async throws {
        let assets = try media.photos(8)
        try media.engine.set(.memoryCache, to: "\(cost * 7 / 2)")
        start(assets)
        let first = try ready(assets)
        #expect(first.count == 3 && manager.memory.byteCount == cost * 3)
        let outsider = try #require(assets.indices.first { !first.contains($0) })
        #expect(await media.calls(assets[outsider], square(400)).last?.description == "queue 400x300")
        #expect(try ready(assets) == first)
        stop(first.map { assets[$0] })
        #expect(try Set(ready(assets)).subtracting(first).count == 3 && manager.memory.byteCount == cost * 3)
    }

    @Test func stoppingWhatDidNotFitLetsSmallerImagesOn() throws {
        let assets = try media.photos(3)
        try media.engine.set(.memoryCache, to: "\(cost * 2 - 1)")
        for index in 0...1 {
            start([assets[index]])
            #expect(try ready(assets) == [0])
        }
        start([assets[2]], side: 100)
        stop([assets[1]])
        #expect(try ready(assets, side: 100).contains(2))
    }

    @Test func requestedImagesLeaveLeastRecentlyUsedFirst() async throws {
        let assets = try media.photos(3)
        try media.engine.set(.memoryCache, to: "\(cost * 5 / 2)")
        for index in [0, 1, 0, 2] { _ = await media.calls(assets[index], square(400)) }
        #expect(try ready(assets) == [0, 2])
    }

    @Test func withoutHighQualityNoOriginalIsDecoded() throws {
        let assets = try media.photos(2)
        let before = try media.decodeCount
        manager.allowsCachingHighQualityImages = false
        start(assets)
        #expect(try ready(assets).isEmpty && media.decodeCount == before)
        #expect(manager.memory.byteCount == 2 * 320 * 240 * 4)
    }

    @Test func thePreheaterFollowsTheVisibleRange() throws {
        let assets = try media.photos(12)
        let all = media.library.use { PHAsset.fetchAssets(with: nil) }
        var preheater: ScrollPreheater? = ScrollPreheater(
            assets: all, manager: manager, targetSize: square(400), contentMode: .aspectFit)
        let before = try media.decodeCount
        for (visible, cached) in [(0..<2, 0..<4), (3..<5, 1..<7), (10..<99, 8..<12)] {
            preheater?.update(visibleRange: visible)
            #expect(try ready(assets) == Array(cached) && preheater?.cachedRange == cached)
        }
        #expect(try media.decodeCount - before == 11)
        preheater = nil
        #expect(try ready(assets).isEmpty)
    }
}
