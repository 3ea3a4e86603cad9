import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosManagement
import PhotosTestSupport
import Testing

struct AppleLibraryTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    @Test(.bug("https://github.com/RhetTbull/osxphotos/issues/2165"), arguments: AppleBundle.Version.all)
    func everythingArrivesFromAnyVersion(version: AppleBundle.Version) throws {
        let bundle = AppleBundle(bench.files, version)
        try bundle.fill()
        let before = try bench.tree("")
        let rehearsal = try bench.run([""], .init(isDryRun: true))
        #expect(try bench.assets().isEmpty && bench.albumLines().isEmpty)
        let entries = try bench.run()
        #expect(rehearsal.map { "\($0.path) \($0.outcome)" } == entries.map { "\($0.path) \($0.outcome)" })
        #expect(
            entries.map(\.path).sorted()
                == (before.keys + [bundle.original(10)]).map { bench.files.url($0).path }.sorted())
        #expect(try bench.run().allSatisfy { $0.outcome != .imported && $0.outcome != .failed })
        #expect(try bench.tree("") == before)

        let assets = try bench.assets()
        #expect(assets.map(\.uuid) == (1...11).map(AppleBundle.uuid))
        let plain = assets[0]
        #expect(
            [plain.title, plain.caption, plain.localTime] == ["It's <1>", "Two\nlines", "2019-06-08T15:21:00 +2.0"])
        #expect(
            plain.keywords == ["Cão"] && plain.isFavorite && plain.traits == .selfie && plain.location?.latitude == 52.5
        )
        #expect(try bench.resources(of: assets[1])[0].blob == bench.resources(of: plain)[0].blob)
        #expect(assets[1].isHidden && assets[1].location == nil)
        #expect(
            [0, 1, 2, 8].map { assets[$0].subtypes } == [.hdr, .screenshot, [.live, .depthEffect], .highFrameRate])
        #expect(
            try bench.layout()[2...3] == [
                "photo live.jpg + fullSizePhoto FullSizeRender.jpeg + adjustmentData Adjustments.plist + adjustmentData live_O.AAE"
                    + " + pairedVideo live.mov + fullSizePairedVideo FullSizeRender.mov",
                "photo pair.jpg + alternatePhoto pair.dng",
            ])
        #expect(assets[2].size == PixelSize(width: 32, height: 48) && assets[2].adjustment?.formatVersion == "1.5")
        #expect(assets[3].traits == [.raw, .prefersRAW])
        #expect(
            assets[4...6].map { [$0.isUserPick, $0.isAutoPick, $0.representsBurst] } == [
                [false, false, false], [true, false, false], [false, true, true],
            ])
        #expect(assets.map { $0.trashedAt != nil } == (1...11).map { $0 == 8 })
        #expect(try bench.resources(of: assets[9]).map(\.blob) == [nil] && assets[9].size.width == 400)
        #expect(assets.map { $0.source == .cloudShared } == (1...11).map { $0 == 11 })
        #expect(
            try bench.albumLines() == [
                "Newest: pair.jpg live.jpg plain.jpg", "Trips/", "Trips/2019/20/",
                "Trips/2019/20/Manual: pair.jpg plain.jpg cloud.jpg",
                "Titled: plain.jpg live.jpg pair.jpg", "Empty:",
            ])
        #expect(try bench.engine.read { try $0.collections(uuids: [AppleBundle.uuid(50)]).first?.cover } == plain.id)
        #expect(try bench.albumLines(.albumCloudShared) == ["Family: shared.jpg"])
        #expect(try bench.albumLines(.albumSyncedFaces) == ["Katie: plain.jpg pair.jpg"])
    }

    @Test(.bug("https://github.com/RhetTbull/osxphotos/pull/142")) func brokenValuesCostOnlyThemselves() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg", ["ZDATECREATED": 82_665_413_681_585], attributes: ["ZTIMEZONENAME": "IDT"])
        try bundle.asset(
            2, "b.jpg", ["ZDATECREATED": NSNull()], attributes: ["ZTIMEZONENAME": "-03", "ZTIMEZONEOFFSET": -10800])
        try bundle.asset(3, "c.jpg", attributes: ["ZTIMEZONENAME": "IDT", "ZTIMEZONEOFFSET": 10800])
        try bundle.asset(4, "d.jpg", attributes: ["ZTIMEZONENAME": "Asia/Tokyo", "ZTIMEZONEOFFSET": 1e18])
        try bundle.asset(
            5, "e.jpg", ["ZADDEDDATE": 1e300, "ZMODIFICATIONDATE": "x", "ZWIDTH": 1e30],
            attributes: ["ZTIMEZONEOFFSET": NSNull()])
        try bundle.asset(
            6, "f.jpg", hasFile: false, ["ZDATECREATED": -1e15, "ZDIRECTORY": NSNull(), "ZFILENAME": NSNull()])
        try bundle.asset(7, "g.jpg", ["ZUUID": AppleBundle.uuid(3)])
        bundle.album(50, "Loop", [], ["ZKIND": 4000, "ZPARENTFOLDER": 50])
        bundle.album(51, "Inside", [1, 999], ["ZPARENTFOLDER": 50])
        try bundle.write()
        let entries = try bench.run()
        #expect(
            try bench.assets().sorted { $0.filename < $1.filename }.map(\.localTime) == [
                "2001-02-03T04:05:06 +2.0", "2001-02-03T04:05:06 -3.0", "2019-06-08T16:23:00 +3.0",
                "2019-06-08T22:24:00 +9.0",
                "2019-06-08T09:25:00 -4.0", nil, "2019-06-08T15:27:00 +2.0",
            ])
        #expect(entries[bundle.original(1)]?.reason?.contains("date is unusable") == true)
        #expect(entries[bundle.original(5)]?.guesses == [.timeZone])
        #expect(try bench.albumLines() == ["Loop/", "Loop/Inside: a.jpg"])
    }

    @Test(arguments: [true, false]) func aMissingOriginalIsHealed(byTheLibrary: Bool) throws {
        let bundle = AppleBundle(bench.files)
        try bench.files.jpeg("later/IMG_1.JPG", taken: "2019:06:08 15:21:00", identifier: "LIVE")
        try bench.files.movie("later/IMG_1.MOV", keys: ["content.identifier": "LIVE"])
        try bench.files.raw("later/IMG_1.DNG", taken: "2019:06:08 15:21:00")
        try bench.files.jpeg("another camera/IMG_1.JPG", taken: "2010:01:01 00:00:00")
        try bundle.asset(
            1, "IMG_1.JPG", hasFile: false, ["ZKINDSUBTYPE": 2, "ZMEDIAGROUPUUID": "LIVE", "ZFAVORITE": 1],
            attributes: ["ZORIGINALFILESIZE": bench.files.bytes("later/IMG_1.JPG").count])
        bundle.add("ZINTERNALRESOURCE", ["ZASSET": 1, "ZDATASTORESUBTYPE": 17])
        try bundle.write()
        let summary = try PhotoImporter(library: bench.library).run([bench.files.url(bundle.name)]) { _ in }
        #expect(summary.missingOriginals == 1 && summary.newAssets == 1)
        try bench.run(["another camera"])
        if byTheLibrary {
            for (suffix, ending) in ["JPG": ".jpeg", "MOV": "_3.mov", "DNG": "_4.dng"] {
                try bench.duplicate("later/IMG_1.\(suffix)", as: bundle.original(1, ending))
            }
        }
        try bench.run([byTheLibrary ? bundle.name : "later"])
        let assets = try bench.assets()
        #expect(assets.map(\.isFavorite) == [true, false] && assets[0].size == PixelSize(width: 64, height: 48))
        #expect(
            try bench.layout()[0].lowercased() == "photo img_1.jpg + alternatephoto img_1.dng + pairedvideo img_1.mov")
        #expect(try bench.resources(of: assets[0]).allSatisfy { $0.blob != nil })
    }

    @Test func anOriginalThatCameFirstIsShared() throws {
        let bundle = AppleBundle(bench.files)
        try bench.files.jpeg("earlier/IMG_1.JPG", taken: "2019:06:08 15:21:00", identifier: "LIVE")
        try bench.files.movie("earlier/IMG_1.MOV", keys: ["content.identifier": "LIVE"])
        let size: AppleBundle.Row = ["ZORIGINALFILESIZE": try bench.files.bytes("earlier/IMG_1.JPG").count]
        try bundle.asset(1, "IMG_1.JPG", hasFile: false, ["ZKINDSUBTYPE": 2], attributes: size)
        try bundle.asset(2, "IMG_2.JPG", hasFile: false, attributes: size)
        try bundle.write()
        try bench.run(["earlier"])
        let summary = try PhotoImporter(library: bench.library).run([bench.files.url(bundle.name)]) { _ in }
        #expect(summary.missingOriginals == 1)
        let hashes = try bench.assets().map { try bench.resources(of: $0).map(\.blob?.hash) }
        #expect(hashes[0].count == 2 && hashes[1] == hashes[0] && hashes[2] == [nil])
    }

    @Test(arguments: ["Photos.photoslibrary", "z/old Mac/Photos.photoslibrary", "z/renamed"])
    func looseCopiesAheadOfALibraryMakeNoSecondAssets(place: String) throws {
        let bundle = AppleBundle(bench.files)
        try bench.files.jpeg("0/b.jpg")
        try bundle.asset(1, "a.jpg")
        try bundle.asset(
            2, "b.jpg", hasFile: false, attributes: ["ZORIGINALFILESIZE": bench.files.bytes("0/b.jpg").count])
        try bundle.write()
        try bench.duplicate(bundle.original(1), as: "0/a.jpg")
        try bench.move(bundle.name, to: place)
        let summary = try PhotoImporter(library: bench.library).run([bench.files.url("")]) { _ in }
        #expect(try bench.assets().map(\.uuid) == [1, 2].map(AppleBundle.uuid) && summary.newAssets == 2)
        #expect(summary.missingOriginals == 1, "the library is read once")
        #expect(try bench.assets().allSatisfy { try bench.resources(of: $0)[0].blob != nil })
    }

    @Test func rawFilesOfOneSizeHealOnlyTheirOwnAssets() throws {
        let bundle = AppleBundle(bench.files)
        try bench.files.raw("later/A.DNG", taken: "2019:06:08 15:21:00")
        let size: AppleBundle.Row = ["ZORIGINALFILESIZE": try bench.files.bytes("later/A.DNG").count]
        // The same shot, one of a quarter of an hour later, and a namesake from another time.
        for (key, name) in [(1, "A.DNG"), (16, "B.DNG"), (20, "A.DNG")] {
            try bundle.asset(key, name, hasFile: false, attributes: size)
        }
        try bundle.write()
        try bench.run([bundle.name])
        try bench.run(["later"])
        try bench.run([bundle.name])
        #expect(try bench.assets().map { try bench.resources(of: $0)[0].blob != nil } == [true, false, false])
    }

    @Test(.bug("https://github.com/RhetTbull/osxphotos/issues/1459")) func aReferencedPairIsFoundByName() throws {
        let bundle = AppleBundle(bench.files)
        try bench.files.jpeg("outside/a.jpg")
        try bench.files.movie("outside/a.MOV")
        try bench.files.raw("outside/a.DNG")
        let folder = bench.files.url("outside").path
        try bundle.asset(1, "a.jpg", hasFile: false, ["ZDIRECTORY": folder, "ZFILENAME": "a.jpg", "ZKINDSUBTYPE": 2])
        bundle.add("ZINTERNALRESOURCE", ["ZASSET": 1, "ZDATASTORESUBTYPE": 17])
        try bundle.write()
        try bench.run([bundle.name])
        #expect(try bench.layout() == ["photo a.jpg + alternatePhoto a.DNG + pairedVideo a.MOV"])
    }

    @Test(arguments: [false, true]) func anOptionThatDoesNotApplyIsReported(isSynced: Bool) throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg")
        try bundle.write()
        let entries = try bench.run([""], .init(makesAlbumsFromFolders: !isSynced, isSynced: isSynced))
        #expect(entries.count { $0.reason?.contains("not mirrored") == true && !$0.isRoutine } == 1)
        #expect(try bench.assets().map(\.source) == [.userLibrary])
    }

    @Test func aSecondImportAddsAnEditAndKeepsWhatAPersonChanged() throws {
        let first = AppleBundle(bench.files)
        let second = AppleBundle(bench.files)
        try first.asset(1, "a.jpg")
        try first.write()
        try bench.run()
        let id = try bench.assets()[0].id
        try bench.engine.write { try $0.updateAsset(id) { $0.title = "mine" } }
        try second.asset(1, "a.jpg", hasFile: false, ["ZADJUSTMENTSSTATE": 2])
        try bench.files.jpeg(second.render(1, "_1_201_a.jpeg"))
        try second.write()
        try bench.run()
        #expect(try bench.layout() == ["photo a.jpg + fullSizePhoto FullSizeRender.jpeg"])
        #expect(try bench.assets()[0].title == "mine" && bench.assets()[0].adjustment != nil)
        try bench.engine.write { try $0.revertAsset(id, originals: bench.engine.renditions().resourceFiles) }
        try bench.run()
        #expect(try bench.layout() == ["photo a.jpg"])
    }

    @Test func otherBytesUnderAKnownIdentifierAreKept() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg")
        try bundle.write()
        try bench.run()
        try bench.files.jpeg(bundle.original(1), taken: "2002:02:02 02:02:02")
        #expect(try bench.run()[bundle.original(1)]?.outcome == .imported)
        #expect(try bench.run()[bundle.original(1)]?.outcome == .duplicate)
        #expect(try bench.layout() == ["photo a.jpg", "photo a.jpg"])
    }

    @Test func namesInTheDatabaseStayInside() throws {
        let bundle = AppleBundle(bench.files)
        try bench.files.jpeg("outside/Caf\u{E9}.jpg")
        try bench.files.scratch.write("outside/notes.txt", "private".utf8)
        let outside = bench.files.url("outside").path
        try bundle.asset(1, "a.jpg", hasFile: false, ["ZDIRECTORY": "../../outside", "ZFILENAME": "Caf\u{E9}.jpg"])
        try bundle.asset(2, "b.jpg", hasFile: false, ["ZDIRECTORY": outside, "ZFILENAME": "notes.txt"])
        try bundle.asset(3, "referenced.jpg", hasFile: false, ["ZDIRECTORY": outside, "ZFILENAME": "Cafe\u{301}.jpg"])
        try bundle.asset(4, "../../up.jpg", ["ZUUID": "../x"])
        try bench.files.jpeg(bundle.original(99))
        try bundle.write()
        let entries = try bench.run([bundle.name])
        let assets = try bench.assets()
        #expect(try assets.map { try bench.resources(of: $0)[0].blob != nil } == [false, false, true, true])
        #expect(entries.count { $0.outcome == .failed } == 2)
        #expect(!assets[3].filename.contains("/") && UUID(uuidString: assets[3].uuid) != nil)
        #expect(entries[bundle.original(99)]?.isRoutine == false)
    }

    @Test(arguments: [
        ("Old.photoslibrary/database/photos.db", "before macOS 10.15"), ("iPhoto Library/Library6.iPhoto", "iPhoto"),
        ("a.photolibrary/AlbumData.xml", "iPhoto"), ("a.photoslibrary/originals/0/x", "Photos.sqlite is missing"),
        ("a.photoslibrary/database/Photos.sqlite", "database cannot be read"),
    ])
    func whatCannotBeReadIsNamed(path: String, words: String) throws {
        try bench.files.scratch.write(path, [UInt8](repeating: 7, count: 4096))
        let entries = try bench.run()
        #expect(entries.map(\.outcome) == [.failed])
        #expect(
            entries.first?.reason?.contains(words) == true && entries.first?.reason?.contains(/staging|verify/) == false
        )
    }

    @Test func anInterruptedImportGoesOn() throws {
        let bundle = AppleBundle(bench.files)
        let keys = 1001...1600
        try bench.files.jpeg("seed.jpg")
        for key in keys {
            let burst: AppleBundle.Row = ["ZAVALANCHEUUID": "B", "ZAVALANCHEPICKTYPE": key == 1600 ? 16 : 8]
            try bundle.asset(key, "\(key).jpg", hasFile: false, key % 200 == 0 || key == 1001 ? burst : [:])
            try bench.duplicate("seed.jpg", as: bundle.original(key))
        }
        bundle.album(50, "All", keys.reversed())
        try bundle.write()
        let first = try bench.runAndStop([bundle.name])
        #expect(first.wasCancelled && (1..<keys.count).contains(first.newAssets))
        try bench.run([bundle.name])
        #expect(try bench.assets().map(\.uuid) == keys.map(AppleBundle.uuid))
        #expect(try bench.assets().filter(\.representsBurst).map(\.filename) == ["1600.jpg"])
        #expect(try bench.albumLines() == ["All: " + keys.reversed().map { "\($0).jpg" }.joined(separator: " ")])
    }
}
