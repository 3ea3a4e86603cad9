import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosManagement
import PhotosTestSupport
import Testing

struct ICloudExportTests {
    let bench: ImportBench
    var files: CameraFiles { bench.files }

    init() throws { bench = try ImportBench() }

    private static let one = "iCloud Fotos Teil 1 von 2"
    private static let two = "iCloud Fotos Teil 2 von 2"
    private static let header = "imgName,fileChecksum,favorite,hidden,deleted,originalCreationDate,viewCount,importDate"
    private static let march = "Monday March 4,2019 2:30 PM GMT"

    private static func row(_ name: String, _ flags: String = "no,no,no", _ date: String = march) -> String {
        "\(name),x,\(flags),\"\(date)\",1,\"\(march)\""
    }

    private func table(_ path: String, _ lines: [String]) throws {
        try files.scratch.write(path, lines.map { $0 + "\n" }.joined().utf8)
    }

    /// Each asset as its name, its flags and its local time.
    private func assetLines() throws -> [String] {
        try bench.assets().map { asset in
            let flags = [
                "favorite": asset.isFavorite, "hidden": asset.isHidden, "deleted": asset.trashedAt != nil,
                "live": asset.subtypes.contains(.live), "shared": asset.source == .cloudShared,
            ]
            return ([asset.filename] + flags.filter(\.value).keys.sorted() + [asset.localTime ?? ""]).joined(
                separator: " ")
        }.sorted()
    }

    private func writeExport() throws {
        let one = Self.one
        let two = Self.two
        try files.jpeg("\(one)/Photos/plain.jpg")
        try files.jpeg("\(one)/Photos/IMG_1.JPG", taken: "2019:03:04 23:30:41", identifier: "LIVE")
        try files.movie("\(one)/Photos/IMG_1-1.MOV", keys: ["content.identifier": "LIVE"])
        try files.jpeg("\(one)/Photos/secret.jpg")
        try table(
            "\(one)/Photos/Photo Details.csv",
            [Self.header, Self.row("plain.jpg", "yes,no,no"), Self.row("IMG_1.JPG"), Self.row("IMG_1.MOV")])
        try table(
            "\(one)/Photos/Photo Details-1.csv",
            [Self.header, Self.row("secret.jpg", "no,yes,no"), Self.row("lost.jpg")])
        try table("\(one)/Photos/Shared Library Details.csv", ["imgName,contributedByMe", "plain.jpg,yes"])
        try table("\(one)/Albums/Coast.csv", ["Images", "IMG_1.JPG", "plain.jpg", "listed.jpg", "lost.jpg"])
        try table("\(one)/Albums/Hidden.csv", ["imgName", "listed.jpg"])
        try table("\(one)/Memories/Spring.csv", ["imageName", "plain.jpg"])

        try files.jpeg("\(two)/Photos/IMG_1.JPG")
        try files.jpeg("\(two)/Photos/listed.jpg", taken: "2019:03:05 10:00:00")
        try table(
            "\(two)/Photos/Photo Details.csv",
            [
                Self.header, Self.row("IMG_1.JPG", "no,no,no", "Saturday January 2,2021 12:05 AM GMT"),
                Self.row("gone.jpg", "no,no,yes"),
            ])
        try files.jpeg("\(two)/Recently Deleted/gone.jpg")
        try files.jpeg("\(two)/Recently Deleted/unlisted.jpg", taken: "2020:01:01 10:00:00")

        try files.jpeg("shared/My Albums/Family_/cousin.jpg")
        let info = #"{"albumName": "Family?", "photos": [{"name": "cousin.jpg", "dateCreated": "\#(Self.march)"}]}"#
        try files.scratch.write("shared/My Albums/Family_/AlbumInfo.json", info.utf8)
        try bench.pack("\(one)/iCloud Shared Albums.zip", bench.tree("shared").keys.sorted(), in: "shared")
    }

    @Test(arguments: [false, true]) func everythingArrives(isZipped: Bool) throws {
        try writeExport()
        for part in [Self.one, Self.two] where isZipped {
            try bench.pack("\(part).zip", bench.tree(part).keys.sorted().map { "\(part)/\($0)" })
        }
        let rehearsal = try bench.run([""], .init(isDryRun: true))
        #expect(try bench.assets().isEmpty)
        for round in 0..<2 {
            let entries = try bench.run()
            #expect(round == 1 || Set(rehearsal.map(\.path)) == Set(entries.map(\.path)))
            #expect(round == 0 || !entries.contains { $0.outcome == .imported })
            #expect(
                try assetLines() == [
                    "IMG_1.JPG 2021-01-01T19:05:00 -5.0", "IMG_1.JPG live 2019-03-04T23:30:41 +9.0",
                    "cousin.jpg shared 2019-03-04T09:30:00 -5.0", "gone.jpg deleted 2019-03-04T09:30:00 -5.0",
                    "listed.jpg hidden 2019-03-05T10:00:00 -5.0", "plain.jpg favorite 2019-03-04T09:30:00 -5.0",
                    "secret.jpg hidden 2019-03-04T09:30:00 -5.0", "unlisted.jpg deleted 2020-01-01T10:00:00 -5.0",
                ])
            #expect(
                try bench.albumLines() == [
                    "Coast: IMG_1.JPG plain.jpg listed.jpg", "Memories/", "Memories/Spring: plain.jpg",
                ])
            #expect(try bench.albumLines(.albumCloudShared) == ["Family?: cousin.jpg"])
            #expect(!entries.contains { $0.outcome == .failed })
            #expect(entries["lost.jpg"]?.reason?.hasPrefix("Photo Details-1.csv lists it, and it is not there") == true)
            #expect(entries["Coast.csv"]?.reason?.contains("not in the export: lost.jpg") == true)
            #expect(entries["Coast.csv"]?.guesses == [.album])
        }
        let live = try #require(bench.assets().first { $0.subtypes.contains(.live) })
        #expect(try bench.engine.read { try $0.albums(containing: live.id).map(\.title) } == ["Coast"])
    }

    @Test func aMissingPartIsNamed() throws {
        try writeExport()
        let failures = try bench.run([Self.two]).filter { $0.outcome == .failed }
        #expect(failures.map { $0.reason?.contains("has 2 parts, and the import was not given 1") } == [true])
    }

    enum Saving: CaseIterable {
        case semicolons, tabsInUTF16, byteOrderMark, windowsLines, oldMacLines, emptyRows, allQuoted, namedSeparator
        case windowsLatin1, reordered, spreadsheetValues, titled
    }

    @Test(arguments: Saving.allCases) func aTableThatWasSavedAgainReadsTheSame(saving: Saving) throws {
        var rows = [
            ["imgName", "favorite", "hidden", "originalCreationDate"], ["café; a,b.jpg", "yes", "no", Self.march],
        ]
        if saving == .reordered { rows = rows.map { $0.reversed() + [""] } }
        if saving == .spreadsheetValues { rows[1] = [rows[1][0], " TRUE", "FALSE", "2019-03-04 14:30"] }
        func saved(_ rows: [[String]]) throws -> Data {
            let separator: Character = [.semicolons: ";", .namedSeparator: ";", .tabsInUTF16: "\t"][saving] ?? ","
            let lineEnd = [.windowsLines: "\r\n", .oldMacLines: "\r", .emptyRows: "\n\n"][saving] ?? "\n"
            let lines = rows.map { cells in
                cells.map { saving == .allQuoted || $0.contains(separator) ? "\"\($0)\"" : $0 }.joined(
                    separator: String(separator))
            }
            let start =
                [.byteOrderMark: "\u{FEFF}", .namedSeparator: "sep=;\n", .emptyRows: "\n", .titled: "Table 1;\n"][
                    saving] ?? ""
            let encoding: String.Encoding = [.tabsInUTF16: .utf16, .windowsLatin1: .windowsCP1252][saving] ?? .utf8
            return try #require((start + lines.joined(separator: lineEnd)).data(using: encoding))
        }
        try files.jpeg("Photos/café; a,b.jpg")
        try files.scratch.write("Photos/Photo Details.csv", saved(rows))
        try files.scratch.write("Albums/Coast.csv", saved([["Images"], ["café; a,b.jpg"]]))
        #expect(try bench.run().allSatisfy { !$0.isDamaged && [.imported, .sidecar].contains($0.outcome) })
        #expect(try assetLines() == ["café; a,b.jpg favorite 2019-03-04T09:30:00 -5.0"])
        #expect(try bench.albumLines() == ["Coast: café; a,b.jpg"])
    }

    @Test func aBadCellCostsOnlyItselfAndIsNamed() throws {
        for name in ["a", "b", "c", "d"] { try files.jpeg("Photos/\(name).jpg", taken: "2018:02:01 10:00:00") }
        try table(
            "Photos/Photo Details.csv",
            [
                Self.header, Self.row("a.jpg", "yes,no,no", "3/4/2019 14:30"), Self.row("b.jpg", "no,perhaps,no"),
                "\"c.jpg,x,no,yes,no", Self.row("d.jpg", "no,no,sim"),
            ])
        let reason = try #require(bench.run()["Photo Details.csv"]?.reason)
        #expect(
            reason.contains("originalCreationDate in line 2 is \"3/4/2019 14:30\"")
                && reason.contains("hidden in line 3"))
        #expect(reason.contains("a quotation mark in line 4 is never closed"))
        let time = "2018-02-01T10:00:00 -5.0"
        #expect(
            try assetLines() == [
                "a.jpg favorite \(time)", "b.jpg hidden \(time)", "c.jpg hidden \(time)", "d.jpg hidden \(time)",
            ])
    }

    @Test func aTableWithNoHeaderFails() throws {
        try files.jpeg("Photos/a.jpg")
        try table("Photos/Photo Details.csv", [Self.row("a.jpg")])
        let entries = try bench.run()
        #expect(entries["Photo Details.csv"]?.outcome == .failed && entries["a.jpg"]?.outcome == .imported)
        #expect(entries["Photo Details.csv"]?.reason?.contains("no column imgName") == true)
        #expect(try bench.assets().map(\.isHidden) == [true], "it may have been hidden")
        try table("Photos/Photo Details.csv", [Self.header, Self.row("a.jpg")])
        try bench.run()
        #expect(try bench.assets().map(\.isHidden) == [false])
    }

    @Test func rowsOfOneNameAreToldApartByDate() throws {
        try files.jpeg("Photos/IMG_1.JPG", taken: "2021:01:01 19:05:10")
        try files.jpeg("Photos/IMG_1-1.JPG", taken: "2019:03:04 09:30:20")
        try table(
            "Photos/Photo Details.csv",
            [
                Self.header, Self.row("IMG_1.JPG", "no,yes,no"),
                Self.row("IMG_1.JPG", "yes,no,no", "January 2, 2021 12:05\u{202F}AM GMT"),
            ])
        try bench.run()
        #expect(
            try assetLines() == [
                "IMG_1.JPG favorite 2021-01-01T19:05:10 -5.0", "IMG_1.JPG hidden 2019-03-04T09:30:20 -5.0",
            ])
    }

    @Test func aMovieWithNoRowFollowsItsStillInAnotherPart() throws {
        try files.jpeg("\(Self.one)/Photos/IMG_1.JPG")
        try table("\(Self.one)/Photos/Photo Details.csv", [Self.header, Self.row("IMG_1.JPG", "no,yes,no")])
        try files.movie("\(Self.two)/Photos/IMG_1.MOV")
        try bench.run()
        #expect(try assetLines() == ["IMG_1.JPG hidden live 2019-03-04T09:30:00 -5.0"])
    }

    @Test func aRowThatContradictsItsFileIsReported() throws {
        try files.jpeg("Photos/unset.jpg", taken: "2000:01:01 00:03:00")
        try files.jpeg("Photos/earlier.jpg", taken: "2010:05:01 10:00:00")
        try table("Photos/Photo Details.csv", [Self.header, Self.row("unset.jpg"), Self.row("earlier.jpg")])
        let entries = try bench.run()
        #expect(try assetLines() == ["earlier.jpg 2010-05-01T10:00:00 -4.0", "unset.jpg 2019-03-04T09:30:00 -5.0"])
        #expect(entries["earlier.jpg"]?.reason == "its own date was taken, although its row has 2019-03-04")
    }

    @Test func somebodysOwnFoldersAreNoExport() throws {
        try files.jpeg("iCloud Photos/Photos/a.jpg")
        try files.jpeg("iCloud Photos/Recently Deleted/b.jpg")
        try table("iCloud Photos/Photos/prices.csv", ["Images,Price", "a.jpg,3"].map { "Item," + $0 })
        try bench.run([""], .init(makesAlbumsFromFolders: true))
        #expect(try bench.assets().map(\.trashedAt) == [nil, nil])
    }

    @Test func aLaterExportUpdatesWhatNobodyChangedHere() throws {
        func export(_ rows: [String], album: [String]) throws {
            try table("Photos/Photo Details.csv", [Self.header] + rows)
            try table("Albums/Coast.csv", ["Images"] + album)
            try bench.run()
        }
        for name in ["a", "b", "c", "d"] { try files.jpeg("Photos/\(name).jpg") }
        let first = [
            Self.row("a.jpg", "yes,yes,no"), Self.row("b.jpg"), Self.row("c.jpg", "no,no,yes"), Self.row("d.jpg"),
        ]
        try export(first, album: ["a.jpg", "b.jpg"])
        let mine = try bench.asset(named: "b.jpg")
        try bench.engine.write { try $0.updateAsset(mine.id) { $0.isFavorite = true } }
        let later = Self.row("a.jpg", "no,no,no", "Tuesday March 5,2019 2:30 PM GMT")
        try export(
            [later, Self.row("b.jpg", "no,yes,no"), Self.row("c.jpg"), Self.row("d.jpg", "no,no,yes")],
            album: ["b.jpg", "c.jpg"])
        let time = "2019-03-04T09:30:00 -5.0"
        #expect(
            try assetLines() == [
                "a.jpg 2019-03-05T09:30:00 -5.0", "b.jpg favorite hidden \(time)", "c.jpg \(time)", "d.jpg \(time)",
            ])
        #expect(try bench.albumLines() == ["Coast: b.jpg c.jpg"])
        try export(first, album: ["a.jpg", "b.jpg"])
        #expect(try bench.albumLines() == ["Coast: a.jpg b.jpg"])
    }
}
