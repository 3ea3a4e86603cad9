import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportAlbumTests {
    let bench: ImportBench
    var files: CameraFiles { bench.files }

    init() throws {
        bench = try ImportBench()
        for name in ["in/a.jpg", "in/2024/b.jpg", "in/2024/Rome/c.jpg", "in/2025/Rome/d.jpg"] { try files.jpeg(name) }
        try files.scratch.write("in/papers/notes.txt", "words".utf8)
    }

    private var live: [String] {
        get throws { try bench.assets().filter { $0.trashedAt == nil }.map(\.filename).sorted() }
    }

    @Test func albumsMirrorTheTreeAndFollowMoves() throws {
        let options = PhotoImporter.Options(isInPlace: true, makesAlbumsFromFolders: true)
        try files.scratch.write("in/2025/Rome/copy.jpg", files.bytes("in/a.jpg"))
        try bench.run(["in"], .inPlace)
        for _ in 0..<2 { try bench.run(["in"], options) }
        #expect(
            try bench.albums() == [
                "in/2024/Rome: c.jpg", "in/2024: b.jpg", "in/2025/Rome: copy.jpg d.jpg", "in: copy.jpg",
            ])

        let renamed = try #require(bench.engine.read { try $0.collections(of: .album).first { $0.title == "2024" } })
        try bench.engine.write { try $0.updateCollection(renamed.id) { $0.title = "Last year" } }
        try bench.move("in/2025/Rome/d.jpg", to: "in/2024/d.jpg")
        try bench.run(["in"], options)
        #expect(
            try bench.albums() == [
                "in/2024/Rome: c.jpg", "in/2025/Rome: copy.jpg", "in/Last year: b.jpg d.jpg", "in: copy.jpg",
            ])
    }

    @Test func aRenamedFolderLeavesNoEmptyAlbumsBehind() throws {
        let options = PhotoImporter.Options(isInPlace: true, makesAlbumsFromFolders: true)
        try bench.run(["in"], options)
        try bench.move("in/2024", to: "in/Old")
        try bench.run(["in"], options)
        #expect(try bench.albums() == ["in/2025/Rome: d.jpg", "in/Old/Rome: c.jpg", "in/Old: b.jpg", "in: a.jpg"])
        #expect(try bench.engine.read { try $0.collections(of: .folder) }.map(\.title) == ["in", "2025", "Old"])
    }

    @Test func aCameraCardFillsTheImportsAlbum() throws {
        for name in ["one/DCIM/100CANON/x.jpg", "two/dcim/y.jpg"] { try files.jpeg(name) }
        for name in ["in", "one", "two/dcim"] { try bench.run([name]) }
        #expect(try bench.albums(.albumImported) == ["Imports: x.jpg y.jpg"] && bench.albums().isEmpty)
    }

    @Test func syncedFoldersAreReadOnlyAlbumsAndEvents() throws {
        try bench.run(["in"], .synced)
        #expect(try bench.albums(.albumSyncedAlbum) == ["2024: b.jpg c.jpg", "2025: d.jpg", "in: a.jpg"])
        #expect(try bench.albums(.albumSyncedEvent) == ["2024: b.jpg", "Rome: c.jpg", "Rome: d.jpg", "in: a.jpg"])
        try bench.library.use {
            let album = try #require(
                PHAssetCollection.fetchAssetCollections(with: .album, subtype: .albumSyncedAlbum, options: nil)
                    .firstObject)
            let asset = try #require(PHAsset.fetchAssets(in: album, options: nil).firstObject)
            #expect(asset.sourceType == .typeiTunesSynced && !asset.canPerform(.delete) && !album.canPerform(.rename))
            #expect(PHAsset.fetchAssets(with: nil).count == 0)
        }
        #expect(throws: PHPhotosError.self) {
            try bench.run(["in"], .init(album: bench.makeAlbum().album, isSynced: true))
        }
    }

    @Test(arguments: [false, true]) func aSyncFollowsItsFolders(isInPlace: Bool) throws {
        let options = PhotoImporter.Options(isInPlace: isInPlace, isSynced: true)
        try bench.run(["in"], options)
        try bench.move("in/2025", to: "away")
        try bench.move("in/2024/b.jpg", to: "in/2024/Rome/b.jpg")
        try files.jpeg("in/a.jpg", model: "Another")
        let summary = try bench.summary(["in"], options)
        #expect((summary.newAssets, summary.movedFiles, summary.vanishedFiles) == (0, 1, 1))
        #expect(try live == ["a.jpg", "b.jpg", "c.jpg"])
        #expect(try bench.albums(.albumSyncedAlbum) == ["2024: b.jpg c.jpg", "in: a.jpg"])
        #expect(try bench.albums(.albumSyncedEvent) == ["Rome: c.jpg b.jpg", "in: a.jpg"])
        #expect(
            try bench.bytes(of: #require(bench.assets().first { $0.filename == "a.jpg" })) == files.bytes("in/a.jpg"))

        try bench.move("away", to: "in/2025")
        #expect(try bench.summary(["in"], options).newAssets == 0 && live.count == 4)
        try bench.move("in", to: "away")
        try FileSystem().makeFolder(files.scratch.path / "in")
        try bench.run(["in"], options)
        #expect(try live.count == 4, "an empty mount point is an unplugged disk")
    }

    @Test func aSyncedAssetNeverStandsInForThePersonsOwn() throws {
        try bench.run(["in"], .synced)
        #expect(try bench.run(["in/a.jpg"]).map(\.outcome) == [.imported])
        try bench.remove("in/a.jpg")
        try bench.run(["in"], .synced)
        #expect(
            try bench.assets().filter { $0.filename == "a.jpg" && $0.trashedAt == nil }.map(\.source) == [.userLibrary])
    }
}
