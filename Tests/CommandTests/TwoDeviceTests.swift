import Foundation
import PhotosTestSupport
import Testing

/// What a person did on one device must hold against an import on another.
@Suite struct TwoDeviceTests {
    let first: Shell
    let second: Shell

    init() throws {
        first = try Shell()
        second = try Shell()
    }

    private static let position = [
        "-GPSLatitude=60.39", "-GPSLatitudeRef=N", "-GPSLongitude=5.32", "-GPSLongitudeRef=E",
    ]

    private func connect() throws {
        for device in [first, second] { try device.run("remote", "set", first.path("remote")) }
        try exchange()
    }

    private func exchange() throws {
        for device in [first, second, first] { try device.run("sync") }
    }

    @Test func cullingBeforeTheFirstSyncHoldsEverywhere() throws {
        for name in ["a.jpg", "b.jpg", "b-edited.jpg", "c.jpg", "c-edited.jpg"] { try first.files.jpeg("in/\(name)") }
        try first.run("import", first.path("in"))
        for asset in try first.objects("list", "--where", "hasAdjustments == YES") {
            try first.run("edit", #require(asset["id"] as? String), "--revert")
        }
        try first.run("delete", "--where", "filename != 'b.jpg'")
        try first.run("purge")
        try connect()

        try second.run("import", first.path("in"))
        try exchange()
        #expect(try first.initials("--all") == "b" && first.initials("--where", "hasAdjustments == YES") == "")
    }

    @Test func aStaleSidecarSparesWhatWasSetOnAnotherDevice() throws {
        try first.files.jpeg("in/a.jpg")
        try Tool.run("exiftool", ["-q", "-XMP:Description=stale", first.path("in/a.jpg.xmp")])
        try first.run("import", first.path("in"))
        try first.run("set", "--all", "--caption", "mine")
        try connect()
        try second.run("import", first.path("in"))
        try exchange()
        #expect(try first.initials("--where", "caption == 'mine'") == "a")
    }

    @Test func aFileInPlaceThatChangesKeepsWhatAPersonSet() throws {
        try first.files.picture("in/a.jpg", Self.position + ["-XMP:Description=the file's"])
        try first.run("import", first.path("in"), "--in-place")
        try connect()
        try first.run("set", "--all", "--caption", "mine", "--location", "none")
        try first.files.tag("in/a.jpg", ["-Artist=Somebody"])
        try first.run("import", first.path("in"), "--in-place")
        try exchange()
        #expect(try second.initials("--where", "caption == 'mine' AND latitude == nil") == "a")
        try first.run("undo")
        #expect(try first.initials("--where", "latitude > 60") == "a")
    }

    @Test func aCurrentExportLeavesTheOriginalOfAFullOne() throws {
        let original = try Data(contentsOf: first.files.picture("in/a.jpg", Self.position))
        try first.run("import", first.path("in"))
        try first.run("export", "--all", "--output", first.path("backup"))
        try first.run("set", "--all", "--location", "none")
        for folder in ["backup", "shared"] {
            try first.run("export", "--all", "--current", "--output", first.path(folder))
        }
        #expect(try Data(contentsOf: first.files.url("backup/a.jpg")) == original)

        for folder in ["backup", "shared"] { try first.run("import", first.path(folder)) }
        #expect(try first.initials("--all") == "a")
        try second.run("import", first.path("backup"))
        try second.run("export", "--all", "--output", second.path("out"))
        #expect(try Data(contentsOf: second.files.url("out/a.jpg")) == original && second.initials("--all") == "a")
    }
}
