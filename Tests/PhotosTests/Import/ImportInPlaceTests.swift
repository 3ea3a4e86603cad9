import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportInPlaceTests {
    let bench: ImportBench
    let album: CollectionID
    var files: CameraFiles { bench.files }

    /// a.jpg and b.jpg are in place, and a.jpg is in an album.
    init() throws {
        bench = try ImportBench()
        for name in ["in/a.jpg", "in/b.jpg"] { try bench.files.jpeg(name) }
        try bench.run(["in"], .inPlace)
        let id = try bench.makeAlbum().id
        try bench.engine.write { try $0.append([1], toAlbum: id) }
        album = id
    }

    @discardableResult private func rescan() throws -> ImportSummary { try bench.summary(["in"], .inPlace) }

    /// Each asset has the name and the bytes of a file, and the first is still in its album.
    private func expectAssets(_ paths: String..., at location: SourceLocation = #_sourceLocation) throws {
        let assets = try bench.assets()
        #expect(assets.map(\.filename) == paths.map { FilePath($0).name }, sourceLocation: location)
        #expect(try assets.map(bench.bytes) == paths.map { try files.bytes("in/" + $0) }, sourceLocation: location)
        #expect(try bench.engine.read { try $0.members(of: album) } == [assets[0].id], sourceLocation: location)
    }

    @Test func nothingIsCopiedAndAPurgeLeavesTheFile() throws {
        try expectAssets("a.jpg", "b.jpg")
        #expect(
            try !FileSystem().exists(bench.engine.layout.originals) && bench.assets().allSatisfy(bench.hasThumbnail))
        try bench.engine.write { try $0.purgeAsset(2) }
        #expect(try bench.run(["in"], .inPlace).map(\.outcome) == [.duplicate, .skipped], "nor is the purge undone")
        try bench.run(["in/b.jpg"], .inPlace)
        try expectAssets("a.jpg", "b.jpg")
    }

    @Test func movesAndRenamesAreFollowed() throws {
        try bench.move("in/a.jpg", to: "in/deep/z.jpg")
        let summary = try rescan()
        #expect((summary.movedFiles, summary.newAssets, summary.vanishedFiles) == (1, 0, 0))
        try expectAssets("deep/z.jpg", "b.jpg")
        #expect(try rescan().movedFiles == 0)
    }

    @Test func swappedNamesAreFollowed() throws {
        for (old, new) in [("a", "x"), ("b", "a"), ("x", "b")] { try bench.move("in/\(old).jpg", to: "in/\(new).jpg") }
        #expect(try rescan().movedFiles == 2)
        try expectAssets("b.jpg", "a.jpg")
    }

    @Test func aChangedFileStaysItsAsset() throws {
        let before = try bench.assets()[0]
        try bench.engine.write { try $0.updateAsset(1) { $0.caption = "Mine" } }
        try files.encode("in/a.jpg", from: "testsrc=s=32x32", ["-frames:v", "1"])
        try files.tag("in/a.jpg", ["-XMP:Title=New", "-XMP:Description=Theirs"])
        #expect(try bench.run(["in"], .inPlace)["a.jpg"]?.reason?.contains("has changed") == true)
        try expectAssets("a.jpg", "b.jpg")
        let after = try bench.assets()[0]
        #expect(after.uuid == before.uuid && after.size.width == 32 && after.contentVersion > before.contentVersion)
        #expect(try after.title == "New" && after.caption == "Mine" && bench.hasThumbnail(after))
        #expect(try rescan().count(of: .duplicate) == 2)
    }

    @Test func aNewFileUnderAMovedOnesNameIsANewAsset() throws {
        try bench.move("in/a.jpg", to: "in/z/a.jpg")
        try files.jpeg("in/a.jpg", model: "Another")
        try rescan()
        try expectAssets("z/a.jpg", "b.jpg", "a.jpg")
    }

    @Test func namesThatAllShiftByOneAreFollowed() throws {
        for (old, new) in [("b", "c"), ("a", "b")] { try bench.move("in/\(old).jpg", to: "in/\(new).jpg") }
        try files.jpeg("in/a.jpg", model: "Another")
        try rescan()
        try expectAssets("b.jpg", "c.jpg", "a.jpg")
    }

    @Test func anUnpluggedDiskLosesNothingAndMayComeBackElsewhere() throws {
        try bench.move("in", to: "away")
        #expect(try rescan().count(of: .failed) == 1)
        try FileSystem().makeFolder(files.scratch.path / "in")
        #expect(try rescan().vanishedFiles == 0 && bench.assets().allSatisfy(bench.hasThumbnail))
        #expect(#expect(throws: PhotoError.self) { try bench.bytes(of: bench.assets()[0]) }?.code == .missingResource)
        try bench.move("away", to: "in/disk")
        #expect(try rescan().movedFiles == 2)
        try expectAssets("disk/a.jpg", "disk/b.jpg")
    }

    @Test func aDeletedFileLeavesItsAssetOrFallsBackOnACopy() throws {
        try files.scratch.write("in/z/a.jpg", files.bytes("in/a.jpg"))
        #expect(try rescan().count(of: .duplicate) == 3)
        let lost = try files.bytes("in/b.jpg")
        for name in ["in/a.jpg", "in/b.jpg"] { try bench.remove(name) }
        #expect(try bench.bytes(of: bench.assets()[0]) == files.bytes("in/z/a.jpg"), "even before a rescan")
        #expect(try rescan().vanishedFiles == 2 && rescan().vanishedFiles == 1)
        try files.scratch.write("in/b.jpg", lost)
        try rescan()
        try expectAssets("z/a.jpg", "b.jpg")
    }

    @Test func anOrdinaryImportCopiesThemIn() throws {
        #expect(try bench.summary(["in"]).count(of: .imported) == 2)
        let bytes = try files.bytes("in/a.jpg")
        try bench.remove("in")
        #expect(try bench.assets().count == 2 && bench.bytes(of: bench.assets()[0]) == bytes)
    }

    @Test func withARemoteAChangedFileGetsANewAssetInTheOldOnesAlbums() throws {
        let remote = try Scratch()
        try bench.library.setRemote(remote.path.description)
        _ = try LibrarySync(library: bench.library).run()
        try files.jpeg("in/a.jpg", model: "Another")
        try rescan()
        #expect(try LibrarySync(library: bench.library).run().problems.isEmpty)
        let (old, new) = try bench.engine.read { (try #require(try $0.asset(1)), try #require(try $0.asset(3))) }
        #expect(try old.trashedAt != nil && new.trashedAt == nil && bench.bytes(of: new) == files.bytes("in/a.jpg"))
        #expect(try bench.engine.read { try $0.members(of: album, passing: .visible) } == [3])
    }
}
