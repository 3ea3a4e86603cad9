import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosTestSupport
import Testing

struct LibraryFormatTests {
    private let scratch: Scratch
    private var root: FilePath { scratch.path / "library" }

    init() throws { scratch = try Scratch() }

    private func contents() throws -> [String: Data?] {
        let names = try FileManager.default.subpathsOfDirectory(atPath: root.description)
        return Dictionary(uniqueKeysWithValues: names.map { ($0, try? Data(contentsOf: (root / $0).url)) })
    }

    private func database(_ steps: [Migrations.Step]) throws -> Database {
        try Database(
            path: scratch.path / "test.sqlite", files: FileSystem(), durability: .normal, migrations: Migrations(steps))
    }

    @Test func aNewerLibraryIsRefusedUntouched() throws {
        _ = try Library(root: root)
        try scratch.write("library/photokit-library", "OpenPhotoKit library, format 99\n".utf8)
        let before = try contents()
        let error = #expect(throws: PhotoError.self) { try Library(root: root) }
        #expect(error?.description.contains("\(root) has format 99") == true)
        #expect(try contents() == before)
    }

    @Test func aFolderWithOtherThingsInItIsRefusedUntouched() throws {
        try scratch.write("library/holiday.jpg", [1])
        #expect(
            #expect(throws: PhotoError.self) { try Library(root: root) }?.description.contains("not a photo library")
                == true)
        #expect(try contents() == ["holiday.jpg": Data([1])])
    }

    @Test func manyOpenersMakeOneLibrary() {
        let identifiers = Locked<[String?]>([])
        DispatchQueue.concurrentPerform(iterations: 8) { [root] _ in
            let identifier = try? Library(root: root).identifier()
            identifiers.withLock { $0.append(identifier) }
        }
        #expect(Set(identifiers.current).count == 1 && identifiers.current[0]?.count == 36)
    }

    @Test func migrationsRunOnceInOrderAndAllOrNothing() throws {
        let create: Migrations.Step = { try $0.runScript("CREATE TABLE t(n); INSERT INTO t VALUES (1)") }
        let double: Migrations.Step = { try $0.runScript("UPDATE t SET n = n * 2") }
        let broken: Migrations.Step = { try $0.runScript("UPDATE missing SET n = 0") }
        func value(_ steps: [Migrations.Step]) throws -> Int? {
            try database(steps).read { try $0.int("SELECT n FROM t") }
        }
        #expect(try value([create]) == 1)
        #expect(throws: PhotoError.self) { try database([create, double, broken]) }
        #expect(try value([create]) == 1)
        let older = try database([create])
        #expect(try value([create, double]) == 2 && value([create, double]) == 2)
        #expect(
            #expect(throws: PhotoError.self) { try database([create]) }?.description.contains("has format 2") == true)
        #expect(throws: PhotoError.self) { try older.write { try $0.run("UPDATE t SET n = 0") } }
    }

    @Test func thereIsAlwaysRoomBetweenTwoPositions() {
        var random = SeededRandom(seed: 7)
        var list = [Position]()
        for step in 0..<1500 {
            // Half of the insertions wear out one gap.
            let index = step % 2 == 0 ? min(1, list.count) : Int.random(in: 0...list.count, using: &random)
            let new = Position.spread(
                .random(in: 1...3, using: &random), after: index > 0 ? list[index - 1] : nil,
                before: index < list.count ? list[index] : nil)
            list.insert(contentsOf: new, at: index)
        }
        #expect(zip(list, list.dropFirst()).allSatisfy(<))
    }

    @Test(arguments: [
        ("1000", 1000), ("500MB", 500_000_000), ("2 g", 2_000_000_000), ("1.5KiB", 1536), ("", nil), ("-1", nil),
        ("1XB", nil), ("1,5GB", nil), ("99999999999TB", nil),
    ])
    func sizesAreRead(text: String, bytes: Int?) { #expect(Setting.byteCount(text) == bytes) }
}
