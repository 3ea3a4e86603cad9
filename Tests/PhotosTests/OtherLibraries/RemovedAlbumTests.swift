import PhotosCatalog
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct RemovedAlbumTests {
    @Test(arguments: [true, false]) func onlyAnExportBringsBackRemovedAlbumsAndMembers(isApple: Bool) throws {
        let bench = try ImportBench()
        let bundle = AppleBundle(bench.files)
        if isApple {
            for (key, name) in [(1, "a.jpg"), (2, "b.jpg")] { try bundle.asset(key, name) }
            bundle.album(50, "Gone", [1])
            bundle.album(51, "Trip", [1, 2])
            try bundle.write()
        } else {
            for name in ["a.jpg", "b.jpg"] { try bench.files.jpeg("\(ImportBench.photos)/Trip/\(name)") }
            try bench.duplicate("\(ImportBench.photos)/Trip/a.jpg", as: "\(ImportBench.photos)/Gone/a.jpg")
            for title in ["Gone", "Trip"] { try bench.googleAlbum("\(ImportBench.photos)/\(title)", title: title) }
        }
        let source = [isApple ? bundle.name : "Takeout"]
        try bench.run(source)
        let imported = try bench.albumLines()
        try bench.export()

        let removed = try bench.asset(named: "b.jpg").id
        try bench.engine.write { transaction in
            for album in try transaction.collections(of: .album) {
                if album.title == "Gone" { try transaction.deleteCollection(album.id) }
                if album.title == "Trip" { try transaction.remove(removed, fromAlbum: album.id) }
            }
        }
        try bench.run(source)
        #expect(try bench.albumLines() == ["Trip: a.jpg"])
        try bench.run(["out"])
        #expect(try bench.albumLines().sorted() == imported.sorted() && imported.count == 2)
    }
}
