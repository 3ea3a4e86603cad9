import Foundation
import PhotosTestSupport
import Testing

@Suite struct MissingLibraryTests {
    private let shell: Shell

    init() throws { shell = try Shell() }

    private func exists(_ name: String) -> Bool { FileManager.default.fileExists(atPath: shell.path(name)) }

    @Test(arguments: [
        "list", "show 3F2A", "albums", "status", "backup", "verify", "verify --repair", "config", "config timezone",
        "export --all --output OUT", "image --all --size 10x10 --output OUT", "delete --all", "restore --all", "purge",
        "set --all --favorite true", "edit 3F2A --rotate 90", "album rename A B", "album delete A", "access list",
        "access reset app", "access limit app --all", "remote show", "sync", "optimize --keep 1GB", "download --all",
        "serve --port 0 --new-token",
    ])
    func aCommandThatAddsNothingCreatesNothing(line: String) throws {
        let words = line.split(separator: " ").map { $0 == "OUT" ? shell.path("out") : String($0) }
        let outcome = try shell.attempt(words)
        #expect(outcome.status == 1 && outcome.text.isEmpty)
        #expect(outcome.errors.contains(shell.path("library")) && outcome.errors.contains("photo library"))
        #expect(!exists("library") && !exists("out"))
    }

    @Test func theEmptyFolderOfAnUnpluggedDiskStaysEmpty() throws {
        try FileManager.default.createDirectory(atPath: shell.path("library"), withIntermediateDirectories: true)
        #expect(try shell.attempt("backup").status == 1)
        #expect(try FileManager.default.contentsOfDirectory(atPath: shell.path("library")) == [])
    }

    @Test(arguments: [
        "import IN", "config timezone UTC", "album create Trip", "remote set OUT", "access grant app",
        "access deny app", "access limit app",
    ])
    func aCommandThatAddsOrSetsSomethingStartsALibrary(line: String) throws {
        try shell.files.jpeg("in/a.jpg", taken: "2024:05:01 10:00:00")
        let folders = ["IN": shell.path("in"), "OUT": shell.path("out")]
        try shell.run(line.split(separator: " ").map { folders[String($0)] ?? String($0) })
        #expect(try shell.run("list", "--count") == (line.hasPrefix("import") ? "1" : "0"))
    }

    @Test func aDryRunReportsWithoutStartingALibrary() throws {
        try shell.files.jpeg("in/a.jpg", taken: "2024:05:01 10:00:00")
        let report = try shell.objects("import", shell.path("in"), "--dry-run")
        #expect(report.map { $0["outcome"] as? String } == ["imported"])
        #expect(!exists("library"))
    }
}
