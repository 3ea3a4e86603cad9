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

    @Test func aFailureNamesTheFileThatWasWanted() throws {
        try shell.run("import", shell.files.movie("silent.mov").path)
        let outcome = try shell.attempt("export", "--all", "--output", shell.path("out"), "--preset", "AppleM4A")
        #expect(outcome.status == 1 && outcome.errors.contains("out/silent.m4a: it has no sound"))
        #expect(!outcome.errors.contains(".photokit-export"))
    }

    @Test(arguments: [
        ([], "say which assets"), (["--all", "--name", "{size}"], "{year}"),
        (["--all", "--preset", "huge"], "1280x720"),
        (["--all", "--original", "--current"], "do not go together"), (["--all", "--by", "size"], "date or album"),
    ])
    func wrongUsage(arguments: [String], words: String) throws {
        let outcome = try shell.attempt(["export", "--output", shell.path("out")] + arguments)
        #expect(outcome.status == 2 && outcome.errors.contains(words))
        #expect(!FileManager.default.fileExists(atPath: shell.path("out")))
    }
}
