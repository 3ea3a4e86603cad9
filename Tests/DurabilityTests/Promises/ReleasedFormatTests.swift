import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFolderExport
import PhotosTestSupport
import Testing

@testable import PhotosManagement

/// `Tests/Released` has a library and its remote as each format wrote them, with what the command then said of them.
/// For each format of an export's manifest, it has an export of the first of those libraries.
@Suite struct ReleasedFormatTests {
    static let formats = Array(1...Catalog.migrations.latest)
    static let exportFormats = Array(1...ExportManifest.format)
    private static let folder = FilePath(#filePath).parent.parent.parent / "Released"

    private func unpack(_ format: Int) throws -> World {
        let world = try World()
        try unpack("format-\(format)", into: world)
        return world
    }

    private func unpack(_ name: String, into world: World) throws {
        try Tool.run("tar", ["-xzf", "\(Self.folder)/\(name).tar.gz", "-C", world.scratch.path.description])
    }

    @discardableResult
    private func photokit(_ arguments: [String], on library: FilePath) throws -> Data {
        let outcome = try Tool.photokit(arguments, library: library.url)
        try #require(outcome.status == 0, "\(arguments): \(outcome.errors) \(outcome.text)")
        return outcome.output
    }

    /// Each value of some JSON lines, with the path to it. Later versions may have more.
    private func values(in lines: Data) throws -> Set<String> {
        func leaves(_ value: Any, at path: String) -> [String] {
            switch value {
            case let object as [String: Any]: object.flatMap { leaves($1, at: "\(path).\($0)") }
            case let list as [Any]:
                ["\(path) has \(list.count)"] + list.enumerated().flatMap { leaves($1, at: "\(path)[\($0)]") }
            default: ["\(path) is \(value)"]
            }
        }
        let objects = try lines.split(separator: UInt8(ascii: "\n")).map {
            try #require(JSONSerialization.jsonObject(with: $0) as? [String: Any])
        }
        return Set(["\(objects.count) lines"] + objects.flatMap { leaves($0, at: "\($0["id"] ?? "")") })
    }

    private func expect(_ library: FilePath, toHoldAllOf world: World) throws {
        for (record, command) in [("assets", ["list", "--all", "--json"]), ("albums", ["albums", "--json"])] {
            let recorded = try values(in: Data(contentsOf: world.scratch.url("\(record).json")))
            #expect(recorded.count > 10)
            #expect(try recorded.subtracting(values(in: photokit(command, on: library))).sorted() == [])
        }
        try photokit(["verify", "--read-remote"], on: library)
    }

    @Test(arguments: formats) func aLibraryOpensWholeAndTakesChanges(format: Int) throws {
        let world = try unpack(format)
        try photokit(["remote", "set", world.remote.description], on: world.root)
        try expect(world.root, toHoldAllOf: world)

        try photokit(["import", world.scratch.write("new.jpg", World.photo("new.jpg")).path], on: world.root)
        for command in [["set", "--all", "--rating", "2"], ["sync"], ["verify"]] {
            try photokit(command, on: world.root)
        }
    }

    @Test func theMigrationErasesEarlierPurgesAndStillKnowsTheirSources() throws {
        let world = try unpack(1)
        let source = try world.scratch.write("pictures/culled.jpg", World.photo("culled.jpg"))
        let status = try FileSystem().status(of: FilePath(source))
        let folder = try FileSystem().resolve(FilePath(source).parent)
        let row = """
            INSERT INTO side_file VALUES (CAST('\(folder)' AS BLOB), CAST('culled.jpg' AS BLOB), \(status.size),
                1000, 1, NULL, 3)
            """
        try FileManager.default.setAttributes(
            [.modificationDate: Date(timeIntervalSinceReferenceDate: 1000)], ofItemAtPath: source.path)
        try Tool.run("sqlite3", [world.layout.catalog.description, row])
        func catalogMentions(_ name: String) throws -> Bool {
            try Data(contentsOf: world.layout.catalog.url).firstRange(of: Data(name.utf8)) != nil
        }
        #expect(try catalogMentions("purged.jpg") && catalogMentions("culled.jpg"))

        let report = try photokit(["import", folder.description, "--in-place", "--json"], on: world.root)
        #expect(String(decoding: report, as: UTF8.self).contains("it was purged"))
        #expect(try !catalogMentions("purged.jpg") && !catalogMentions("culled.jpg") && catalogMentions("trashed.jpg"))
    }

    @Test(arguments: formats) func aNewDeviceGetsEverythingFromARemote(format: Int) throws {
        let world = try unpack(format)
        let device = world.scratch.path / "device"
        for command in [["remote", "set", world.remote.description], ["sync"], ["download", "--all"]] {
            try photokit(command, on: device)
        }
        try expect(device, toHoldAllOf: world)
    }

    @Test func aRemoteOfFormat1IsUpgradedByASyncAndThenPruned() throws {
        let world = try unpack(1)
        let device = world.scratch.path / "device"
        func remoteMentions(_ words: String) throws -> Bool {
            try Tool.attempt("grep", ["-rqF", words, world.remote.description]).status == 0
        }
        try photokit(["remote", "set", world.remote.description], on: device)
        #expect(try remoteMentions("remote, format 1") && remoteMentions("purged.jpg"))
        try photokit(["sync"], on: device)
        #expect(try remoteMentions("remote, format 2"))

        // The device that wrote format 1 may still want the purged file.
        let blocked = try Tool.photokit(["remote", "prune", "--now"], library: device.url)
        #expect(try blocked.errors.contains("until device cee1462584635df5") && !remoteMentions("purged.jpg"))
        try photokit(["remote", "forget", "cee1"], on: device)
        #expect(
            try values(in: photokit(["remote", "prune", "--now", "--json"], on: device)).contains(".prunedFiles is 1"))
        let late = world.scratch.path / "late"
        for command in [["remote", "set", world.remote.description], ["sync"], ["download", "--all"]] {
            try photokit(command, on: late)
        }
        try expect(late, toHoldAllOf: world)
    }

    /// Each has been pruned, and has had a change since.
    @Test(arguments: ["plain", "encrypted"]) func aNewDeviceGetsEverythingFromRemoteFormat2(kind: String) throws {
        let world = try World()
        try unpack("remote-2", into: world)
        let joined = try Tool.photokit(
            ["remote", "set", world.scratch.url(kind).path], library: world.root.url,
            environment: ["PHOTOKIT_PASSPHRASE": "a sample of format 2"])
        try #require(joined.status == 0, "\(joined.errors)")
        #expect(try values(in: photokit(["sync", "--json"], on: world.root)).contains(".warnings has 0"))
        try photokit(["download", "--all"], on: world.root)
        try expect(world.root, toHoldAllOf: world)
    }

    /// Only the manifest can tell an export that it may move a file.
    @Test(arguments: exportFormats) func aLaterExportGoesOnFromAReleasedOne(format: Int) throws {
        let world = try unpack(1)
        try unpack("export-\(format)", into: world)
        let folder = world.scratch.path / "export"
        func outcomes(by layout: String) throws -> [String] {
            let command = ["export", "--all", "--by", layout, "--output", folder.description, "--json"]
            return try photokit(command, on: world.root).split(separator: UInt8(ascii: "\n")).map {
                try #require((JSONSerialization.jsonObject(with: $0) as? [String: Any])?["outcome"] as? String)
            }
        }
        #expect(try ExportManifest(readingFrom: folder, files: FileSystem()).damagedLines == 0)
        #expect(try outcomes(by: "album") == Array(repeating: "unchanged", count: 10))
        #expect(try outcomes(by: "date").filter { $0 != "removed" } == Array(repeating: "moved", count: 10))
    }

    @Test(arguments: exportFormats) func aReleasedExportImportsWithItsIdentifiersAndAlbums(format: Int) throws {
        let world = try unpack(1)
        let copy = try World()
        try unpack("export-\(format)", into: copy)
        try photokit(["import", copy.scratch.url("export").path], on: copy.root)
        let original = try world.open()
        let imported = try copy.open()
        #expect(try imported.contents() == original.contents())
        #expect(try Set(imported.allAssets().map(\.uuid)) == Set(original.allAssets().map(\.uuid)))
    }

    /// So a change to a released schema fails here, unless it comes with a migration.
    @Test(arguments: formats) func aMigratedCatalogHasTheTablesOfANewOne(format: Int) throws {
        func schema(of world: World) throws -> Set<String> {
            let query: SQL = """
                SELECT owner.name || ': ' || field.name || ' ' || field.type || ' ' || field."notnull" || field.pk
                FROM sqlite_schema owner, pragma_table_xinfo(owner.name) field WHERE owner.name NOT LIKE 'sqlite%'
                UNION ALL SELECT sql FROM sqlite_schema WHERE type != 'table' AND sql IS NOT NULL
                """
            let lines = try world.open().catalog.database.read { try $0.all(query) { $0.text() } }
            return Set(lines.map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") })
        }
        #expect(try schema(of: unpack(format)).symmetricDifference(schema(of: World())).sorted() == [])
    }
}
