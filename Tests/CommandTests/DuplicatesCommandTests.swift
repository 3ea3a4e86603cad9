import Foundation
import PhotosTestSupport
import Testing

@Suite struct DuplicatesCommandTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    /// Makes a picture with ImageMagick. Each seed gives another scene.
    private func scene(_ name: String, seed: Int, _ steps: [String] = [], taken: String? = nil) throws {
        try shell.files.scratch.write("in/\(name)", Data())
        let source = ["-seed", "\(seed)", "-size", "40x30", "plasma:", "-resize", "640x480", "-normalize"]
        try Tool.run("convert", source + steps + [shell.path("in/\(name)")])
        if let taken { try shell.files.tag("in/\(name)", ["-DateTimeOriginal=\(taken)"]) }
    }

    private func identifiers() throws -> [String: String] {
        let pairs = try shell.objects("list", "--all").map {
            ($0["filename"] as? String ?? "", $0["id"] as? String ?? "")
        }
        return Dictionary(uniqueKeysWithValues: pairs)
    }

    /// Each group as its kind and the names of its assets.
    private func groups() throws -> [String] {
        let names = Dictionary(uniqueKeysWithValues: try identifiers().map { ($1, $0) })
        return try shell.objects("duplicates").map { group in
            ([group["kind"] as? String] + (group["assets"] as? [String] ?? []).map { names[$0] }).compactMap(\.self)
                .joined(separator: " ")
        }.sorted()
    }

    @Test func copiesAndSimilarShotsAreToldApart() throws {
        try scene("a-small.jpg", seed: 1, ["-resize", "50%", "-quality", "40"])
        try scene("a.jpg", seed: 1, taken: "2024:05:01 10:00:00")
        try scene("b.jpg", seed: 2)
        try scene("b-bright.jpg", seed: 2, ["-evaluate", "add", "10%", "-quality", "60"])
        try scene("c.jpg", seed: 3, taken: "2024:05:01 11:00:00")
        try scene("c-next.jpg", seed: 3, ["-quality", "80"], taken: "2024:05:01 11:00:02")
        try scene("d.png", seed: 4)
        try scene("d-dot.png", seed: 4, ["-draw", "rectangle 10,10 13,13", "-define", "png:compression-level=0"])
        try scene("e.jpg", seed: 5)
        try scene("black.jpg", seed: 6, ["-evaluate", "set", "0"])
        try scene("black-small.jpg", seed: 6, ["-evaluate", "set", "0", "-resize", "50%"])
        try shell.run("import", shell.path("in"))
        let expected = [
            "same a.jpg a-small.jpg", "similar b.jpg b-bright.jpg", "similar c.jpg c-next.jpg",
            "similar d-dot.png d.png",
        ]
        #expect(try groups() == expected)
        #expect(try groups() == expected, "from the cached hashes")
        try FileManager.default.removeItem(atPath: shell.path("library/cache"))
        #expect(try groups() == expected, "with no thumbnails")

        try shell.run("set", #require(identifiers()["a-small.jpg"]), "--hidden", "true")
        try shell.run("delete", #require(identifiers()["b.jpg"]))
        #expect(try groups() == Array(expected[2...]))
    }

    @Test func aBlackAndWhiteVersionIsNoCopy() throws {
        try scene("a.jpg", seed: 1, taken: "2024:05:01 10:00:00")
        try scene("b.jpg", seed: 1, ["-grayscale", "Rec601Luma", "-resize", "90%"], taken: "2024:05:01 10:00:00")
        try shell.run("import", shell.path("in"))
        #expect(try groups() == ["similar a.jpg b.jpg"])
    }

    @Test func anEditedAssetComesBeforeALargerCopyOfItsEdit() throws {
        try scene("a.jpg", seed: 1)
        try scene("a_edited.jpg", seed: 2)
        try scene("b.jpg", seed: 2, ["-resize", "150%"])
        try shell.run("import", shell.path("in"))
        #expect(try groups() == ["same a.jpg b.jpg"])
    }

    @Test func aMergeKeepsAlbumsFlagsAndWordsAndCanBeUndone() throws {
        try scene("a.jpg", seed: 1)
        try scene("b.jpg", seed: 1, ["-resize", "50%"], taken: "2024:05:01 10:00:00")
        try shell.run("import", shell.path("in"))
        let best = try #require(identifiers()["a.jpg"])
        let copy = try #require(identifiers()["b.jpg"])
        try shell.run("set", copy, "--favorite", "true", "--caption", "Harbour", "--add-keyword", "sea")
        try shell.run("album", "create", "Trip")
        try shell.run("album", "add", "Trip", copy)
        let before = try shell.run("list", "--all", "--json")

        try shell.run("duplicates", "merge", best, copy)
        let kept = try #require(shell.objects("list").first)
        #expect(try shell.initials() == "a" && shell.initials("--album", "Trip") == "a" && groups().isEmpty)
        #expect(kept["favorite"] as? Bool == true && kept["caption"] as? String == "Harbour")
        #expect(kept["keywords"] as? [String] == ["sea"] && kept["dateSource"] as? String == "exif")

        let refusal = try shell.attempt("duplicates", "merge", copy, best)
        #expect(try refusal.status == 1 && refusal.errors.contains("cannot merge b.jpg") && shell.initials() == "a")
        #expect(try shell.attempt("duplicates", "merge", best, best).status == 2)
        try shell.run("undo")
        #expect(try shell.run("list", "--all", "--json") == before)
    }

    @Test(arguments: [["-resize", "50%"], ["-quality", "60"]])
    func aWorseCopyWithAMovieDoesNotReplaceTheOriginal(steps: [String]) throws {
        try scene("a.jpg", seed: 1, steps, taken: "2024:05:01 10:00:00")
        try shell.files.movie("in/a.mov")
        try scene("b.jpg", seed: 1, taken: "2024:05:01 10:00:00")
        try scene("c.jpg", seed: 2, taken: "2024:05:02 10:00:00")
        try shell.files.movie("in/c.mov", ["-metadata", "title=c"])
        try scene("d.jpg", seed: 2, steps, taken: "2024:05:02 10:00:00")
        try shell.run("import", shell.path("in"))
        #expect(try groups().sorted() == ["same a.jpg b.jpg", "same c.jpg d.jpg"])

        let merge = try shell.attempt("duplicates", "merge", "--same")
        #expect(merge.status == 0 && merge.errors.contains("Left 1 group in which"))
        #expect(try shell.initials().sorted() == ["a", "b", "c"])
    }

    @Test func anEnlargedCopyDoesNotReplaceTheFileOfTheCamera() throws {
        try scene("a.jpg", seed: 1, ["-resize", "150%"])
        try scene("b.jpg", seed: 1)
        try shell.files.tag("in/b.jpg", ["-Make=Acme", "-Model=Snap 2"])
        try shell.run("import", shell.path("in"))
        #expect(try groups() == ["same a.jpg b.jpg"])
        try shell.run("duplicates", "merge", "--same")
        #expect(try shell.initials().sorted() == ["a", "b"])
    }

    @Test func aFileThatHasGoneDoesNotReplaceItsCopy() throws {
        try scene("a.jpg", seed: 1)
        try scene("b.jpg", seed: 1, ["-resize", "50%"])
        try shell.run("import", "--in-place", shell.path("in/a.jpg"))
        try shell.run("import", shell.path("in/b.jpg"))
        try FileManager.default.removeItem(atPath: shell.path("in/a.jpg"))
        #expect(try groups() == ["same a.jpg b.jpg"])
        try shell.run("duplicates", "merge", "--same")
        #expect(try shell.initials().sorted() == ["a", "b"])
    }

    @Test func allCopiesAreMergedAtOnceAndSimilarPicturesStay() throws {
        try scene("a.jpg", seed: 1)
        try scene("b.jpg", seed: 1, ["-resize", "50%"])
        try scene("c.jpg", seed: 2)
        try scene("d.jpg", seed: 2, ["-resize", "50%"])
        try scene("e.jpg", seed: 2, ["-colorspace", "Gray"])
        try shell.run("import", shell.path("in"))
        try shell.run("duplicates", "merge", "--same")
        #expect(try shell.initials().sorted() == ["a", "c", "e"] && groups() == ["similar c.jpg e.jpg"])
        try shell.run("undo")
        #expect(try shell.initials().count == 5)
    }
}
