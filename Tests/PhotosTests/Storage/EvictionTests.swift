import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

@Suite struct EvictionTests {
    let cloud: CloudLibrary
    let assets: [PHAsset]
    /// Of each of the four.
    let size: Int
    var media: MediaLibrary { cloud.media }

    init() throws {
        cloud = try CloudLibrary()
        assets = try cloud.media.photos(4)
        size = try cloud.media.blob(of: assets[0]).byteCount
    }

    /// A letter for each asset: managed or remote.
    var places: String { String(cloud.locations(assets).compactMap(\.rawValue.first)) }

    func open(_ asset: PHAsset, in engine: Library) throws -> File {
        let resource = try engine.read { try $0.resources(of: asset.record.id)[0] }
        return try engine.renditions().resourceFiles.open(resource, allowsNetwork: true)
    }

    @Test func theLeastRecentlyUsedGoAndDownloadsCountToo() async throws {
        try cloud.upload(assets)
        let paths = try assets.map { FilePath(try media.original(of: $0)) }
        let clock = Locked(Date())
        let engine = try Library(root: media.engine.layout.root) { clock.current }
        for index in [2, 0, 3, 1] {
            clock.withLock { $0 += 1000 }
            _ = try open(assets[index], in: engine)
        }
        try await eventually { try engine.read { try $0.mirroredBlobsByUse() }.last == media.blob(of: assets[1]).id }
        let report = try media.library.optimizeStorage(keeping: 2 * size + 1)
        #expect(places == "rmrm" && report.files == 2 && report.bytes == 2 * size)
        #expect(paths.map(engine.files.exists) == [false, true, false, true])
        #expect(await media.calls(assets[0], square(100)).last?.image != nil)

        _ = try open(assets[0], in: media.engine)
        #expect(places == "mmrr")
        let status = try media.library.libraryStatus()
        #expect(status.fileBytes == 2 * size && status.remoteFiles == 2 && status.waitingFiles == 0)

        let all = media.library.use { PHAsset.fetchAssets(with: nil) }
        #expect(try media.library.downloadOriginals(of: all).files == 2 && places == "mmmm")
    }

    @Test func theLastGoodCopyStays() throws {
        try cloud.upload(Array(assets[1...]))
        try FileManager.default.removeItem(at: cloud.remoteCopy(of: assets[1]))
        try Data(count: size).write(to: cloud.remoteCopy(of: assets[2]))
        let report = try media.library.optimizeStorage(keeping: 0)
        #expect(places == "mmmr" && report.problems.count == 2)
        #expect(try media.library.libraryStatus().waitingFiles == 1)
        for index in 1...2 {
            let sentAgain = try Data(contentsOf: cloud.remoteCopy(of: assets[index]))
            #expect(try sentAgain == Data(contentsOf: media.scratch.url("IMG_\(index).jpg")))
        }
    }

    @Test func nothingGoesWhileTheRemoteIsAway() throws {
        try cloud.upload(assets)
        try FileSystem().removeTree(media.scratch.path / "remote")
        #expect(
            #expect(throws: PHPhotosError.self) { try media.library.optimizeStorage(keeping: 0) }?.code == .networkError
        )
        #expect(places == "mmmm")
    }

    @Test func anAssetKeepsAThumbnailOrItsOriginal() async throws {
        let memo = media.scratch.url("memo.wav")
        try Tool.run("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine", "-t", "0.2", memo.path])
        let sound = try media.add([memo])
        try cloud.upload(assets + sound)
        try FileSystem().removeTree(media.engine.layout.cache)
        try await cloud.optimize(keeping: 0) { places == "rrrr" }
        #expect(cloud.locations(sound) == [.managed])
        for asset in assets { #expect(await media.calls(asset, square(100)).last?.image != nil) }
    }

    @Test func filesInUseInAnotherProcessStay() async throws {
        try cloud.upload(assets)
        let other = try Library(root: media.engine.layout.root)
        var file: File? = try open(assets[0], in: other)
        let resource = try other.read { try $0.resources(of: assets[1].record.id)[0] }
        let lent = try other.renditions().resourceFiles.namedPath(of: resource, allowsNetwork: false)
        try media.library.optimizeStorage(keeping: 0)
        #expect(places == "mmrr" && file != nil)
        file = nil
        try await cloud.optimize(keeping: 0) { places == "rmrr" }
        #expect(other.files.exists(lent))
    }

    @Test func theRowGoesBeforeTheFile() throws {
        try cloud.upload(assets)
        let path = FilePath(try media.original(of: assets[0]))
        let failing = try Library(
            root: media.engine.layout.root, files: FileSystem { $0 == .remove && $1 == path ? EIO : nil })
        try failing.setStorageBudget(0)
        #expect(throws: FileError.self) { try failing.optimizeStorage() }
        #expect(places == "rrrr" && failing.files.exists(path))
        try media.engine.collectGarbage()
        #expect(!failing.files.exists(path))
    }
}
