import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import PhotosTestSupport
import Testing

/// Libraries that share a folder as their remote.
final class Cloud {
    let scratch: Scratch
    var folder: FilePath { scratch.path / "remote" }

    private(set) var setup = RemoteSetup()

    init(isEncrypted: Bool = false) throws {
        scratch = try Scratch()
        setup.encrypts = isEncrypted
        setup.passphrase = { _ in "passphrase" }
        setup.workFactor = 2
    }

    func device(_ name: String) throws -> Device {
        let device = try Device(name, in: scratch)
        try device.library.setRemote(.folder(folder), setup: setup)
        return device
    }

    /// Two devices that both have `names`.
    func pair(with names: String...) throws -> (Device, Device) {
        let first = try device("first")
        let second = try device("second")
        for name in names { try first.add(name) }
        try settle(first, second)
        return (first, second)
    }

    func keys(_ prefix: String) throws -> [String] {
        try FolderStore(root: folder).keys(prefix: prefix).map(\.description)
    }

    func logCount() throws -> Int { try keys("heads/").count { !$0.hasSuffix(".record") } }

    /// Whether any file of the remote has these words.
    func mentions(_ words: String) throws -> Bool {
        try FileManager.default.subpathsOfDirectory(atPath: folder.description).contains {
            FileManager.default.contents(atPath: "\(folder)/\($0)")?.firstRange(of: Data(words.utf8)) != nil
        }
    }

    /// What a new device can download, sorted. The remote then forgets that device.
    func filesOfANewDevice(sourceLocation: SourceLocation = #_sourceLocation) throws -> [String] {
        let device = try device(UUID().uuidString)
        #expect(try device.sync().problems == [], sourceLocation: sourceLocation)
        let own = try #require(device.library.devices().first { $0.isThisDevice })
        try device.library.remote().connect().delete(ObjectKey("heads/\(own.identifier).record"))
        return try device.assets().flatMap(device.resources).map(device.download).sorted()
    }

    /// Syncs in turn until nothing moves, and then expects all to be alike.
    func settle(_ devices: Device..., sourceLocation: SourceLocation = #_sourceLocation) throws {
        var rounds = 0
        while try devices.map({ try $0.sync() }).contains(where: { $0.sent + $0.received > 0 }) {
            rounds += 1
            try #require(rounds < 8, "the devices never come to rest", sourceLocation: sourceLocation)
        }
        let expected = try devices[0].contents()
        for device in devices.dropFirst() {
            let difference = try device.contents().symmetricDifference(expected)
            #expect(difference.sorted() == [], sourceLocation: sourceLocation)
        }
    }
}

/// One library, with a clock, a disk and a network that a test controls. A file's name is also its content.
final class Device {
    struct Faults {
        /// How many more requests or file calls succeed. From then on all fail, as if the process were dead.
        var requestsLeft = Int.max
        var fileCallsLeft = Int.max
        /// Whether the first failed request reaches the store all the same.
        var losesAnswer = false
        var requests: [String] = []
        /// Work to do before one request, as another device might at that moment. It is nil once that is done.
        var interlude: (requestsBefore: Int, work: Handoff<() throws -> Void>)?
        /// Whether every file is in cold storage.
        var archivesFiles = false
    }

    private(set) var library: Library
    struct Clock {
        /// How much time has really passed, and how far the date is wrong.
        var elapsed: TimeInterval = 0
        var error: TimeInterval = 0
    }

    let clock: Locked<Clock>
    let faults: Locked<Faults>
    var options = SyncOptions()
    private let scratch: Scratch

    init(_ name: String, in scratch: Scratch) throws {
        self.scratch = scratch
        clock = Locked(Clock())
        faults = Locked(Faults())
        library = try Self.open(scratch.path / name, clock, faults)
    }

    private static func open(_ root: FilePath, _ clock: Locked<Clock>, _ faults: Locked<Faults>) throws -> Library {
        let files = FileSystem { _, _ in
            faults.withLock {
                $0.fileCallsLeft -= 1
                return $0.fileCallsLeft < 0 ? EIO : nil
            }
        }
        let library = try Library(
            root: root, files: files, now: { Date() + clock.current.elapsed + clock.current.error },
            readUptime: { UptimeReading(bootID: "test", uptime: clock.current.elapsed) })
        try library.remote().wrap.withLock { $0 = { FaultyStore(base: $0, faults: faults) } }
        return library
    }

    func restart() throws {
        faults.withLock { $0 = Faults() }
        library = try Self.open(library.layout.root, clock, faults)
    }

    /// Gives `body` the catalog's file while nothing has it open.
    func whileClosed<Result>(_ body: (URL) throws -> Result) throws -> Result {
        let layout = library.layout
        library = try Library(root: scratch.path / "stand-in")
        let result = try body(layout.catalog.url)
        library = try Self.open(layout.root, clock, faults)
        return result
    }

    func wait(days: Double) { clock.withLock { $0.elapsed += days * 86_400 } }

    func setClock(wrongByDays days: Double) { clock.withLock { $0.error = days * 86_400 } }

    @discardableResult
    func sync() throws -> SyncOutcome { try library.sync(options) }

    @discardableResult
    func repair() throws -> SyncOutcome {
        var options = options
        options.repairs = true
        return try library.sync(options)
    }

    @discardableResult
    func prune() throws -> SyncOutcome {
        var options = options
        options.pruning = .now
        options.sweeps = true
        return try library.sync(options)
    }

    func move(to cloud: Cloud) throws -> SyncOutcome {
        try library.moveRemote(to: .folder(cloud.folder), setup: cloud.setup)
    }

    func requests(during body: () throws -> Void) rethrows -> [String] {
        faults.withLock { $0.requests = [] }
        try body()
        return faults.current.requests
    }

    // MARK: Changes

    private func commit(_ names: [String], _ body: (Transaction, [ResourceRecord]) throws -> Void) throws {
        let intake = try Intake(library)
        let files = try names.map { try intake.stage(Data($0.utf8), name: $0) }
        try intake.commit(files) { batch in
            try body(
                batch.transaction, files.map { try batch.resource(for: $0, role: .photo, contentType: "public.jpeg") })
        }
    }

    func add(_ name: String, isImport: Bool = true, _ adjust: (inout AssetRecord) -> Void = { _ in }) throws {
        try commit([name]) { transaction, files in
            var record = AssetRecord(
                mediaType: .image, filename: name, contentType: "public.jpeg", addedAt: transaction.date)
            record.captureDate = CaptureDate(
                instant: .init(timeIntervalSince1970: 1e9), offset: 0, source: .exif, offsetSource: .stated)
            adjust(&record)
            try transaction.add(files[0], to: transaction.insert(record).id)
            guard isImport else { return }
            let origin = try Origin(folder: "/", name: FilePath(name), status: FileSystem().status(of: scratch.path))
            try transaction.record(origin, stem: name, of: SHA256.hash(Data(name.utf8)))
        }
    }

    /// Makes another asset with the same files, which need not be on this device.
    func duplicate(_ asset: AssetRecord) throws {
        try library.write { transaction in
            var copy = asset
            copy.uuid = UUID().uuidString
            let id = try transaction.insert(copy).id
            for resource in try transaction.resources(of: asset.id) { try transaction.add(resource, to: id) }
        }
    }

    func join(_ name: String, as role: ResourceRole = .pairedVideo, to asset: AssetRecord) throws {
        try commit([name]) { transaction, files in
            var file = files[0]
            file.role = role
            try transaction.add(file, to: asset.id)
            try transaction.updateAsset(asset.id) {
                if role == .pairedVideo { $0.subtypes.insert(.live) }
                $0.contentVersion += 1
            }
        }
    }

    /// Nil reverts.
    func edit(_ asset: AssetRecord, to name: String?, because reason: RemovalReason = .reverted) throws {
        try commit(name.map { [$0 + " render", $0 + " recipe"] } ?? []) { transaction, files in
            let old = try transaction.resources(of: asset.id).filter { !$0.role.isOriginal }
            for (var file, role) in zip(files, [ResourceRole.fullSizePhoto, .adjustmentData]) {
                file.role = role
                try transaction.add(file, to: asset.id)
            }
            for resource in old { try transaction.remove(resource, because: reason) }
            try transaction.updateAsset(asset.id) {
                $0.adjustment = name.map { .init(formatIdentifier: $0, formatVersion: "1", date: transaction.date) }
                $0.contentVersion += 1
            }
        }
    }

    func change(_ name: String, _ body: (inout AssetRecord) -> Void) throws {
        let id = try asset(name).id
        try library.write { try $0.updateAsset(id, body) }
    }

    func trash(_ name: String) throws { try change(name) { [library] in $0.trashedAt = library.now() } }

    func purge(_ name: String) throws {
        let id = try asset(name).id
        try library.write { try $0.purgeAsset(id) }
    }

    func make(_ kind: CollectionKind, _ title: String) throws {
        let subtype = kind == .album ? CollectionRecord.regularAlbum : CollectionRecord.regularFolder
        try library.write { try $0.insert(CollectionRecord(kind: kind, subtype: subtype, title: title)) }
    }

    func move(_ title: String, into folder: String) throws {
        let child = try collection(title).id
        let parent = try collection(folder).id
        try library.write { try $0.place([child], inFolder: parent, before: nil) }
    }

    func place(_ names: String..., in title: String, before anchor: String? = nil) throws {
        let ids = try names.map { try asset($0).id }
        let album = try collection(title).id
        let anchor = try anchor.map(asset)
        try library.write { try $0.place(ids, inAlbum: album, before: anchor?.id) }
    }

    // MARK: Reading

    func assets() throws -> [AssetRecord] {
        try library.read { reader in
            let listing = try AssetListing(AssetQuery(), in: reader)
            return try listing.records(in: 0..<listing.count)
        }
    }

    /// One that is not deleted comes first.
    func asset(_ name: String) throws -> AssetRecord {
        let named = try assets().filter { $0.filename == name }
        return try #require(named.first { $0.trashedAt == nil } ?? named.first)
    }

    func resources(of asset: AssetRecord) throws -> [ResourceRecord] {
        try library.read { try $0.resources(of: asset.id) }
    }

    func collections() throws -> [CollectionRecord] {
        try library.read { try $0.collections(of: .album) + $0.collections(of: .folder) }.filter(\.isUserMade)
    }

    func collection(_ title: String) throws -> CollectionRecord {
        try #require(try collections().first { $0.title == title })
    }

    func names(inAlbum id: CollectionID?) throws -> [String] {
        try library.read { reader in
            try id.map { try reader.members(of: $0) }?.compactMap { try reader.asset($0)?.filename }
        } ?? []
    }

    func photoStream() throws -> [String] {
        try names(inAlbum: library.read { try $0.albumID(uuid: PhotoStream.uuid) })
    }

    /// The bytes that the remote has for a resource, as text.
    func download(_ resource: ResourceRecord) throws -> String {
        let hash = try #require(resource.blob?.hash)
        let key = try #require(try library.read { try $0.publishedKey(of: hash) }, "\(resource.filename) has no copy")
        return String(decoding: try library.remote().connect().data(at: ObjectKey(key), limit: .max), as: UTF8.self)
    }

    /// Expects the remote to have every copy that this device counts on.
    func expectEveryCopyToExist(sourceLocation: SourceLocation = #_sourceLocation) throws {
        let present = try Set(library.remote().connect().keys(prefix: "blobs/").map(\.description))
        for resource in try assets().flatMap(resources) {
            guard let hash = resource.blob?.hash, let key = try library.read({ try $0.publishedKey(of: hash) }) else {
                continue
            }
            try #require(present.contains(key), "\(resource.filename) was pruned", sourceLocation: sourceLocation)
        }
    }

    /// Everything that devices must agree on.
    func contents() throws -> Set<String> {
        let assets = try assets()
        let collections = try collections()
        return try library.read { reader in
            var lines: Set<String> = []
            for asset in assets {
                let fields = Mirror(reflecting: asset).children.filter {
                    !["id", "since", "contentVersion"].contains($0.label)
                }
                for (label, value) in fields {
                    lines.insert("\(asset.uuid) \(label ?? "") \((value as? Date)?.timeIntervalSince1970 ?? value)")
                }
                for file in try reader.resources(of: asset.id) {
                    lines.insert("\(asset.uuid) \(file.role) \(file.filename)")
                }
            }
            for collection in collections {
                let members = try reader.members(of: collection.id).map { try reader.asset($0)?.uuid }
                let cover = try collection.cover.flatMap { try reader.asset($0) }?.uuid
                lines.insert("\(collection.uuid) \([collection.title, cover]) \(members)")
                lines.insert("\(collection.uuid) holds \(try reader.children(of: collection.id).map(\.uuid))")
            }
            return lines.union(["top \(try reader.children(of: nil).map(\.uuid))"])
        }
    }
}

private struct FaultyStore: ObjectStore {
    let base: any ObjectStore
    let faults: Locked<Device.Faults>

    var description: String { base.description }

    private func request<Result>(_ name: String, _ body: () throws -> Result) throws -> Result {
        let due = faults.withLock { faults in
            faults.interlude?.requestsBefore -= 1
            return faults.interlude?.requestsBefore == -1 ? exchange(&faults.interlude, with: nil) : nil
        }
        try due?.work.value()
        let (left, losesAnswer) = faults.withLock {
            $0.requests.append(name)
            $0.requestsLeft -= 1
            return ($0.requestsLeft, $0.losesAnswer)
        }
        if left >= 0 { return try body() }
        if left == -1, losesAnswer { _ = try body() }
        throw StoreError(.offline, "the connection was cut")
    }

    func put(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws {
        try request("put \(key)" + (body.storageClass.map { " \($0)" } ?? "")) {
            try base.put(body, at: key, progress: progress)
        }
    }

    func get(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void) throws {
        if faults.current.archivesFiles, key.description.hasPrefix("blobs/") {
            throw StoreError(.archived, "\(key) is in cold storage")
        }
        try request("get \(key)") { try base.get(key, range: range, receive: receive) }
    }

    func restore(_ key: ObjectKey) throws { try request("restore \(key)") {} }

    func discardUnfinishedUploads(where isAbandoned: (ObjectKey, Date) -> Bool) throws {
        try base.discardUnfinishedUploads(where: isAbandoned)
    }

    func size(of key: ObjectKey) throws -> Int? { try request("size \(key)") { try base.size(of: key) } }

    func list(prefix: String, after: String?, limit: Int) throws -> ObjectPage {
        try request("list \(prefix)") { try base.list(prefix: prefix, after: after, limit: limit) }
    }

    func delete(_ key: ObjectKey) throws { try request("delete \(key)") { try base.delete(key) } }
}
