import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@testable import PhotosEngine

@Suite struct RenditionTests {
    let fixture: RenditionFixture
    var renditions: Renditions { fixture.renditions }

    init() throws { fixture = try RenditionFixture() }

    @Test(arguments: [
        (sides(1200, 900), sides(320, 240)), (sides(100, 80), sides(100, 80)), (sides(3600, 300), sides(1440, 120)),
    ])
    func aThumbnailOutlivesItsProcess(picture: PixelSize, expected: PixelSize) throws {
        let resource = try fixture.picture("a.jpg", picture.width, picture.height)
        let file = try renditions.resourceFiles.open(resource, allowsNetwork: false)
        let hash = try #require(resource.blob).hash
        #expect(try renditions.thumbnails.make(from: file, hash: hash).sourceSize == picture)
        #expect(renditions.thumbnails.pixels(of: hash)?.size == expected)
        try renditions.thumbnails.flush()
        let reopened = try Library(root: fixture.library.layout.root).renditions()
        #expect(reopened.thumbnails.pixels(of: hash)?.quadrants == Quadrants.upright)
    }

    @Test func eachSizeComesFromTheSmallestSource() async throws {
        let resource = try fixture.picture()
        #expect(try await fixture.browse(resource, 100).size == sides(320, 240))
        #expect(try await fixture.browse(resource, 800).size == sides(800, 600))
        #expect(renditions.decodeCount == 2)
        #expect(try await fixture.browse(resource, 320).size == sides(320, 240))
        #expect(try await fixture.browse(resource, 321).size == sides(800, 600))
        let square = try fixture.render(resource, .exactly(sides(500, 500), fills: true))
        #expect((square.size, square.quadrants) == (sides(500, 500), Quadrants.upright))
        #expect(renditions.decodeCount == 2)
        #expect(try await fixture.browse(resource, 801).size == sides(801, 601))
        #expect(renditions.decodeCount == 3)
    }

    @Test func aFineImageUsesTheThumbnailOnlyWhenFarSmallerOrWhenItMust() async throws {
        let resource = try fixture.picture()
        try await fixture.browse(resource, 100)
        func decodes(_ side: Int, isFine: Bool) throws -> Int {
            let before = renditions.decodeCount
            #expect(
                try fixture.render(resource, .exactly(sides(side, side), fills: false, isFine: isFine)).size.width
                    == side)
            return renditions.decodeCount - before
        }
        #expect(
            try [decodes(300, isFine: false), decodes(120, isFine: true), decodes(200, isFine: true)] == [0, 0, 1])
        try FileManager.default.removeItem(at: fixture.scratch.url("a.jpg"))
        #expect(try decodes(300, isFine: true) == 0)
    }

    @Test func onePassWritesNoPreviewButASecondDoes() throws {
        let resource = try fixture.picture()
        for keeps in [false, true, true] {
            _ = try fixture.render(resource, .exactly(sides(600, 600), fills: false))
            try renditions.flush()
            #expect(try (renditions.previewBytes() > 0) == keeps)
        }
        #expect(renditions.decodeCount == 2)
    }

    @Test func theLeastRecentlyUsedPreviewGoesFirst() async throws {
        let a = try fixture.picture("a.jpg")
        let b = try fixture.picture("b.jpg")
        let c = try fixture.picture("c.jpg")
        try await fixture.browse(a, 600)
        let one = try renditions.previewBytes()
        try fixture.library.set(.diskCache, to: "\(one * 5 / 2)")
        for resource in [b, a, c, a] {
            fixture.clock.withLock { $0 += 100 }
            try await fixture.browse(resource, 600)
        }
        #expect(renditions.decodeCount == 3)
        let folder = renditions.previews.folder.description
        #expect(try FileManager.default.subpathsOfDirectory(atPath: folder).count { $0.hasSuffix(".jpg") } == 2)
        try await fixture.browse(b, 600)
        #expect(try (renditions.decodeCount, renditions.previewBytes()) == (4, one * 2))
    }

    @Test(arguments: [false, true]) func theCacheCanBeDeletedOrDamaged(damages: Bool) async throws {
        let resource = try fixture.picture()
        for side in [100, 600] { try await fixture.browse(resource, side) }
        try fixture.library.files.removeTree(fixture.library.layout.cache)
        if damages { try fixture.scratch.write("library/cache/thumbnails.sqlite", repeatElement(7, count: 9000)) }
        for side in [100, 600, 100, 600] {
            #expect(try await fixture.browse(resource, side).quadrants == Quadrants.upright)
        }
        #expect(renditions.decodeCount == 4)
    }

    @Test func discardLeavesNoTrace() async throws {
        let resource = try fixture.picture()
        for side in [100, 600] { try await fixture.browse(resource, side) }
        let hash = try #require(resource.blob).hash
        try renditions.discard([hash])
        #expect(renditions.thumbnails.pixels(of: hash) == nil)
        let files = try FileManager.default.subpathsOfDirectory(atPath: fixture.library.layout.cache.description)
        #expect(!files.contains { $0.hasSuffix(".jpg") })
    }

    @Test func anUndecodableFileIsTriedOnce() throws {
        let resource = try fixture.resource(
            fixture.scratch.write("bad.jpg", [0xFF, 0xD8, 0xFF, 0xE0, 0, 2, 1]), 900, 900)
        for framing in [Framing.full, .full, .atLeast(sides(50, 50), fills: true)] {
            let error = #expect(throws: PhotoError.self) { try fixture.render(resource, framing) }
            #expect(error?.code == .invalidResource && error?.description.contains("bad.jpg") == true)
        }
        #expect(renditions.decodeCount == 1)
    }

    @Test func anOlderDecodersFailureAndAnOldCrashDoNotCount() throws {
        let resource = try fixture.picture()
        let hash = try #require(resource.blob).hash
        let now = fixture.clock.current
        let failures = [
            DecodeFailure(reason: "old", decoder: WorkerPool.decoderVersion - 1, retryAt: nil),
            DecodeFailure(reason: "crash", decoder: WorkerPool.decoderVersion, retryAt: now - 1),
            DecodeFailure(reason: "crash", decoder: WorkerPool.decoderVersion, retryAt: now + 1),
        ]
        let outcomes = try failures.map { failure in
            try renditions.database.use { try $0.record(failure, of: hash) }
            return (try? fixture.render(resource, .full)) != nil
        }
        #expect(outcomes == [true, true, false])
    }

    @Test func transparencySurvives() async throws {
        let rows = Data(repeatElement([255, 0, 0, 255], count: 400).joined()) + Data(count: 1600)
        let png = try PixelBuffer(
            size: sides(800, 600), hasAlpha: true, bytes: (0..<600).reduce(into: Data()) { all, _ in all += rows })
        let resource = try fixture.resource(fixture.scratch.write("a.png", png.pngData()), 800, 600)
        for side in [100, 100, 500, 500] { #expect(try await fixture.browse(resource, side).quadrants == "R-R-") }
    }

    @Test func aWrongSizeInTheCatalogDoesNotDistort() throws {
        var resource = try fixture.picture()
        for claim in [sides(1000, 1000), .zero] {
            resource.size = claim
            #expect(try fixture.render(resource, .exactly(sides(600, 600), fills: false)).size == sides(600, 450))
            try renditions.discard([try #require(resource.blob).hash])
        }
    }

    @Test func framingNeverEnlargesOrLeavesThePicture() {
        var random = SeededRandom(seed: 4)
        func size() -> PixelSize { sides(.random(in: 1...900, using: &random), .random(in: 1...900, using: &random)) }
        func span() -> ClosedRange<Double> {
            let start = Double.random(in: 0...1, using: &random)
            return start...Double.random(in: start...1, using: &random)
        }
        for _ in 0..<2000 {
            let picture = size()
            let box = size()
            let fills = Bool.random(using: &random)
            let crop = Bool.random(using: &random) ? Framing.Crop(across: span(), down: span()) : nil
            let plan = Framing.exactly(box, fills: fills, crop: crop).plan(for: picture)
            #expect(plan.area.clipped(to: picture) == plan.area)
            #expect(!plan.size.isEmpty && box.covers(plan.size) && plan.area.size.covers(plan.size))
            if fills, crop == nil, picture.covers(box) { #expect(plan.size == box) }
        }
    }

    @Test func urgentWorkGoesFirst() async {
        let executor = PriorityExecutor(count: 1)
        let gate = DispatchSemaphore(value: 0)
        let order = Locked<[String]>([])
        await withCheckedContinuation { finished in
            executor.run { gate.wait() }
            executor.run(.import) { finished.resume() }
            executor.run(.prefetch) { order.withLock { $0.append("prefetch") } }
            for name in ["first", "second"] { executor.run(.visible) { order.withLock { $0.append(name) } } }
            gate.signal()
        }
        #expect(order.current == ["first", "second", "prefetch"])
    }
}
