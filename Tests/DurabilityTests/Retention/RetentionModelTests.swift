import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosRemote
import PhotosTestSupport
import Testing

/// Two computers run random everyday commands, while sources change and rot, clocks go wrong and disks fill up.
/// After each step, every file that was acknowledged must still be there, unless a person who knew of it asked for it
/// to go or it has had 30 real days in Recently Deleted.
@Suite struct RetentionModelTests {
    @Test(arguments: 1...(isLongRun ? 100 : 4 as UInt64)) func noAcknowledgedFileIsLost(seed: UInt64) throws {
        let model = try RetentionModel(seed: seed)
        let stepsWithoutRemote = seed.isMultiple(of: 2) ? 40 : 0
        for number in 0..<(isLongRun ? 300 : 200) {
            if number == stepsWithoutRemote { try model.addSecondComputer(encrypting: seed % 4 >= 2) }
            try model.step()
        }
        try model.finish()
        #expect(model.promises.open.count > 3 && model.promises.released > 0)
    }
}

private final class RetentionModel {
    private enum Folder: String, CaseIterable {
        case phone, card, synced, inPlace
    }

    private(set) var promises = Promises()
    private let world: World
    private let realTime = Locked<TimeInterval>(0)
    private var computers: [Computer]
    private var random: SeededRandom
    private var counter = 0
    private var log: [String] = []
    /// Each version of a source that a computer has acknowledged. To hear of it again is no new promise.
    private var acknowledged: Set<String> = []
    private var holders: [ContentHash: [(step: Int, assets: String)]] = [:]
    /// The folders whose last import was not cut short.
    private var upToDate: Set<String> = []
    private var rotten: Set<ContentHash> = []

    init(seed: UInt64) throws {
        world = try World()
        random = SeededRandom(seed: seed)
        computers = [try Computer("first", in: world.scratch, realTime: realTime)]
    }

    func addSecondComputer(encrypting: Bool) throws {
        computers.append(try Computer("second", in: world.scratch, realTime: realTime))
        for computer in computers {
            try computer.library.setRemote(.folder(world.remote), setup: .forTests(encrypting: encrypting))
        }
    }

    func step() throws {
        counter += 1
        let computer = pick(computers)
        let isFull = number(below: 12) == 0
        if isFull { computer.writesLeft.withLock { $0 = number(below: 40) } }
        // A clock is wrong for a few commands, and is then corrected.
        let years = number(below: 8) == 0 ? pick([-6.0, -0.2, 0.2, 10]) : 0
        if years != 0 || number(below: 2) == 0 { computer.clockError.withLock { $0 = years * 365 * 86_400 } }
        log.append("\(counter) \(computer.name), clock \(computer.clockError.current / 86_400), full \(isFull):")
        do { try act(on: computer) } catch {
            log.append("failed: \(error)")
            try #require(isFull, "\(history)")
        }
        computer.writesLeft.withLock { $0 = nil }
        try checkPromises()
    }

    /// With right clocks and all sent, both computers have everything. A month later nothing is left to delete.
    func finish() throws {
        for computer in computers { computer.clockError.withLock { $0 = 0 } }
        var isAllSent = true
        for computer in computers + computers + computers {
            isAllSent = try sync(computer) && isAllSent
            try checkPromises()
        }
        guard isAllSent else { return }
        for promise in promises.open {
            for computer in computers {
                let isHeld = try computer.holds(promise.hash)
                try #require(isHeld, "\(computer.name) lacks \(promise.label)\n\(history)")
            }
        }
        let first = computers[0]
        try first.library.addAlbum("now", with: [])
        realTime.withLock { $0 += 31 * 86_400 }
        try checkPromises()
        try first.library.addAlbum("a month later", with: [])
        try checkPromises()
        #expect(try first.hashes(trashed: true) == [])
    }

    private var history: String { log.joined(separator: "\n") }

    private func history(of hash: ContentHash) -> String {
        "\(holders[hash, default: []].map { "@\($0.step) \($0.assets)" }.joined(separator: "\n"))\n\(history)"
    }

    /// Notes which assets have each file, which is what explains a failure.
    private func noteHolders() throws {
        var present: [ContentHash: String] = holders.mapValues { _ in "" }
        for computer in computers {
            for asset in try computer.library.allAssets() {
                let name = " \(computer.name):\(asset.uuid.prefix(4))\(asset.trashedAt == nil ? "" : "(deleted)")"
                for hash in try computer.hashes(of: asset) { present[hash, default: ""] += name }
            }
        }
        for (hash, assets) in present where holders[hash]?.last?.assets != assets {
            holders[hash, default: []].append((counter, assets))
        }
    }

    private func checkPromises() throws {
        try noteHolders()
        for promise in promises.open {
            let maker = try #require(computers.first { $0.name == promise.maker })
            let isHeld = try maker.holds(promise.hash)
            try #require(isHeld, "\(promise.maker) has lost \(promise.label)\n\(history(of: promise.hash))")
        }
        for computer in computers { try promises.watchTrash(of: computer, at: realTime.current) }
    }

    private func number(below limit: Int) -> Int { Int.random(in: 0..<limit, using: &random) }
    private func pick<Item>(_ items: [Item]) -> Item { items[number(below: items.count)] }

    private func act(on computer: Computer) throws {
        switch number(below: 24) {
        case 0..<7: try importFolder(pick(Folder.allCases), on: computer)
        case 7..<10: try delete(on: computer)
        case 10..<13: try purgeOrRestore(on: computer)
        case 13..<16: try editOrRevert(on: computer)
        case 16..<21: if computers.count > 1 { try sync(computer) }
        case 21:
            log.append("undo")
            try computer.photos.undoLastChange()
        case 22 where computers.count > 1:
            log.append("optimize")
            try computer.photos.optimizeStorage(keeping: pick([0, nil]))
        default:
            let days = pick([1.0, 9, 20, 29])
            log.append("wait \(days) days")
            realTime.withLock { $0 += days * 86_400 }
            if number(below: 4) == 0 { computer.boot.withLock { $0 = (counter, realTime.current) } }
        }
    }

    // MARK: Sources

    /// Few names and few pictures, so that files often change, and both computers often have the same one.
    private func disturb(_ folder: String) throws {
        let name = "\(folder)/\(number(below: 3))\(pick(["", "", "-edited"])).jpg"
        let old = try? Data(contentsOf: world.scratch.url(name))
        switch (number(below: 8), old) {
        case (0..<2, let old?):
            let bytes = old.prefix(old.count - 300 - number(below: 100))
            guard bytes.count > 600 else { return }
            log.append("\(name) rots")
            rotten.insert(try SHA256.hash(bytes))
            try world.scratch.write(name, bytes)
        case (2, _?):
            log.append("\(name) vanishes")
            return try FileSystem().remove(world.scratch.path / name)
        default:
            let kind = name.hasSuffix("-edited.jpg") ? "render" : "picture"
            let content = "\(kind) \(folder.hasSuffix("Place") ? "in place " : "")\(number(below: 12))"
            log.append("\(name) becomes \(content)")
            try world.scratch.write(name, World.photo(content))
        }
        let time = Date(timeIntervalSince1970: 1.7e9 + Double(counter * 10 + number(below: 10)))
        try FileManager.default.setAttributes([.modificationDate: time], ofItemAtPath: world.scratch.url(name).path)
    }

    private func importFolder(_ folder: Folder, on computer: Computer) throws {
        let path = "sources/\(computer.name)/\(folder)"
        try FileSystem().makeFolder(world.scratch.path / path)
        let soundBefore = try computer.hashes(trashed: false).subtracting(rotten)
        let rendersBefore = try computer.renders()
        let logStart = log.count
        for _ in 0...number(below: 2) { try disturb(path) }
        let hasOnlyRotted = log.count > logStart && log[logStart...].allSatisfy { $0.hasSuffix(" rots") }
        let wasUpToDate = upToDate.remove(path) != nil

        var options = PhotoImporter.Options(isInPlace: folder == .inPlace, isSynced: folder == .synced)
        options.includesPurgedFiles = number(below: 4) == 0
        log.append("import \(folder), purged \(options.includesPurgedFiles)")
        try PhotoImporter(library: computer.photos, options: options).run([world.scratch.url(path)]) { entry in
            log.append("  \(FilePath(entry.path).name) \(entry.outcome) \(entry.reason ?? "")")
            // A file in place stays the person's own, and the library promises nothing until it has sent a copy.
            if folder != .inPlace { acknowledge(entry, on: computer, knownRenders: rendersBefore) }
        }
        guard computer.writesLeft.current == nil else { return }
        upToDate.insert(path)
        if hasOnlyRotted, wasUpToDate, !options.includesPurgedFiles {
            let displaced = try soundBefore.subtracting(computer.hashes(trashed: false))
            try #require(displaced == [], "damaged bytes have displaced sound ones\n\(history)")
        }
    }

    private func acknowledge(_ entry: ImportEntry, on computer: Computer, knownRenders: Set<ContentHash>) {
        guard let hash = try? SHA256.hash(FileSystem().open(FilePath(entry.path))).hash else { return }
        // A person at the other computer knows of such a render too, and may have reverted it meanwhile.
        guard !knownRenders.contains(hash) else { return }
        let isFirstTime = acknowledged.insert("\(entry.path) \(hash)").inserted
        guard entry.outcome == .imported || (entry.outcome == .duplicate && isFirstTime) else { return }
        // The report warns of a copy that will not last.
        guard entry.reason?.contains("is in Recently Deleted") != true else { return }
        promises.make(hash, label: "\(entry.path) of step \(counter)", by: computer)
    }

    // MARK: Commands

    private func someAsset(on computer: Computer, trashed: Bool) throws -> AssetRecord? {
        let assets = try computer.library.allAssets().filter {
            ($0.trashedAt != nil) == trashed && (trashed || $0.source != .synced)
        }
        // The oldest few, which both computers are likely to have.
        return assets.isEmpty ? nil : pick(Array(assets.prefix(4)))
    }

    private func delete(on computer: Computer) throws {
        guard let asset = try someAsset(on: computer, trashed: false) else { return }
        log.append("delete \(asset.filename) \(asset.uuid)")
        try computer.photos.performChangesAndWait { PHAssetChangeRequest.deleteAssets(computer.object(asset)) }
    }

    private func purgeOrRestore(on computer: Computer) throws {
        guard let asset = try someAsset(on: computer, trashed: true) else { return }
        guard number(below: 4) > 0 else {
            log.append("restore \(asset.filename) \(asset.uuid)")
            return try computer.photos.performChangesAndWait {
                PHAssetChangeRequest.restoreAssets(computer.object(asset))
            }
        }
        log.append("purge \(asset.filename) \(asset.uuid)")
        promises.release(try computer.hashes(of: asset), at: computer)
        try computer.photos.performChangesAndWait { PHAssetChangeRequest.purgeAssets(computer.object(asset)) }
    }

    private func editOrRevert(on computer: Computer) throws {
        guard let asset = try someAsset(on: computer, trashed: false) else { return }
        let library = computer.library
        let edits = try library.read { try $0.resources(of: asset.id) }.filter { !$0.role.isOriginal }
        guard number(below: 4) > 0 else {
            log.append("revert \(asset.filename) \(asset.uuid)")
            promises.release(edits.compactMap(\.blob?.hash), at: computer)
            // It refuses while the original is out of reach.
            try? computer.photos.performChangesAndWait {
                PHAssetChangeRequest(for: computer.object(asset)[0]).revertAssetContentToOriginal()
            }
            return
        }
        let editor = pick(["one", "one", "other"])
        log.append("edit \(asset.filename) \(asset.uuid) with \(editor)")
        // To save over an editor's own last edit is to revert that.
        if asset.adjustment?.formatIdentifier == editor {
            promises.release(edits.compactMap(\.blob?.hash), at: computer)
        }
        let intake = try Intake(library)
        let render = try intake.examine(intake.stage(World.photo("edit \(counter)"), name: "edit.jpg"))
        let recipe = EditRecipe(formatIdentifier: editor, formatVersion: "1", data: Data("\(counter)".utf8))
        let edit = try StagedEdit(render: render, recipe: recipe, intake: intake)
        try intake.commit(edit.files) { try $0.apply(edit, to: asset.id) }
        promises.make(render.file.hash, label: "the edit of step \(counter)", by: computer)
    }

    /// Every other sync prunes with no waiting time. Returns whether all was sent. A file in place that has changed
    /// since its import is held back.
    @discardableResult
    private func sync(_ computer: Computer) throws -> Bool {
        log.append("sync \(computer.name)")
        // Even a sync that fails may have got far enough.
        promises.noteSync(of: computer)
        var options = SyncOptions()
        if counter.isMultiple(of: 2) {
            options.pruning = .now
            options.sweeps = true
        }
        let problems = try computer.library.sync(options).problems
        log += problems
        return problems.isEmpty
    }
}
