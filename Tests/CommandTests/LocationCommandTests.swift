import Foundation
import PhotosTestSupport
import Testing

@Suite struct LocationCommandTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    private func importLocated(_ name: String) throws -> String {
        if name.hasSuffix(".mov") {
            try shell.files.movie(name, keys: ["location.ISO6709": "+47.5000+008.5000/"])
        } else {
            try shell.files.picture(name, ["-GPSLatitude=47.5", "-GPSLatitudeRef=N", "-GPSLongitude=8.5"])
        }
        return try #require(shell.objects("import", shell.path(name))[0]["asset"] as? String)
    }

    /// The names of the files in a folder from which exiftool reads a position.
    private func located(in folder: String) throws -> [String] {
        let words = ["-q", "-m", "-r", "-T", "-FileName", "-GPSLatitude", shell.path(folder)]
        let lines = try Tool.run("exiftool", words).text.split(separator: "\n").map { $0.split(separator: "\t") }
        try #require(!lines.isEmpty)
        return lines.filter { $0[1] != "-" }.map { String($0[0]) }.sorted()
    }

    @Test(arguments: ["a.jpg", "a.png", "a.mov"], [nil, "none", "10,20"])
    func aNewRenderHasNoStalePosition(name: String, location: String?) throws {
        let id = try importLocated(name)
        if let location { try shell.run("set", id, "--location", location) }
        try shell.run(["edit", id] + (name == "a.mov" ? ["--trim", "0-0.5"] : ["--rotate", "90"]))
        try shell.run("export", id, "--output", shell.path("out"))
        let render = name.replacing(".", with: "_edited.")
        #expect(try located(in: "out") == (location == nil ? [name, render] : [name]))
    }

    @Test func picturesAndAnExportWithoutLocationsHaveNone() throws {
        for name in ["a.jpg", "b.mov"] { _ = try importLocated(name) }
        try shell.run("image", "--all", "--size", "64", "--output", shell.path("out/pictures"))
        try shell.run("export", "--all", "--sidecars", "--no-location", "--output", shell.path("out/export"))
        #expect(try located(in: "out") == [])
        try shell.run("export", "--all", "--sidecars", "--output", shell.path("plain"))
        #expect(try located(in: "plain") == ["a.jpg", "a.xmp", "b.mov", "b.xmp"])
    }
}
