import Photos
import PhotosCore
import PhotosImaging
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

    /// The colour in the middle of the top left quarter.
    private func color(_ id: String) throws -> [Int] {
        try shell.run("image", id, "--size", "64", "--output", shell.path("look.png"))
        let image = try #require(UIImage(contentsOfFile: shell.path("look.png"))?.cgImage).pixelBuffer()
        return (0..<3).map { Int(image[image.size.width / 4, image.size.height / 4][$0]) }
    }

    private func plain(_ name: String, _ color: String) throws -> String {
        try shell.run(
            "import", shell.files.encode(name, from: "color=\(color):s=320x240,format=rgb24", ["-frames:v", "1"]).path)
        return try #require(shell.objects("list", "--where", "filename == '\(name)'").first?["id"] as? String)
    }

    @Test func slidersStayUntilTheyAreSetAgain() throws {
        let id = try plain("a.png", "0x767676")
        try shell.run("edit", id, "--exposure", "+1")
        try shell.run("edit", id, "--exposure", "1,0", "--rotate", "90")
        #expect(try color(id) == [162, 162, 162])
        try shell.run("edit", id, "--look", "warm")
        let warm = try color(id)
        #expect(warm[0] > 165 && warm[2] < 160)
        try shell.run("edit", id, "--look", "original", "--exposure", "0", "--rotate", "-90")
        #expect(renders().isEmpty)
    }

    @Test func enhancementIsChosenForEachPictureThatItIsCopiedTo() throws {
        let (dark, light) = try (plain("dark.png", "0x303030"), plain("light.png", "0xE0E0E0"))
        try shell.run("edit", dark, "--auto", "--warmth", "0.5", "--crop", "100x100+0+0")
        try shell.run("edit", light, "--copy-from", dark)
        #expect(try color(dark)[1] > 0x44 && color(light)[1] < 0xE0 && color(light)[0] > color(light)[2] + 10)
        try shell.run("edit", "--all", "--rotate", "90", "--no-auto", "--warmth", "0")
        #expect(try color(dark) == [0x30, 0x30, 0x30] && look(light).hasPrefix("240x320"))
        #expect(try shell.attempt(["edit", "--all", "--revert"]).errors.contains("take one") && renders().count == 2)
    }

    @Test func copyingFromAnAssetWithoutSettingsWipesNothing() throws {
        let (edited, turned) = try (plain("edited.png", "0x303030"), plain("turned.png", "0xE0E0E0"))
        try shell.run("edit", edited, "--exposure", "1")
        try shell.run("edit", turned, "--rotate", "90")
        #expect(try shell.attempt(["edit", edited, "--copy-from", turned]).errors.contains("turned.png has no light"))
        #expect(try color(edited)[0] > 0x40)
    }

    @Test func anImportedTurnKeepsWideColourAndOpensInTheEditor() throws {
        let picture = try shell.files.picture("in/a.jpg", ["-ColorSpace=65535", "-InteropIndex=R03"])
        try Tool.run("exiftool", ["-q", "-n", "-XMP-tiff:Orientation=2", shell.files.url("in/a.xmp").path])
        let id = try add(picture.deletingLastPathComponent())
        #expect(try Tool.run("exiftool", ["-s3", "-ProfileDescription"] + renders()).text.contains("P3"))
        try shell.run("edit", id, "--flip")
        #expect(renders().isEmpty)
    }

    @Test func anUntaggedHighDefinitionMovieKeepsItsColours() throws {
        let source = "nullsrc=s=1280x16:d=0.1,format=yuv420p,geq=lum=144:cb=86:cr=70"
        let movie = try add(shell.files.encode("a.mov", from: source))
        let before = try color(movie)
        try shell.run("edit", movie, "--fade", "0.001")
        #expect(try zip(color(movie), before).allSatisfy { abs($0 - $1) <= 3 })
    }

    @Test func aFlipAndAnAngleKeepACropOnItsSubject() throws {
        let id = try add(Quadrants.write("a.jpg", in: shell.files.scratch, width: 800, height: 600))
        try shell.run("edit", id, "--rotate", "90", "--flip")
        #expect(try look(id) == "600x800 RBGY")
        try shell.run("edit", id, "--crop", "100x100+330+450")
        try shell.run("edit", id, "--straighten", "-10")
        #expect(try look(id) == "100x100 YYYY")
    }

    @Test func aMovieGetsTheColoursAndTheFrameOfAStill() throws {
        let source = "color=0xB06030:s=320x240:d=0.3,format=yuv420p"
        let movie = try add(shell.files.encode("a.mov", from: source))
        let still = try plain("a.png", "0xB06030")
        try shell.run("edit", "--all", "--look", "cool", "--exposure", "-0.5", "--straighten", "10", "--rotate", "90")
        #expect(try zip(color(movie), color(still)).allSatisfy { abs($0 - $1) <= 5 } && color(still)[0] < 0xA0)
        #expect(try look(movie).hasPrefix("196x262") && look(still).hasPrefix("197x263"))
    }

    @Test func anEditKeepsWideColourAndTheGainMap() throws {
        let size = PixelSize(width: 64, height: 64)
        let bytes = Data(repeating: 128, count: 64 * 64 * 4)
        var picture = try PixelBuffer(
            size: size, hasAlpha: false, format: PixelFormat(isWide: true, depth: .eight), bytes: bytes)
        let levels = try PixelBuffer(size: size, hasAlpha: false, bytes: bytes)
        picture.gainMap = GainMap(levels: levels, curve: GainCurve(stops: 2), isGrey: true)
        try shell.files.scratch.write("a.jpg", picture.jpegData(quality: 90))
        let id = try add(shell.files.tag("a.jpg", ["-IPTC:Keywords=sea", "-GPSLatitude*=5", "-GPSLongitude*=8"]))
        // Without its place, the library erases that from the render, which must not cost the map.
        try shell.run("set", id, "--location", "none")
        try shell.run("edit", id, "--contrast", "0.5", "--straighten", "2")
        func tags(_ file: String) throws -> String {
            let names = ["-ProfileDescription", "-GainMapMax", "-Subject", "-GPSLatitude"]
            return try Tool.run("exiftool", ["-s3", "-ee"] + names + [file]).text
        }
        #expect(try renders().map(tags) == ["Display P3\n2.000000\nsea\n"])
        for (color, expected) in [("srgb", ""), ("p3", "Display P3\n"), ("hdr", "Display P3\n2.000000\n")] {
            try shell.run("image", id, "--size", "64", "--color", color, "--output", shell.path("out.jpg"))
            #expect(try tags(shell.path("out.jpg")) == expected)
        }
    }

    @Test func aRecipeOfTheFirstVersionOpensAgain() throws {
        let id = try add(Quadrants.write("a.jpg", in: shell.files.scratch, width: 400, height: 200))
        let library = try PHPhotoLibrary(existingAt: URL(fileURLWithPath: shell.path("library")))
        let asset = try #require(library.use { PHAsset.fetchAssets(with: nil).firstObject })
        let received = Locked<PHContentEditingOutput?>(nil)
        let done = DispatchSemaphore(value: 0)
        asset.requestContentEditingInput(with: nil) { input, _ in
            received.withLock { $0 = input.map(PHContentEditingOutput.init) }
            done.signal()
        }
        done.wait()
        let output = try #require(received.current)
        // The right half, and then a quarter turn.
        let recipe = Data(#"{"crop":[[0.5,0],[0.5,1]],"quarterTurns":1,"start":0}"#.utf8)
        output.adjustmentData = PHAdjustmentData(
            formatIdentifier: "org.openphotokit.edit", formatVersion: "1", data: recipe)
        try Data(contentsOf: shell.files.jpeg("render.jpg")).write(to: output.renderedContentURL)
        try library.performChangesAndWait { PHAssetChangeRequest(for: asset).contentEditingOutput = output }
        try shell.run("edit", id, "--flip")
        #expect(try look(id) == "200x200 GYGY")
    }

    @Test func mistakesChangeNothing() throws {
        let id = try add(shell.files.jpeg("a.jpg"))
        let mistakes = [
            ([], "say what to do"), (["--rotate", "45"], "multiple of 90"),
            (["--crop", "0x4+0+0"], "size and a corner"),
            (["--crop", "9000x4+0+0"], "reaches outside"), (["--trim", "3-1"], "rising times"),
            (["--trim", "0-1"], "not a video"), (["--revert", "--rotate", "90"], "stands alone"),
            (["--exposure", "nan"], "needs a number"), (["--contrast", "1.5"], "--contrast must be from -1 to 1"),
            (["--straighten", "50"], "from -45 to 45"), (["--look", "vivd"], "vivid"),
            (["--auto", "--no-auto"], "not both"),
        ]
        for (words, cause) in mistakes {
            let outcome = try shell.attempt(["edit", id] + words)
            #expect(outcome.status != 0 && outcome.errors.contains(cause), "\(outcome.errors)")
        }
        #expect(renders().isEmpty)
    }
}
