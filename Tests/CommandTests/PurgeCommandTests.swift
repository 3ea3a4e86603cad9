import Foundation
import PhotosTestSupport
import Testing

@Suite struct PurgeCommandTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    /// The files of the library that have some text in their name or their bytes.
    private func files(mentioning text: String) throws -> [String] {
        let root = shell.files.url("library")
        return try FileManager.default.subpathsOfDirectory(atPath: root.path).filter { path in
            let bytes = try? Data(contentsOf: root.appendingPathComponent(path))
            return path.contains(text) || bytes?.firstRange(of: Data(text.utf8)) != nil
        }
    }

    @Test(arguments: [[], ["--in-place"]]) func aPurgedPhotosWordsLeaveTheCatalog(options: [String]) throws {
        let picture = try Data(contentsOf: shell.files.jpeg("base.jpg"))
        // Enough to fill many pages, between which rows move as others come and go.
        for number in 0..<400 {
            let name = "in/\(number)\(number.isMultiple(of: 3) ? "xyzzy" : "kept").jpg"
            try shell.files.scratch.write(name, picture + "\(number)".utf8)
        }
        try shell.run(["import", shell.path("in")] + options)
        let selection = ["--where", "originalFilename CONTAINS 'xyzzy'"]
        try shell.run(["set", "--caption", "first xyzzycaption", "--add-keyword", "xyzzyword"] + selection)
        try shell.run(["set", "--caption", "second xyzzycaption", "--location", "60.39,5.32"] + selection)
        try shell.run(["delete"] + selection)
        try shell.run("purge")
        let earlierBackups = try files(mentioning: "xyzzy").filter { $0.hasPrefix("backups/") }
        try shell.run("backup")

        #expect(try Set(files(mentioning: "xyzzy")).subtracting(earlierBackups) == [])
        #expect(try Set(files(mentioning: "Bergen")).subtracting(earlierBackups) == [])
        #expect(try files(mentioning: "kept").contains("catalog.sqlite"))
        #expect(try shell.attempt(["import", shell.path("in")] + options).errors.contains("134 left out"))
        #expect(
            try shell.attempt(["import", shell.path("in"), "--purged"] + options).errors.contains("134 new assets"))
        try shell.run("verify")
    }

    @Test(arguments: ["-6y", "+10y"]) func aWrongClockPurgesNothing(offset: String) throws {
        let ids = try shell.importThree()
        try shell.run("delete", ids[0])
        let command = try [Tool.photokitPath, "delete", ids[1], "--library", shell.path("library")]
        try Tool.run("faketime", ["-f", offset] + command)
        try shell.run("album", "create", "Later")
        #expect(try shell.initials("--all").count == 3)
        #expect(try shell.objects("undo", "--list").count == 3)
    }
}
