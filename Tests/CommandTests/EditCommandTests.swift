import Photos
import PhotosTestSupport
import Testing

struct EditCommandTests {
    private let shell: Shell

    init() throws { shell = try Shell() }

    private func add(_ urls: URL...) throws -> String {
        try shell.run(["import"] + urls.map(\.path))
        return String(try #require(shell.objects("list").first?["id"] as? String).prefix(8))
    }

    /// The size and the colours of the four quarters.
    private func look(_ id: String) throws -> String {
        try shell.run("image", id, "--size", "4000", "--output", shell.path("look.png"))
        let image = try #require(UIImage(contentsOfFile: shell.path("look.png"))?.cgImage)
        let quadrants = Quadrants.read(image.dataProvider?.data ?? Data(), width: image.width, height: image.height)
        return "\(image.width)x\(image.height) \(quadrants)"
    }

    private func renders() -> [String] {
        let folder = shell.path("library/originals")
        return (FileManager.default.subpaths(atPath: folder) ?? []).filter { $0.contains("FullSizeRender") }.sorted()
            .map { "\(folder)/\($0)" }
    }

    @Test func photoEditsComposeFromTheOriginal() throws {
        let url = try Quadrants.write("a.jpg", in: shell.files.scratch, width: 400, height: 200, orientation: .down)
        try Quadrants.tag(
            url, ["-DateTimeOriginal=2020:02:03 04:05:06", "-Model=Box", "-GPSLatitude*=-12.5", "-GPSLongitude*=8"])
        let id = try add(url)
        try shell.run("edit", id, "--rotate", "90")
        #expect(try look(id) == "200x400 GYRB")
        let once = try Data(contentsOf: URL(fileURLWithPath: #require(renders().first)))
        let tags = try Tool.run("exiftool", ["-n", "-s3", "-DateTimeOriginal", "-Model", "-GPSLatitude"] + renders())
            .text
        #expect(tags == "2020:02:03 04:05:06\nBox\n-12.5\n")
        for degrees in ["-90", "270", "180"] { try shell.run("edit", id, "--rotate", degrees) }
        #expect(try renders().map { try Data(contentsOf: URL(fileURLWithPath: $0)) } == [once])

        try shell.run("edit", id, "--crop", "200x200+0+0")
        #expect(try look(id) == "200x200 GYGY")
        try shell.run("edit", id, "--crop", "90x150+110+10", "--rotate", "90")
        #expect(try look(id) == "150x90 YYYY")
        try shell.run("edit", id, "--revert")
        #expect(try look(id) == "400x200 YBGR" && renders().isEmpty)
    }

    @Test func videoEditsComposeFromTheOriginal() throws {
        let id = try add(Quadrants.writeVideo("a.mov", in: shell.files.scratch, degrees: 90, options: ["-t", "4"]))
        try shell.run("edit", id, "--trim", "1-")
        #expect(try look(id) == "240x320 BRYG")
        try shell.run("edit", id, "--trim", "0:01-2.5", "--crop", "240x160+0+160", "--rotate", "90")
        #expect(try look(id) == "160x240 YYGG")
        #expect(abs(try #require(shell.objects("list").first?["duration"] as? Double) - 1.5) < 0.11)
    }

    @Test func aLivePhotosMovieTurnsWithItsStill() throws {
        let id = try add(
            shell.files.jpeg("L.jpg", identifier: "X"), shell.files.movie("L.mov", keys: ["content.identifier": "X"]))
        try shell.run("edit", id, "--rotate", "270")
        // Older versions of exiftool have another name for the still's identifier.
        let names = ["-ImageSize", "-ContentIdentifier", "-MediaGroupUUID"]
        let tags = try Tool.run("exiftool", ["-q", "-s3"] + names + renders()).text
        #expect(tags == "48x64\nX\n48x64\nX\n")
    }

    @Test func mistakesChangeNothing() throws {
        let id = try add(shell.files.jpeg("a.jpg"))
        let mistakes = [
            ([], "say what to do"), (["--rotate", "45"], "multiple of 90"),
            (["--crop", "0x4+0+0"], "size and a corner"),
            (["--crop", "9000x4+0+0"], "reaches outside"), (["--trim", "3-1"], "rising times"),
            (["--trim", "0-1"], "not a video"), (["--revert", "--rotate", "90"], "stands alone"),
        ]
        for (words, cause) in mistakes {
            let outcome = try shell.attempt(["edit", id] + words)
            #expect(outcome.status != 0 && outcome.errors.contains(cause), "\(outcome.errors)")
        }
        #expect(renders().isEmpty)
    }
}
