import Foundation
import PhotosTestSupport
import Testing

struct ExportCommandTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    @Test func exportsByAlbumAndComesBack() throws {
        let ids = try shell.importThree()
        try shell.run("album", "create", "Trips/A\\/B")
        try shell.run("album", "add", "Trips/A\\/B", ids[2], ids[0])
        try shell.run("album", "create", "Top")
        try shell.run("album", "add", "Top", ids[2])
        try shell.run("edit", ids[0], "--rotate", "90")
        let entries = try shell.objects("export", "--all", "--output", shell.path("out"), "--by", "album")
        let paths = entries.compactMap { ($0["path"] as? String)?.components(separatedBy: "/out/").last }
        #expect(
            paths.sorted() == [
                "Top/c.jpg", "Trips/A_B/a.AAE", "Trips/A_B/a.jpg", "Trips/A_B/a_edited.jpg", "Trips/A_B/c.jpg", "b.jpg",
            ])
        let again = try shell.attempt("export", "--all", "--output", shell.path("out"), "--by", "album")
        #expect(again.errors == "Wrote 0 files (0 B), 6 unchanged.\n")

        let other = ["--library", shell.path("other")]
        try shell.run(["import", shell.path("out")] + other)
        for command in [["list", "--all", "--json"], ["albums", "--json"]] {
            #expect(try shell.run(command + other) == shell.run(command))
        }
    }

    @Test func stillsBecomeJPEGsWithTheirNamesAndDates() throws {
        let id = try #require(
            shell.objects("import", shell.files.picture("in/drawing.png").path)[0]["asset"] as? String)
        try shell.run("import", shell.files.movie("in/clip.mov").path)
        try shell.run("set", id, "--date", "1999-12-31 23:59:58 -04:00", "--location", "48.85,2.35")
        func export(to folder: String, _ options: String...) throws -> (written: Int, tags: String) {
            let outcome = try shell.run(
                ["export", "--all", "--output", shell.path(folder), "--jpeg", "--json"] + options)
            let tags = ["-FileType", "-ImageSize", "-DateTimeOriginal", "-OffsetTimeOriginal", "-GPSLatitude"]
            let stated = try Tool.run("exiftool", ["-T", "-n"] + tags + [shell.path("\(folder)/drawing.jpg")])
            let written = try Shell.objects(in: outcome).count { $0["outcome"] as? String == "written" }
            return (written, stated.text.split(whereSeparator: \.isWhitespace).joined(separator: " "))
        }
        #expect(try export(to: "out") == (2, "JPEG 64 48 1999:12:31 23:59:58 -04:00 48.85"))
        #expect(try shell.files.bytes("out/clip.mov") == shell.files.bytes("in/clip.mov"))
        #expect(try export(to: "out").written == 0)
        try shell.run("set", id, "--shift", "-1h")
        #expect(try export(to: "out") == (1, "JPEG 64 48 1999:12:31 22:59:58 -04:00 48.85"))
        #expect(
            try export(to: "small", "--size", "32", "--no-location") == (2, "JPEG 32 24 1999:12:31 22:59:58 -04:00 -"))
    }

    @Test func aFailureNamesTheFileThatWasWanted() throws {
        try shell.run("import", shell.files.movie("silent.mov").path)
        let outcome = try shell.attempt("export", "--all", "--output", shell.path("out"), "--preset", "AppleM4A")
        #expect(outcome.status == 1 && outcome.errors.contains("out/silent.m4a: it has no sound"))
        #expect(!outcome.errors.contains(".photokit-export"))
    }

    @Test(arguments: [
        ([], "say which assets"), (["--all", "--name", "{size}"], "{year}"),
        (["--all", "--preset", "huge"], "1280x720"), (["--all", "--size", "100"], "--size needs --jpeg"),
        (["--all", "--original", "--current"], "do not go together"), (["--all", "--by", "size"], "date or album"),
    ])
    func wrongUsage(arguments: [String], words: String) throws {
        let outcome = try shell.attempt(["export", "--output", shell.path("out")] + arguments)
        #expect(outcome.status == 2 && outcome.errors.contains(words))
        #expect(!FileManager.default.fileExists(atPath: shell.path("out")))
    }
}
