import Foundation
import PhotosTestSupport
import Testing

/// Faults that other photo tools have shipped, tried from the outside. Others are tagged where their subject is tested.
struct PitfallTests {
    private let shell: Shell
    private var files: CameraFiles { shell.files }

    init() throws {
        shell = try Shell()
        try shell.run("config", "timezone", "America/New_York")
    }

    /// Imports the folder `in`, and gives one field of each asset.
    private func imported(_ field: String, _ selection: [String] = []) throws -> [String?] {
        try shell.run("import", shell.path("in"))
        return try Shell.objects(in: shell.run(["list", "--json"] + selection)).map { $0[field] as? String }
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/12862"))
    func aZeroedDateGivesWayToTheNext() throws {
        try files.picture("in/a.jpg", ["-DateTimeOriginal=0000:00:00 00:00:00", "-CreateDate=2019:05:01 10:00:00"])
        try files.picture("in/b.jpg", ["-CreateDate=2019:05:01 10:00:00"])
        try files.scratch.write("in/b.xmp", Self.packet("exif:DateTimeOriginal='0000-00-00T00:00:00'").utf8)
        try files.movie("in/c.mov")
        try files.tag("in/c.mov", ["-QuickTime:CreateDate=2019:05:01 10:00:00"])
        let dates = try imported("creationDate").map { $0?.prefix(16) }
        // A movie's header is in UTC.
        #expect(dates == ["2019-05-01T10:00", "2019-05-01T10:00", "2019-05-01T06:00"])
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/6589"), arguments: ["Asia/Shanghai", "UTC"])
    func aClockWithNoOffsetReadsTheSameInAnyZone(zone: String) throws {
        try files.jpeg("in/a.jpg", taken: "2023:12:30 23:04:21")
        let report = try shell.attempt(["import", "--json", shell.path("in")], environment: ["TZ": zone])
        #expect(try Shell.objects(in: report.text).first?["guesses"] as? [String] == ["timeZone"])
        let listed = try shell.attempt(["list", "--json"], environment: ["TZ": zone])
        #expect(listed.text.contains("\"2023-12-30T23:04:21"))
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/17495"))
    func aMoviesOffsetIsAddedOnce() throws {
        try files.movie("in/a.mov")
        try files.tag(
            "in/a.mov", ["-QuickTime:CreateDate=2025:03:29 12:14:32", "-XMP-exif:DateTimeOriginal=2025:03:29 20:14:32"])
        #expect(try imported("creationDate") == ["2025-03-29T20:14:32.000+08:00"])
        try files.scratch.write("in/a.xmp", Self.packet("exif:DateTimeOriginal='2025-03-29T12:14:32'").utf8)
        #expect(try imported("creationDate") == ["2025-03-29T20:14:32.000+08:00"], "a sidecar may repeat the header")
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/30622"))
    func aNewPlaceMovesNoDate() throws {
        try files.jpeg("in/a.jpg", taken: "2014:07:01 15:00:00")
        let before = try imported("creationDate")
        try files.scratch.write("in/a.xmp", Self.packet("exif:GPSLatitude='35,0N' exif:GPSLongitude='139,0E'").utf8)
        #expect(try imported("creationDate") == before && shell.objects("list")[0]["latitude"] as? Double == 35)
        try shell.run("set", "--all", "--location", "52.5,13.4")
        #expect(try imported("creationDate") == before && before == ["2014-07-01T15:00:00.000-04:00"])
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/29986"))
    func aScreenshotSortsAmongThePhotosOfItsHour() throws {
        for (name, time) in [("c", "10:00"), ("a", "10:10")] {
            try files.picture(
                "in/\(name).jpg", ["-DateTimeOriginal=2026:07:16 \(time):00", "-OffsetTimeOriginal=-04:00"])
        }
        try files.picture(
            "in/s.png", ["-XMP-exif:UserComment=Screenshot", "-XMP-photoshop:DateCreated=2026:07:16 10:05:00"])
        #expect(try imported("filename", ["--sort", "creationDate"]) == ["c.jpg", "s.png", "a.jpg"])
        #expect(try shell.objects("list").last?["subtypes"] as? [String] == ["photoScreenshot"])
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/3817"))
    func anUndatedFileIsNeverFrom1970() throws {
        try Tool.run("touch", ["-d", "2020-03-04T12:00:00Z", files.movie("in/a.mov").path])
        try Tool.run("touch", ["-d", "@0", files.jpeg("in/b.jpg").path])
        #expect(
            try shell.objects("import", shell.path("in")).allSatisfy { ($0["guesses"] as? [String])?.first == "date" })
        let dates = try imported("creationDate").compactMap(\.self)
        #expect(dates[0].hasPrefix("2020-03-04") && dates[1] > "2024")
    }

    @Test(
        .bug("https://github.com/immich-app/immich/issues/31617"),
        .bug("https://github.com/strukturag/libheif/issues/227"))
    func aHEICTurnedByEXIFAloneIsTurnedOnceAtEverySize() throws {
        let source = try Quadrants.write("a.png", in: files.scratch, width: 320, height: 240)
        try Tool.run("heif-enc", [source.path, "-o", shell.path("a.heic")])
        try shell.run("import", files.tag("a.heic", ["-Orientation=6"]).path)
        #expect(try shell.objects("list").map { [$0["width"] as? Int, $0["height"] as? Int] } == [[240, 320]])
        for (side, size) in [(80, "60x80"), (400, "240x320")] {
            try shell.run("image", "--all", "--size", "\(side)x\(side)", "--output", shell.path("\(side).jpg"))
            let tags = try Tool.run("exiftool", ["-s3", "-ImageSize", "-Orientation", shell.path("\(side).jpg")])
            #expect(tags.text == size + "\n")
        }
    }

    @Test(.bug("https://github.com/RhetTbull/osxphotos/issues/1085"))
    func bothFormsOfAnAccentAreOneWord() throws {
        let forms = ["C\u{E3}o", "Ca\u{303}o"]
        for (number, word) in forms.enumerated() {
            try files.picture("in/\(word)/\(number) \(word).jpg", ["-XMP:Subject=\(word)"])
        }
        try files.jpeg("in/\(forms[0])/\(forms[0]).jpg")
        let both = "<dc:subject><rdf:Bag>\(forms.map { "<rdf:li>\($0)</rdf:li>" }.joined())</rdf:Bag></dc:subject>"
        try files.scratch.write("in/\(forms[0])/\(forms[1]).xmp", Self.packet("", both).utf8)
        try shell.run("import", shell.path("in"), "--albums-from-folders")

        let keywords = try shell.objects("list").flatMap { $0["keywords"] as? [String] ?? [] }
        #expect(keywords.map { Array($0.utf8) } == Array(repeating: Array(forms[0].utf8), count: 3))
        #expect(try shell.objects("albums").count { $0["kind"] as? String == "album" } == 1)
        for word in forms {
            for selection in [
                ["--search", word], ["--album", "in/\(word)"], ["--where", "filename CONTAINS '\(word)'"],
            ] {
                #expect(try shell.run(["list", "--count"] + selection) == "3", "\(selection)")
            }
        }
    }

    @Test(.bug("https://github.com/fluttercandies/flutter_photo_manager/issues/403"))
    func anOldPhotoThatIsAddedLastIsLastUntilSorted() throws {
        for (name, year) in [("c", 2024), ("b", 2018), ("a", 2018)] {
            try shell.run("import", files.jpeg("\(name).jpg", taken: "\(year):01:01 10:00:00").path)
        }
        #expect(try shell.initials("--album", "Recents") == "cba" && shell.initials("--sort", "creationDate") == "bac")
    }

    private static func packet(_ attributes: String, _ elements: String = "") -> String {
        """
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
            xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
            \(attributes)>\(elements)</rdf:Description></rdf:RDF>
        """
    }

    @Test func albumsThatThePersonDidNotMakeCanBeFound() throws {
        try shell.files.jpeg("in/Trip/a.jpg")
        try shell.run("import", shell.path("in"), "--synced")
        #expect(try shell.attempt("albums").errors.contains("`photokit albums --others` lists 2 albums"))
        let others = try shell.objects("albums", "--others")
        #expect(Set(others.map { $0["kind"] as? String }) == ["syncedAlbum", "syncedEvent"])
        #expect(try shell.attempt("list", "--album", "Trip").errors.contains("  syncedEvent"))
        let row = try #require(shell.run("albums", "--others").split(separator: "\n").last).split(separator: " ")
        #expect(try shell.initials("--album", String(row[1])) == "a")
    }

    @Test func aFolderWithoutPlacesIsNamed() throws {
        let photo = try shell.files.picture("a.jpg", ["-GPSLatitude*=48.85", "-GPSLongitude*=2.35"])
        let outcome = try shell.attempt(["import", photo.path], environment: ["PHOTOKIT_GEONAMES": shell.path("none")])
        #expect(outcome.status == 0 && outcome.errors.contains("none, which PHOTOKIT_GEONAMES names, has no readable"))
    }
}
