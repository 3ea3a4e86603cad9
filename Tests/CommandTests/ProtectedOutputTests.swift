import Foundation
import PhotosTestSupport
import Testing

/// No output replaces, moves or removes a file that is one of the library's photos.
@Suite struct ProtectedOutputTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    private func expectRefusal(ofImageAt path: String) throws {
        let before = try? Data(contentsOf: URL(fileURLWithPath: path))
        let outcome = try shell.attempt("image", "--all", "--size", "16", "--output", path)
        #expect(outcome.status == 1 && outcome.errors.contains("cannot write \(path)"), "\(outcome.errors)")
        #expect((try? Data(contentsOf: URL(fileURLWithPath: path))) == before)
    }

    /// A symbolic link, a hard link, and a path through a linked folder.
    private func otherNames(of path: String) throws -> [String] {
        let file = URL(fileURLWithPath: path)
        try Tool.run("ln", ["-s", path, shell.path("soft.jpg")])
        try Tool.run("ln", [path, shell.path("hard.jpg")])
        try Tool.run("ln", ["-s", file.deletingLastPathComponent().path, shell.path("linked")])
        return ["soft.jpg", "hard.jpg", "linked/\(file.lastPathComponent)"].map(shell.path)
    }

    @Test(arguments: ["--in-place", "--synced"]) func imageSparesAnIndexedFileUnderAnyName(mode: String) throws {
        let photo = try shell.files.jpeg("in/a.jpg").path
        try shell.run("import", mode, shell.path("in"))
        for path in try [photo] + otherNames(of: photo) { try expectRefusal(ofImageAt: path) }
        try shell.run("verify")
        // A rescan would take a new file at its path for the photo.
        try FileManager.default.moveItem(atPath: photo, toPath: shell.path("away.jpg"))
        try expectRefusal(ofImageAt: photo)
    }

    @Test func imageSparesTheTargetOfAnIndexedLink() throws {
        let photo = try shell.files.jpeg("disk/a.jpg").path
        try shell.files.scratch.write("in/notes.txt", [])
        try Tool.run("ln", ["-s", photo, shell.path("in/a.jpg")])
        try shell.run("import", "--in-place", shell.path("in"))
        try expectRefusal(ofImageAt: photo)
    }

    @Test func imageSparesTheLibrarysOwnFilesAndReplacesItsEarlierOutput() throws {
        try shell.run("import", shell.files.jpeg("a.jpg").path)
        let original = String(try Tool.run("find", [shell.path("library/originals"), "-type", "f"]).text.dropLast())
        let inside = ["library/originals/new.jpg", "library/pictures"].map(shell.path)
        for path in try [original] + otherNames(of: original) + inside { try expectRefusal(ofImageAt: path) }
        let sizes = try ["16", "32"].map { size in
            try shell.run("image", "--all", "--size", size, "--output", shell.path("small.jpg"))
            return try shell.files.bytes("small.jpg").count
        }
        #expect(sizes[0] < sizes[1])
    }

    @Test func exportLeavesItsOwnFilesOnceTheyAreIndexed() throws {
        for name in ["a.jpg", "a_edited.jpg"] { try shell.files.jpeg("in/\(name)", taken: "2019:06:08 10:00:00") }
        try shell.run("import", shell.path("in"))
        try shell.run("export", "--all", "--output", shell.path("out"))
        let indexing = try Shell()
        try indexing.run("import", "--in-place", shell.path("out"))
        let names = ["out/a.jpg", "out/a_edited.jpg"]
        let before = try names.map(shell.files.bytes)

        let entries = try indexing.objects("export", "--all", "--output", shell.path("out"), "--by", "date")
        #expect(entries.map { $0["outcome"] as? String } == ["written", "written"])
        #expect(try names.map(shell.files.bytes) == before)
        try indexing.run("verify")
    }

    @Test func exportSetsNoIndexedFileAside() throws {
        try shell.run("import", shell.files.jpeg("in/a.jpg").path)
        try shell.run("export", "--all", "--output", shell.path("out"))
        // The person retouches the exported file, and adds it to the library where it is.
        try shell.files.jpeg("out/a.jpg")
        let retouched = try shell.files.bytes("out/a.jpg")
        try shell.run("import", "--in-place", shell.path("out/a.jpg"))
        try shell.run("export", "--all", "--output", shell.path("out"))
        #expect(try shell.files.bytes("out/a.jpg") == retouched)
        try shell.run("verify")
    }

    @Test func aTemplateCannotLeadIntoTheLibrary() throws {
        try shell.run("import", shell.files.jpeg("in/a.jpg").path)
        let outcome = try shell.attempt("export", "--all", "--output", shell.path(""), "--name", "library/{name}")
        #expect(outcome.status == 1 && outcome.errors.contains("inside the library"))
        #expect(!FileManager.default.fileExists(atPath: shell.path("library/a.jpg")))
    }
}
