import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

/// Files are added, rewritten, moved, copied and deleted at random, several at a time, with a rescan after each round.
struct RescanPropertyTests {
    private static let paths = ["in", "in/x", "in/x/y"].flatMap { folder in
        ["a", "b", "c"].map { "\(folder)/\($0).jpg" }
    }

    @Test(arguments: [UInt64(3), 4], [(true, false), (false, true), (true, true)])
    func theLibraryKeepsUpWithItsFolders(seed: UInt64, mode: (isInPlace: Bool, isSynced: Bool)) throws {
        let bench = try ImportBench()
        let options = PhotoImporter.Options(
            isInPlace: mode.isInPlace, makesAlbumsFromFolders: !mode.isSynced, isSynced: mode.isSynced)
        var random = SeededRandom(seed: seed)
        let base = Array(try Data(contentsOf: bench.files.picture("base.jpg")))
        try bench.files.scratch.write("in/notes.txt", "The disk is never empty".utf8)
        var disk = [String: [UInt8]]()
        var owners = [[UInt8]: AssetID]()
        var writes = 0
        func write(_ path: String, _ bytes: [UInt8]) throws {
            writes += 1
            // The file system's clock is too coarse to tell writes that follow so closely.
            try FileManager.default.setAttributes(
                [.modificationDate: Date(timeIntervalSince1970: 1e9 + Double(writes))],
                ofItemAtPath: bench.files.scratch.write(path, bytes).path)
            disk[path] = bytes
        }

        for round in 0..<12 {
            for _ in 0..<Int.random(in: 1...5, using: &random) {
                let from = Self.paths.randomElement(using: &random)!
                let to = Self.paths.randomElement(using: &random)!
                switch (Int.random(in: 0..<6, using: &random), disk[from]) {
                case (0...2, let bytes?):
                    try bench.move(from, to: to)
                    disk[from] = nil
                    disk[to] = bytes
                case (3, let bytes?): try write(to, bytes)
                case (4, _?):
                    try bench.remove(from)
                    disk[from] = nil
                default: try write(from, CameraFiles.jpeg(base, adding: 0xFE, Array("\(1000 + writes)".utf8)))
                }
            }
            #expect(try bench.summary(["in"], options).count(of: .failed) == 0)

            let live = try bench.assets().filter { $0.trashedAt == nil }
            let served = live.compactMap { asset in (try? bench.bytes(of: asset)).map { ($0, asset.id) } }
            #expect(
                served.count == Set(disk.values).count && Set(served.map(\.0)) == Set(disk.values), "round \(round)")
            if mode.isSynced { #expect(live.count == served.count, "round \(round)") }
            for (bytes, id) in served { #expect(owners[bytes] ?? id == id, "bytes keep their asset, round \(round)") }
            for (bytes, id) in served {
                let albums = try bench.engine.read { try $0.albums(containing: id) }.filter {
                    $0.subtype != PHAssetCollectionSubtype.albumSyncedAlbum.rawValue
                }
                let folders = disk.filter { $0.value == bytes }.map { FilePath($0.key).parent.name }
                #expect(Set(albums.compactMap(\.title)) == Set(folders), "round \(round)")
            }
            owners = Dictionary(served) { first, _ in first }

            let sequence = try bench.engine.read { try $0.latestSequence() }
            #expect(try bench.summary(["in"], options).count(of: .duplicate) == disk.count)
            #expect(try bench.engine.read { try $0.latestSequence() } == sequence, "round \(round)")
        }
    }
}
