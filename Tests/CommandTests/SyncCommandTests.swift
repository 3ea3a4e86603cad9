import Foundation
import PhotosTestSupport
import Testing

@Suite struct SyncCommandTests {
    let first: Shell
    let second: Shell

    init() throws {
        first = try Shell()
        second = try Shell()
    }

    private func connect() throws {
        for shell in [first, second] { try shell.run("remote", "set", first.path("remote")) }
    }

    @Test func anIdentifierThatLostAMergeStillSelectsItsAsset() throws {
        let devices = [try Shell(), try Shell()]
        for device in devices { try device.run("remote", "set", devices[0].path("remote")) }
        let identifiers = try devices.map { try $0.importThree()[0] }
        for device in devices + devices { try device.run("sync") }
        for id in identifiers {
            #expect(try devices[0].initials(String(id.prefix(8))) == "a" && devices[0].initials(id) == "a")
            #expect(try devices[0].initials("--where", "localIdentifier IN {'\(id)'}") == "a")
            #expect(try devices[0].initials("--where", "localIdentifier != '\(id)'").sorted() == ["b", "c"])
        }
    }

    @Test func aNewDeviceShowsPicturesWithoutOriginals() throws {
        let identifiers = try first.importThree()
        try first.run("album", "create", "Trips/May")
        try first.run("album", "add", "Trips/May", identifiers[2], identifiers[0])
        #expect(try first.attempt("sync").errors.contains("has no remote"))
        try connect()
        #expect(try second.run("remote", "show") == first.path("remote"))
        #expect(try first.objects("sync").first?["uploadedFiles"] as? Int == 3)
        #expect(try second.objects("sync").first?["received"] as? Int == 5)
        #expect(
            try second.run("list", "--json") == first.run("list", "--json").replacing("\"managed\"", with: "\"remote\"")
        )
        #expect(try second.initials("--album", "Trips/May") == first.initials("--album", "Trips/May"))

        // The cache can be deleted at any time, so the next sync brings the thumbnails back.
        for name in ["1.png", "2.png"] {
            try second.run("image", identifiers[0], "--size", "16x16", "--output", second.path(name))
            #expect(try second.files.bytes(name).count > 50)
            try FileManager.default.removeItem(atPath: second.path("library/cache"))
            try second.run("sync")
        }
    }

    @Test func anExportDownloadsOnlyWhenAllowed() throws {
        let original = try first.files.jpeg("a.jpg")
        try first.run("import", original.path)
        try connect()
        for shell in [first, second] { try shell.run("sync") }
        let export = ["export", "--all", "--output", second.path("out")]
        #expect(try second.attempt(export).status != 0)
        #expect(!FileManager.default.fileExists(atPath: second.path("out/a.jpg")))
        try second.run(export + ["--network"])
        #expect(try second.files.bytes("out/a.jpg") == first.files.bytes("a.jpg"))
    }

    @Test func aRepairReplacesDamagedThumbnails() throws {
        try connect()
        let identifiers = try first.importThree()
        try first.run("sync")
        let pack = try #require(FileManager.default.contentsOfDirectory(atPath: first.path("remote/thumbnails")).first)
        try Data("noise".utf8).write(to: first.files.url("remote/thumbnails/\(pack)"))
        #expect(try second.attempt("sync").errors.contains("\(pack) in \(first.path("remote")) is damaged"))
        // One more picture, so that the new pack has another name.
        try first.run("import", first.files.jpeg("d.jpg").path)
        try first.run("sync", "--repair")
        try second.run("sync")
        try second.run("image", identifiers[0], "--size", "16x16", "--output", second.path("a.png"))
        try second.run("sync", "--repair")
        #expect(try second.objects("sync").first?["warnings"] as? [String] == [])
    }

    @Test func aLivePhotoJoinedOnAnotherDeviceComesBack() throws {
        try connect()
        let pair = UUID().uuidString
        try first.run("import", first.files.movie("a.mov", keys: ["content.identifier": pair]).path)
        for shell in [first, second] { try shell.run("sync") }
        try second.run("import", second.files.jpeg("a.jpg", identifier: pair).path)
        for shell in [second, first] { try shell.run("sync") }
        let assets = try first.objects("list")
        let resources = assets.first?["resources"] as? [Shell.Object] ?? []
        #expect(assets.map { $0["filename"] as? String } == ["a.jpg"])
        #expect(
            resources.map { "\($0["type"] ?? "") \($0["location"] ?? "")" } == ["photo remote", "pairedVideo managed"])
    }
}
