import Photos
import PhotosCatalog
import PhotosManagement
import PhotosTestSupport
import Testing

/// The XMP files and the recipes in an archive of ordinary folders.
struct ArchivedSidecarTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    @Test func namesakesInFoldersOfOneNameKeepTheirOwnSidecars() throws {
        var paths: [String] = []
        for year in ["2019", "2020"] {
            let stem = "\(year)/DCIM/100APPLE/IMG_0001"
            try bench.files.jpeg("\(stem).JPG", taken: "\(year):05:01 10:00:00")
            try bench.xmp("\(stem).xmp", "dc:title='In \(year)'")
            try bench.files.scratch.write("\(stem).AAE", ImportBench.recipe("editor.\(year)").utf8)
            paths += ["JPG", "xmp", "AAE"].map { "\(stem).\($0)" }
        }
        try bench.pack("phone.zip", paths)
        try bench.run(["phone.zip"])
        let titles = try bench.assets().map { "\($0.captureDate?.clock.year ?? 0) \($0.title ?? "")" }
        #expect(titles.sorted() == ["2019 In 2019", "2020 In 2020"])
        #expect(try bench.layout() == Array(repeating: "photo IMG_0001.JPG + adjustmentData IMG_0001.AAE", count: 2))
    }

    @Test func aRecipeJoinsItsEditAndStaysAwayAfterARevert() throws {
        try bench.editedShot()
        try bench.files.scratch.write("IMG_0009.AAE", ImportBench.recipe().utf8)
        try bench.pack("phone.zip", ["IMG_0001.AAE", "IMG_0009.AAE", "IMG_E0001.JPG", "IMG_0001.JPG"])
        #expect(try bench.run(["phone.zip"], .init(isDryRun: true))["IMG_0001.AAE"]?.outcome == .sidecar)
        let report = try bench.run(["phone.zip"])
        #expect(report["IMG_0001.AAE"]?.outcome == .sidecar && report["IMG_0009.AAE"]?.outcome == .skipped)
        #expect(
            try bench.layout() == ["photo IMG_0001.JPG + fullSizePhoto IMG_E0001.JPG + adjustmentData IMG_0001.AAE"])
        #expect(try bench.assets()[0].adjustment?.formatIdentifier == "com.apple.photo")

        try bench.library.performChangesAndWait {
            PHAssetChangeRequest(for: PHAsset.fetchAssets(with: nil)[0]).revertAssetContentToOriginal()
        }
        try bench.run(["phone.zip"])
        #expect(try bench.layout() == ["photo IMG_0001.JPG"])
    }
}
