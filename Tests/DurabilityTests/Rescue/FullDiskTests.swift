import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

@Suite struct FullDiskTests {
    private static let megabyte = 1 << 20

    private let world: World

    init() throws { world = try World() }

    private func writePhotos(_ count: Int, in folder: String, padding: Int = 200_000) throws {
        for number in 1...count {
            let name = "\(folder)\(number).jpg"
            try world.scratch.write("\(folder)/\(name)", World.photo(name) + Data(count: padding))
        }
    }

    /// A disk of 600 MB, of which the library keeps 6 MB free, with `room` for originals beyond that.
    private func smallDisk(room: Int) -> FileSystem {
        FileSystem(simulatedSpace: { [layout = world.layout] in
            let used = [layout.originals, layout.staging].map(Self.size).reduce(0, +)
            return DiskSpace(total: 600 * Self.megabyte, available: 6 * Self.megabyte + room - used)
        })
    }

    private static func size(of path: FilePath) -> Int {
        guard let status = try? FileSystem().status(of: path) else { return 0 }
        guard status.kind == .folder else { return status.size }
        return ((try? FileSystem().names(in: path)) ?? []).map { size(of: path / $0) }.reduce(0, +)
    }

    private func expectNoStrayCopies(in library: Library) throws {
        #expect(try world.layout.originals.allFiles().count == library.allAssets().count)
        #expect(try world.layout.staging.allFiles() + world.layout.lostAndFound.allFiles() == [])
    }

    @Test func anImportThatDoesNotFitStopsAndALaterOneGoesOn() throws {
        try writePhotos(30, in: "big")
        let library = try world.open(smallDisk(room: 4 * Self.megabyte))
        var imported = 0
        let error = #expect(throws: PHPhotosError.self) {
            try PhotoImporter(library: library.photos).run([world.scratch.url("big")]) {
                if $0.outcome == .imported { imported += 1 }
            }
        }
        #expect(error?.code == .notEnoughSpace && error?.description.contains(world.root.description) == true)
        #expect(try imported > 0 && library.allAssets().count == imported)
        #expect(Self.size(of: world.layout.originals) <= 4 * Self.megabyte)
        try expectNoStrayCopies(in: library)

        let summary = try PhotoImporter(library: world.open().photos).run([world.scratch.url("big")]) { _ in }
        #expect(summary.count(of: .imported) == 30 - imported)
    }

    @Test func oneHugeFileDoesNotStopTheRest() throws {
        try writePhotos(1, in: "huge", padding: 33 * Self.megabyte)
        try writePhotos(3, in: "small")
        let library = try world.open(smallDisk(room: 4 * Self.megabyte))
        let summary = try PhotoImporter(library: library.photos).run(["huge", "small"].map(world.scratch.url)) { _ in }
        #expect(summary.count(of: .failed) == 1 && summary.count(of: .imported) == 3)
        try expectNoStrayCopies(in: library)
    }

    @Test func aCommitThatFindsNoRoomTakesItsFilesWithIt() throws {
        try world.add(["a.jpg"], to: world.open())
        let disk = try SimulatedDisk(root: world.scratch.path)
        let library = try world.open(disk.files)
        disk.intercept.withLock { $0 = { $0 == .write && $1.name == "catalog.sqlite-wal" ? ENOSPC : nil } }
        let error = #expect(throws: PHPhotosError.self) { try world.add(["b.jpg", "c.jpg"], to: library) }
        #expect(error?.code == .notEnoughSpace)
        #expect(try library.allAssets().count == 1)
        try expectNoStrayCopies(in: library)
    }

    @Test func theLastOfTheRoomIsForDeleting() throws {
        try world.add(["a.jpg", "b.jpg"], to: world.open())
        let library = try world.open(FileSystem { operation, _ in operation == .measure ? ENOSPC : nil })
        #expect(#expect(throws: PhotoError.self) { try library.addAlbum("Trip", with: []) }?.code == .notEnoughSpace)
        let doomed = library.photos.use { PHAsset.fetchAssets(with: nil) }
        try library.photos.performChangesAndWait { PHAssetChangeRequest.deleteAssets(doomed) }
        try library.photos.performChangesAndWait { PHAssetChangeRequest.purgeAssets(doomed) }
        #expect(try world.layout.originals.allFiles() == [])
    }

    @Test func aWriteBorrowsTheReserveAndGivesItBack() throws {
        let available = Locked(100 * Self.megabyte)
        let files = FileSystem(simulatedSpace: { DiskSpace(total: 600 * Self.megabyte, available: available.current) })
        let path = world.scratch.path / "reserve"
        let reserve = DiskReserve(path: path, catalog: world.layout.catalog, files: files)
        func size() throws -> Int { try files.status(of: path).size }
        reserve.createFile()
        #expect(try reserve.lend(size) == 2 * Self.megabyte)

        available.withLock { $0 = 0 }
        try reserve.lend {
            #expect(try size() == 0)
            available.withLock { $0 = 3 * Self.megabyte }
            try reserve.lend {}
            #expect(try size() == 0, "another write still has the room")
        }
        #expect(try size() == 2 * Self.megabyte)

        // A quota, which the disk's figures do not show.
        #expect(throws: FileError.self) { try reserve.lend { throw FileError(.write, path, code: EDQUOT) } }
        #expect(try size() == 0)
    }

    @Test func aPurgeTakesTheGallerysCopyOfAVideoWithIt() throws {
        let library = try world.open()
        try world.add(["a.jpg", "b.jpg"], to: library)
        let copies = try library.allAssets().map { asset in
            let hash = try #require(library.read { try $0.resources(of: asset.id) }.first?.blob?.hash)
            return try world.scratch.write("library/cache/videos/\(asset.uuid).\(hash.description.prefix(16)).mp4", [1])
        }
        let first = library.photos.use { [PHAsset.fetchAssets(with: nil)[0]] }
        try library.photos.performChangesAndWait { PHAssetChangeRequest.deleteAssets(first) }
        try library.photos.performChangesAndWait { PHAssetChangeRequest.purgeAssets(first) }
        #expect(copies.map { FileSystem().exists(FilePath($0)) } == [false, true])
    }

    @Test(.enabled(if: World.canMount)) func onARealDiskAnImportLeavesRoom() throws {
        try writePhotos(70, in: "big")
        let outcome = try world.runInNamespace(
            """
            mkdir library; mount -t tmpfs -o size=12m none library
            photokit import big && exit 9
            photokit verify
            photokit list --count
            find library/originals library/staging -type f | wc -l
            df -k --output=avail library | tail -1
            """)
        let numbers = outcome.text.split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
        try #require(outcome.status == 0 && numbers.count == 3, "\(outcome.errors)")
        #expect(outcome.errors.contains("the import stopped after adding \(numbers[0]) of its files"))
        #expect(numbers[0] > 20 && numbers[1] == numbers[0] && numbers[2] > 512)
    }

    /// The other program takes whatever room there is, again before each command.
    @Test(.enabled(if: World.canMount)) func onARealDiskThatAnotherProgramFillsPhotosCanBeReadAndRemoved() throws {
        try writePhotos(4, in: "in")
        let outcome = try world.runInNamespace(
            """
            mkdir library; mount -t tmpfs -o size=12m none library
            full() { cat /dev/zero >>library/filler 2>/dev/null || true; photokit "$@"; }
            photokit import in; photokit remote set remote; photokit sync
            full list --count
            full export --all --output out
            full import out/in1.jpg && exit 9
            full verify
            full delete --search in1
            full purge
            rm -r library/cache
            full optimize --keep 1
            full list --all --count
            find library/originals -type f | wc -l
            """)
        #expect(outcome.status == 0 && outcome.text == "4\n3\n0\n", "\(outcome.errors)")
        #expect(
            try Data(contentsOf: world.scratch.url("out/in4.jpg")) == Data(contentsOf: world.scratch.url("in/in4.jpg")))
    }

    @Test(.enabled(if: World.canMount)) func aLibraryWithNoRoomForItsMigrationCanBeRead() throws {
        let archive = FilePath(#filePath).parent.parent.parent / "Released/format-1.tar.gz"
        let outcome = try world.runInNamespace(
            """
            mkdir library; mount -t tmpfs -o size=12m none library
            tar --no-same-owner -xzf "$1" library
            cat /dev/zero >library/filler 2>/dev/null || true
            photokit list --count
            rm library/filler
            photokit list --count
            ls library/backups | wc -l
            """, [archive.description])
        let numbers = outcome.text.split(separator: "\n").compactMap { Int($0) }
        try #require(outcome.status == 0 && numbers.count == 3, "\(outcome.errors)")
        #expect(numbers[0] > 0 && numbers[0] == numbers[1] && numbers[2] == 1)
    }
}
