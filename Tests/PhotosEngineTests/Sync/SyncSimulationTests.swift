import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import PhotosTestSupport
import Testing

/// `SYNC_SEEDS` in the environment asks for a longer run.
private let seeds = 1...(ProcessInfo.processInfo.environment["SYNC_SEEDS"].flatMap { UInt64($0) } ?? 3)

@Suite struct SyncSimulationTests {
    @Test(arguments: seeds) func threeDevicesConvergeAndLoseNoOriginal(seed: UInt64) throws {
        let cloud = try Cloud(isEncrypted: seed.isMultiple(of: 2))
        let devices = try ["a", "b", "c"].map(cloud.device)
        var simulation = Simulation(random: SeededRandom(seed: seed))
        for (device, days) in zip(devices, [0, 3, -2.0]) {
            device.setClock(wrongByDays: seed % 3 == 0 ? 0 : days)
            device.options.batchSize = 4
            device.options.snapshotInterval = 5
        }
        for _ in 0..<220 { try simulation.step(on: devices) }
        // A run in which nearly everything has been purged would have little to lose.
        while simulation.owed.count <= 3 { try simulation.step(on: devices) }
        let late = try cloud.device("late")
        try cloud.settle(devices[0], devices[1], devices[2], late)
        // The first round finds what killed syncs have left, and the second removes it.
        for device in devices + [late] + devices { try device.prune() }
        #expect(try late.prune().pruned.obstacles == [])

        var kept: Set<String> = []
        for resource in try late.assets().flatMap(late.resources) {
            #expect(try late.download(resource) == resource.filename)
            kept.insert(resource.filename)
        }
        let store = try late.library.remote().connect()
        let stored = try store.keys(prefix: "blobs/").map {
            String(decoding: try store.data(at: $0, limit: 100), as: UTF8.self)
        }
        // The earlier edits of a living asset stay.
        #expect(Set(stored).subtracting(kept).filter { !$0.hasPrefix("edit") } == [])
        #expect(simulation.owed.subtracting(kept) == [])
        #expect(simulation.crashes > 0)
    }
}

private struct Simulation {
    var random: SeededRandom
    var crashes = 0
    private var added: Set<String> = []
    private var purged: Set<String> = []
    private var counter = 0

    init(random: SeededRandom) { self.random = random }

    /// Every original that was taken in, and that nobody purged while looking at it.
    var owed: Set<String> { added.subtracting(purged) }

    private mutating func number(below limit: Int) -> Int { Int.random(in: 0..<limit, using: &random) }
    private mutating func pick<Item>(_ items: [Item]) -> Item? { items.randomElement(using: &random) }

    mutating func step(on devices: [Device]) throws {
        let device = devices[number(below: devices.count)]
        counter += 1
        switch number(below: 24) {
        case 20..<23: try prune(device, among: devices)
        case 23: try purgeAndPrune(on: device, among: devices)
        case 0..<3: #expect(try device.sync().problems == [])
        case 3..<5: try crash(device)
        case 5..<8: try add(to: device)
        case 8..<15: if let asset = pick(try device.assets()) { try change(asset, on: device) }
        default: try arrange(device)
        }
    }

    /// Another device syncs or prunes in the middle of it. No device may then count on a copy that has gone.
    private mutating func prune(_ device: Device, among devices: [Device]) throws {
        guard let other = pick(devices.filter { $0 !== device }) else { return }
        let alsoPrunes = number(below: 2) == 0
        let moment = number(below: 80)
        device.faults.withLock {
            $0.interlude = (moment, Handoff { _ = try alsoPrunes ? other.prune() : other.sync() })
        }
        #expect(try device.prune().problems == [])
        device.faults.withLock { $0.interlude = nil }
        for device in devices { try device.expectEveryCopyToExist() }
    }

    /// Purges are rare otherwise, and so is a round in which nearly every device learns of one.
    private mutating func purgeAndPrune(on device: Device, among devices: [Device]) throws {
        guard let asset = pick(try device.assets()) else { return }
        purged.formUnion(try device.resources(of: asset).map(\.filename))
        try device.library.write { try $0.purgeAsset(asset.id) }
        try device.sync()
        for other in devices where other !== device {
            if number(below: 4) == 0, let same = try other.assets().first(where: { $0.uuid == asset.uuid }) {
                try number(below: 2) == 0 ? other.duplicate(same) : other.edit(same, to: "edit \(counter)")
            }
            if number(below: 4) > 0 { try other.sync() }
        }
        try prune(device, among: devices)
    }

    private mutating func crash(_ device: Device) throws {
        let kind = number(below: 3)
        let prunes = number(below: 3) == 0
        let requests = number(below: prunes ? 80 : 14)
        let calls = number(below: 200)
        device.faults.withLock {
            if kind == 0 {
                $0.fileCallsLeft = calls
            } else {
                $0.requestsLeft = requests
                $0.losesAnswer = kind == 1
            }
        }
        if (try? prunes ? device.prune() : device.sync()) == nil { crashes += 1 }
        try device.restart()
    }

    /// Names repeat, so devices often import the same file.
    private mutating func add(to device: Device) throws {
        let index = number(below: 24)
        let name = "photo \(index)"
        let isImport = number(below: 6) > 0
        guard try !isImport || !device.assets().contains(where: { $0.filename == name }) else { return }
        try device.add(name, isImport: isImport) { $0.burstIdentifier = index < 6 ? "burst" : nil }
        added.insert(name)
    }

    private mutating func change(_ asset: AssetRecord, on device: Device) throws {
        let library = device.library
        let resources = try device.resources(of: asset)
        let counter = counter
        func update(_ body: (inout AssetRecord) -> Void) throws {
            try library.write { try $0.updateAsset(asset.id, body) }
        }
        switch (number(below: 10), asset.trashedAt != nil) {
        case (0..<5, true):
            try library.write { try $0.purgeAsset(asset.id) }
            purged.formUnion(resources.map(\.filename))
        case (_, true): try update { $0.trashedAt = nil }
        case (0..<3, _): try update { $0.trashedAt = library.now() }
        case (3, _):
            try update {
                $0.isFavorite = !$0.isFavorite
                $0.title = "title\t\(counter)\n"
            }
        case (4, _):
            try update {
                $0.isHidden = !$0.isHidden
                $0.keywords = ["\(counter)"]
                $0.isUserPick = counter % 2 == 0
            }
        case (5, _): try device.edit(asset, to: nil)
        case (6, _), (7, _): try device.edit(asset, to: "edit \(counter)")
        case (let choice, _):
            let role: ResourceRole = choice == 8 ? .pairedVideo : .alternatePhoto
            guard !resources.contains(where: { $0.role == role }) else { return }
            try device.join("\(role) \(counter)", as: role, to: asset)
            added.insert("\(role) \(counter)")
        }
    }

    private mutating func arrange(_ device: Device) throws {
        let collections = try device.collections()
        let choice = number(below: 14)
        let title = "title \(counter)"
        guard choice > 1, let subject = pick(collections) else {
            return try device.make(choice == 0 ? .folder : .album, title)
        }
        let asset = pick(try device.assets())
        let folder = pick(collections.filter { $0.kind == .folder })
        try device.library.write { transaction in
            switch (choice, subject.kind == .album ? asset : nil) {
            case (2, _): try transaction.updateCollection(subject.id) { $0.title = title }
            case (3, _): try transaction.deleteCollection(subject.id)
            case (4, let asset?): try transaction.updateCollection(subject.id) { $0.cover = asset.id }
            case (5, _?):
                if let member = pick(try transaction.members(of: subject.id)) {
                    try transaction.remove(member, fromAlbum: subject.id)
                }
            case (7..., let asset?):
                let anchor = pick(try transaction.members(of: subject.id).filter { $0 != asset.id } + [nil])
                try transaction.place([asset.id], inAlbum: subject.id, before: anchor ?? nil)
            default:
                let above = sequence(first: folder?.id) { id in collections.first { $0.id == id }.map(\.parent) }
                if !above.contains(subject.id) {
                    try transaction.place([subject.id], inFolder: folder?.id, before: nil)
                }
            }
        }
    }
}
