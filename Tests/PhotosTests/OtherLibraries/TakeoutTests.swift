import Foundation
import PhotosCatalog
import PhotosCore
import PhotosManagement
import PhotosTestSupport
import Testing

struct TakeoutTests {
    let bench: ImportBench
    let photos = ImportBench.photos
    let year = ImportBench.year

    init() throws { bench = try ImportBench() }

    @Test func theJSONGivesTheInstantAndTheFileGivesTheOffset() throws {
        // The instant is 13:20:00 UTC.
        let tokyo = ["geoData": ["latitude": 35.68, "longitude": 139.69, "altitude": 0]]
        let cases: [(name: String, exif: String?, more: [String: Any], expected: String)] = [
            ("gap.jpg", "2019:06:08 19:05:00", tokyo, "2019-06-08T19:05:00 +5.8"),
            ("utc.jpg", "2019:06:08 13:20:00", [:], "2019-06-08T13:20:00 +0.0"),
            ("corrected.jpg", "2001:01:01 00:00:00", tokyo, "2019-06-08T22:20:00 +9.0"),
            ("IMG_20190608_152000.jpg", nil, [:], "2019-06-08T15:20:00 +2.0"),
            ("bare.jpg", nil, [:], "2019-06-08T09:20:00 -4.0"),
            ("zero.jpg", "2001:01:01 00:00:00", ["photoTakenTime": ["timestamp": "0"]], "2001-01-01T00:00:00 -5.0"),
            ("early.jpg", nil, ["photoTakenTime": ["timestamp": "-86400"]], "1969-12-30T19:00:00 -5.0"),
            ("upload.jpg", nil, ["photoTakenTime": ["timestamp": ""]], "2023-11-14T17:13:20 -5.0"),
        ]
        for (name, exif, more, _) in cases {
            try bench.files.jpeg("\(year)/\(name)", taken: exif)
            try bench.googleJSON("\(year)/\(name).json", more)
        }
        let entries = try bench.run()
        for (name, _, _, expected) in cases { #expect(try bench.asset(named: name).localTime == expected, "\(name)") }
        #expect(
            ["gap.jpg", "bare.jpg", "upload.jpg"].map { entries[$0]?.guesses } == [
                [], [.timeZone], [.date, .timeZone],
            ])
    }

    @Test func flagsPlacesAndPeople() throws {
        let fields: [String: [String: Any]] = [
            "a": [
                "favorited": true, "description": "Cão & <b>", "people": [["name": "Ana"], ["name": "Bo"]],
                "geoData": ["latitude": 1.5, "longitude": 0], "geoDataExif": ["latitude": 9, "longitude": 9],
            ],
            "b": ["archived": true, "geoDataExif": ["latitude": 9, "longitude": 8], "people": [["name": "Ana"]]],
            "c": ["trashed": true],
        ]
        for (name, more) in fields {
            try bench.files.jpeg("\(year)/\(name).jpg")
            try bench.googleJSON("\(year)/\(name).jpg.json", more)
        }
        try bench.run()
        let assets = try bench.assets()
        #expect(
            assets.map { [$0.isFavorite, $0.isHidden, $0.trashedAt != nil] } == [
                [true, false, false], [false, true, false], [false, false, true],
            ])
        #expect(assets.map(\.location?.latitude) == [1.5, 9, nil])
        #expect(assets[0].caption == "Cão & <b>")
        #expect(try bench.albumLines(.albumSyncedFaces) == ["Ana: a.jpg b.jpg", "Bo: a.jpg"])
    }

    @Test(arguments: ["Bin", "Trash"]) func aKeptCopyBeatsOneInTheTrash(trash: String) throws {
        try bench.files.jpeg("\(year)/a.jpg")
        try bench.duplicate("\(year)/a.jpg", as: "\(photos)/\(trash)/a.jpg")
        try bench.googleJSON("\(year)/a.jpg.json")
        try bench.googleJSON("\(photos)/\(trash)/a.jpg.json", ["trashed": true])
        try bench.run()
        #expect(try bench.assets().map(\.trashedAt) == [nil])
        #expect(try bench.albumLines().isEmpty)
    }

    @Test(.bug("https://github.com/simulot/immich-go/issues/877")) func anEditInAnAlbumAndAYearIsOneAsset() throws {
        for name in ["a.jpeg", "a-edited.jpeg"] {
            try bench.files.jpeg("\(year)/\(name)", taken: "2019:06:08 15:20:00")
            try bench.duplicate("\(year)/\(name)", as: "\(photos)/Trip/\(name)")
        }
        for folder in [year, "\(photos)/Trip"] { try bench.googleJSON("\(folder)/a.jpeg.json", title: "a.jpeg") }
        try bench.googleAlbum("\(photos)/Trip", title: "Trip")
        let entries = try bench.run()
        #expect(try bench.layout() == ["photo a.jpeg + fullSizePhoto a-edited.jpeg"])
        #expect(try bench.assets()[0].adjustment != nil)
        #expect(try bench.albumLines() == ["Trip: a.jpeg"])
        #expect(
            entries.map(\.outcome.rawValue).sorted() == [
                "duplicate", "duplicate", "imported", "imported", "sidecar", "sidecar", "sidecar",
            ])
        try bench.export()
        #expect(try bench.files.bytes("out/a.jpeg") == bench.files.bytes("\(year)/a.jpeg"))
        #expect(try bench.files.bytes("out/a_edited.jpeg") == bench.files.bytes("\(year)/a-edited.jpeg"))
    }

    @Test(.bug("https://github.com/simulot/immich-go/issues/877"), arguments: ["", "takeout.zip"])
    func anAlbumMayHaveTheEditAlone(archive: String) throws {
        for name in ["a.jpg", "a-edited.jpg"] { try bench.files.jpeg("\(year)/\(name)") }
        try bench.duplicate("\(year)/a-edited.jpg", as: "\(photos)/Best/a-edited.jpg")
        for folder in [year, "\(photos)/Best"] { try bench.googleJSON("\(folder)/a.jpg.json") }
        if !archive.isEmpty { try bench.pack(archive, bench.tree("").keys.sorted()) }
        try bench.run()
        #expect(try bench.layout() == ["photo a.jpg + fullSizePhoto a-edited.jpg"])
        #expect(try bench.albumLines() == ["Best: a.jpg"])
    }

    @Test(
        .bug("https://github.com/simulot/immich-go/issues/121"),
        arguments: [
            ("IMG_1.JPG", "IMG_1.MP4"), ("IMG_1(1).JPG", "IMG_1(1).MP4"), ("PXL_1.MP.jpg", "PXL_1.MP"),
            ("PXL_1.MP~2.jpg", "PXL_1.MP~2"),
        ])
    func aMovieWithNoDateOrJSONJoinsItsStill(still: String, movie: String) throws {
        try bench.files.jpeg("\(year)/\(still)")
        try bench.files.movie("clip.mp4", seconds: 2)
        try bench.duplicate("clip.mp4", as: "\(year)/\(movie)")
        try bench.googleJSON("\(year)/\(still).json", ["trashed": still == "IMG_1(1).JPG"])
        let entries = try bench.run(["Takeout"])
        #expect(try bench.layout() == ["photo \(still) + pairedVideo \(movie)"])
        #expect(
            try bench.assets().map { [$0.timestamp == 1_560_000_000, $0.subtypes.contains(.live)] } == [[true, true]])
        #expect(entries[movie]?.guesses == [.partner])
    }

    @Test(.bug("https://github.com/aronreid/google-takeout-fixer/issues/1")) func identifiersAndDatesBeatNames() throws
    {
        for (still, movie, identifier) in [("a.jpg", "a(1).mov", "ONE"), ("a(1).jpg", "a.mov", "TWO")] {
            try bench.files.jpeg("\(year)/\(still)", identifier: identifier)
            try bench.files.movie("\(year)/\(movie)", keys: ["content.identifier": identifier])
            try bench.googleJSON("\(year)/\(still).json", ["description": identifier])
        }
        try bench.files.jpeg("\(year)/b.jpg")
        try bench.files.movie("\(year)/b.mp4")
        try bench.googleJSON("\(year)/b.jpg.json")
        try bench.googleJSON("\(year)/b.mp4.json", taken: 1_570_000_000)
        try bench.run()
        #expect(
            try bench.layout().sorted() == [
                "photo a(1).jpg + pairedVideo a.mov", "photo a.jpg + pairedVideo a(1).mov", "photo b.jpg",
                "video b.mp4",
            ])
        #expect(try bench.asset(named: "a.jpg").caption == "ONE")
        #expect(try bench.asset(named: "a.jpg").timestamp == 1_560_000_000)
    }

    @Test func albumsAreToldByContent() throws {
        let folders = [
            "Été_ 2019", "Trip", "Trip(1)", "Sans titre(9)", "Fotos von 2019", "Lost in 2019", "Papierkorb",
            "2013-12-23 #2",
        ]
        for (index, folder) in folders.enumerated() {
            try bench.files.jpeg("\(photos)/\(folder)/\(index).jpg")
            try bench.googleJSON("\(photos)/\(folder)/\(index).jpg.json")
        }
        try bench.files.jpeg("\(photos)/Trip/older.jpg")
        try bench.googleJSON("\(photos)/Trip/older.jpg.json", taken: 1_000_000_000)
        try bench.googleAlbum("\(photos)/Été_ 2019", title: "Été/ 2019", file: "métadonnées.json")
        try bench.googleAlbum("\(photos)/Trip", title: "Trip", file: "Metadaten.json")
        try bench.files.scratch.write("\(photos)/Trip(1)/metadata.json", #"{"albumData": {"title": "Trip"}}"#.utf8)
        for index in [3, 4, 7] {
            try bench.googleAlbum("\(photos)/\(folders[index])", title: index == 3 ? "" : folders[index])
        }
        let own = try bench.makeAlbum()
        let expected = [
            "Trip: older.jpg 1.jpg", "Lost in 2019: 5.jpg", "Sans titre(9): 3.jpg", "Trip: 2.jpg", "Été/ 2019: 0.jpg",
        ]
        #expect(try bench.run()["5.jpg"]?.guesses.contains(.album) == true)
        #expect(try bench.albumLines() == expected)
        #expect(try bench.run().allSatisfy { $0.outcome != .imported })
        #expect(try bench.albumLines() == expected)
        #expect(try bench.engine.read { try $0.members(of: own.id).count } == 2)
    }

    @Test func sidecarsReadAlikeHoweverTheyWereSaved() throws {
        let text =
            "{\n\"title\": \"x.jpg\",\n\"description\": \"Café\",\n\"photoTakenTime\": {\"timestamp\": \"1560000000\"}\n}\n"
        let forms: [Data?] = [
            Data(("\u{FEFF}" + text).utf8), Data(text.replacing("\n", with: "\r\n").utf8), text.data(using: .utf16),
            text.data(using: .utf16BigEndian), text.data(using: .utf16LittleEndian), text.data(using: .windowsCP1252),
            Data(
                text.replacing("photoTakenTime", with: "PHOTOTAKENTIME").replacing("\"1560000000\"", with: "1560000000")
                    .utf8),
        ]
        for (index, form) in forms.enumerated() {
            try bench.files.jpeg("\(index)/x.jpg")
            try bench.files.scratch.write("\(index)/x.jpg.json", #require(form))
        }
        try bench.run()
        #expect(
            try bench.assets().map { "\($0.caption ?? "") \($0.timestamp ?? 0)" }
                == forms.map { _ in "Café 1560000000" })
    }

    @Test func aDamagedSidecarCostsOnlyItsOwnFields() throws {
        for name in ["a", "b"] { try bench.files.jpeg("\(year)/\(name).jpg", taken: "2019:01:01 10:00:00") }
        try bench.files.scratch.write("\(year)/a.jpg.json", #"{"title": "a.jpg", "photoTa"#.utf8)
        try bench.googleJSON(
            "\(year)/b.jpg.json", title: "../../b.jpg",
            [
                "photoTakenTime": ["timestamp": "1e300"], "geoData": ["latitude": 95, "longitude": 1],
                "description": "kept",
            ])
        let entries = try bench.run()
        #expect(
            try bench.assets().map { "\($0.filename) \($0.localTime ?? "") \($0.caption ?? "-")" } == [
                "a.jpg 2019-01-01T10:00:00 -5.0 -", "b.jpg 2019-01-01T10:00:00 -5.0 kept",
            ])
        #expect(entries["a.jpg.json"]?.reason?.contains("damaged") == true)
        #expect(entries["b.jpg.json"]?.reason?.contains("photoTakenTime, geoData cannot be read") == true)
    }

    @Test func aLaterImportFillsGapsAndKeepsWhatAPersonChanged() throws {
        for name in ["a.jpg", "a-edited.jpg"] { try bench.files.jpeg("\(year)/\(name)") }
        try bench.run()
        let id = try bench.assets()[0].id
        try bench.engine.write { try $0.updateAsset(id) { $0.caption = "mine" } }
        try bench.engine.write { try $0.revertAsset(id, originals: bench.engine.renditions().resourceFiles) }
        try bench.googleJSON("\(year)/a.jpg.json", ["description": "Google's", "favorited": true])
        try bench.run()
        #expect(try bench.layout() == ["photo a.jpg"])
        #expect(
            try bench.assets().map { "\($0.caption ?? "") \($0.timestamp ?? 0) \($0.isFavorite)" } == [
                "mine 1560000000 true"
            ])
    }

    @Test func otherProgramsJSONMakesNoTakeout() throws {
        try bench.files.jpeg("site/a.jpg")
        try bench.files.scratch.write("site/a.jpg.json", #"{"title": "A", "description": "not Google's"}"#.utf8)
        #expect(try bench.run()["a.jpg.json"]?.outcome == .skipped)
        #expect(try bench.assets().map(\.caption) == [nil])
        #expect(try bench.albumLines().isEmpty)
    }

    @Test func inPlaceCopiesNothing() throws {
        try bench.files.jpeg("\(year)/a.jpg")
        try bench.googleJSON("\(year)/a.jpg.json")
        for outcome in [ImportEntry.Outcome.imported, .duplicate] {
            #expect(try bench.run([""], .init(isInPlace: true))["a.jpg"]?.outcome == outcome)
        }
        let asset = try bench.asset(named: "a.jpg")
        #expect(try bench.resources(of: asset).map(\.blob?.location?.kind) == [.referenced])
        #expect(asset.timestamp == 1_560_000_000)
    }
}

@Suite(.enabled(if: ProcessInfo.processInfo.environment["PHOTOKIT_CORPUS"] != nil, "set PHOTOKIT_CORPUS to the corpus"))
struct TakeoutCorpusTests {
    private func imported(_ name: String) throws -> (bench: ImportBench, entries: [ImportEntry]) {
        let folder = URL(fileURLWithPath: ProcessInfo.processInfo.environment["PHOTOKIT_CORPUS"] ?? "").appending(
            path: "takeout/\(name)")
        let bench = try ImportBench()
        var entries: [ImportEntry] = []
        try PhotoImporter(library: bench.library).run([folder]) { entries.append($0) }
        let paths = try Tool.run("find", [folder.path, "-type", "f"]).text.split(separator: "\n").map(String.init)
        #expect(entries.map(\.path).sorted() == paths.sorted())
        return (bench, entries)
    }

    @Test func english() throws {
        let (bench, entries) = try imported("osxphotos")
        #expect(
            try bench.assets().map { "\($0.filename) \($0.localTime ?? "")" }.sorted() == [
                "IMG_1523_no_location.jpg 2016-10-09T20:34:34 -7.0", "IMG_3984.jpeg 2016-03-28T17:05:08 -7.0",
                "IMG_4547.jpg 2017-06-20T17:18:00 +9.5", "Tulips.jpg 2019-07-04T16:24:01 -7.0",
            ])
        #expect(try bench.layout().contains("photo IMG_3984.jpeg + fullSizePhoto IMG_3984-edited.jpeg"))
        #expect(try bench.asset(named: "IMG_3984.jpeg").caption == "Flowering Tree")
        #expect(try bench.asset(named: "IMG_1523_no_location.jpg").location == nil)
        #expect(try bench.albumLines() == ["Adelaide: IMG_4547.jpg"])
        #expect(entries["IMG_1523.jpg.json"]?.outcome == .skipped)
    }

    @Test func french() throws {
        let (bench, entries) = try imported("immich-go-french")
        #expect(
            try bench.assets().compactMap(\.localTime).sorted() == [
                "2023-10-06T08:30:00 +2.0", "2023-10-06T08:31:08 +2.0", "2023-10-06T08:35:28 +2.0",
            ])
        #expect(try bench.albumLines() == ["Sans titre(9): PXL_20231006_063108407.jpg"])
        #expect(entries.allSatisfy { [.imported, .sidecar].contains($0.outcome) && $0.guesses.isEmpty })
    }
}
