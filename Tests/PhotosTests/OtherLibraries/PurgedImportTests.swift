import PhotosCatalog
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct PurgedImportTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    private func purge(_ name: String) throws {
        let id = try bench.asset(named: name).id
        try bench.engine.write { try $0.purgeAsset(id) }
    }

    private var names: [String] { get throws { try bench.assets().map(\.filename).sorted() } }

    @Test(arguments: ["Apple", "Takeout", "zip", "export"]) func aPurgedPhotoStaysOutUntilItIsAskedFor(kind: String)
        throws
    {
        var source = "Takeout"
        if kind == "Apple" {
            let bundle = AppleBundle(bench.files)
            for (key, name) in [(1, "a.jpg"), (2, "b.jpg")] { try bundle.asset(key, name) }
            try bundle.write()
            source = bundle.name
        } else {
            for path in ["a.jpg", "b.jpg"].map({ "\(ImportBench.photos)/Photos from 2019/\($0)" }) {
                try bench.files.jpeg(path)
                try bench.googleJSON(path + ".json")
            }
        }
        if kind == "zip" {
            source = "takeout-001.zip"
            try bench.pack(
                source,
                ["a.jpg", "a.jpg.json", "b.jpg", "b.jpg.json"].map { "\(ImportBench.photos)/Photos from 2019/\($0)" })
        }
        try bench.run([source])
        if kind == "export" {
            try bench.export()
            source = "out"
        }
        try purge("a.jpg")

        let summary = try bench.summary([source])
        #expect(summary.purgedFiles > 0 && summary.count(of: .failed) == 0)
        #expect(try names == ["b.jpg"])
        var options = PhotoImporter.Options()
        options.includesPurgedFiles = true
        try bench.run([source], options)
        try bench.run([source])
        #expect(try names == ["a.jpg", "b.jpg"])
    }

    @Test func anOriginalThatRotsInAnAppleLibraryFails() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg")
        try bundle.write()
        try bench.run([bundle.name])
        try bench.files.scratch.write(bundle.original(1), bench.files.bytes(bundle.original(1)).dropLast(400))
        #expect(try bench.summary([bundle.name]).count(of: .failed) == 1 && names == ["a.jpg"])
    }

    @Test func anAssetThatWasPurgedWithoutItsOriginalStaysOut() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg", hasFile: false)
        try bundle.write()
        try bench.run([bundle.name])
        try purge("a.jpg")
        try bench.files.jpeg(bundle.original(1))
        #expect(try bench.summary([bundle.name]).purgedFiles == 1 && names == [])
    }
}
