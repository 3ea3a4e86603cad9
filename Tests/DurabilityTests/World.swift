import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosManagement
import PhotosRemote
import PhotosTestSupport

@testable import PhotosEngine

/// Whether to run the sweeps whole and the stress tests at length, as `scripts/torture` does.
let isLongRun = ProcessInfo.processInfo.environment["PHOTOKIT_LONG"] == "1"

/// A folder with a library, its remote and some source files, which can be copied whole.
struct World: Sendable {
    let scratch: Scratch

    private static let picture = Result {
        let files = try CameraFiles()
        return try Data(contentsOf: files.jpeg("a.jpg", taken: "2024:05:01 10:00:00"))
    }

    /// A small JPEG whose bytes differ from those of any other name.
    static func photo(_ name: String) throws -> Data { try picture.get() + name.utf8 }

    init() throws { scratch = try Scratch() }

    /// The same device with the same remote, although both are in a new place.
    init(_ image: SimulatedDisk.Image) throws {
        try self.init(unsettled: image)
        let library = try open()
        guard try library.remote().address() != nil else { return }
        _ = try library.catalog.write(at: Date()) { transaction in
            try transaction.setSetting(Catalog.remoteKey, to: remote.description)
            if try transaction.setting(SyncSetting.home) != nil {
                try transaction.setSetting(SyncSetting.home, to: library.locationFingerprint())
            }
        }
    }

    init(unsettled image: SimulatedDisk.Image) throws {
        try self.init()
        for (path, bytes) in image {
            if let bytes { try scratch.write(path, bytes) } else { try FileSystem().makeFolder(scratch.path / path) }
        }
    }

    var root: FilePath { scratch.path / "library" }
    var remote: FilePath { scratch.path / "remote" }
    var layout: LibraryLayout { LibraryLayout(root: root) }

    func open(_ files: FileSystem = FileSystem()) throws -> Library { try Library(root: root, files: files) }

    /// Another device of the same library, once it has synced.
    func join(in folder: FilePath) throws -> Library {
        let other = try Library(root: folder)
        try other.setRemote(StoreAddress(remote.description), setup: .forTests())
        _ = try other.sync()
        return other
    }

    /// What a new device finds in the remote. It leaves no record there, which would hold pruning up.
    func contentsOfRemote() throws -> Set<String> {
        let elsewhere = try Scratch()
        let other = try join(in: elsewhere.path)
        for device in try other.devices() where device.isThisDevice {
            try other.remote().connect().delete(RemoteLayout.record(of: device.identifier))
        }
        return try other.contents()
    }

    /// Writes photos under `sources`, and imports them.
    func add(_ names: [String], to library: Library, imported: (String) -> Void = { _ in }) throws {
        let urls = try names.map { try scratch.write("sources/\($0)", Self.photo($0)) }
        let summary = try PhotoImporter(library: library.photos).run(urls) { entry in
            if [.imported, .duplicate].contains(entry.outcome) { imported(FilePath(entry.path).name) }
        }
        if summary.count(of: .failed) > 0 { throw PhotoError(.internalError, "some files failed") }
    }

    func verify(repairs: Bool = false, readsRemote: Bool = true) throws -> [Finding] {
        var findings: [Finding] = []
        try Verification(VerificationOptions(repairs: repairs, readsRemote: readsRemote)) { findings.append($0) }.run(
            at: root)
        return findings
    }
}

extension RemoteSetup {
    /// With a passphrase that is quick to check.
    static func forTests(encrypting: Bool? = nil) -> RemoteSetup {
        var setup = RemoteSetup()
        setup.encrypts = encrypting
        setup.passphrase = { _ in "passphrase" }
        setup.workFactor = 2
        return setup
    }
}

extension Library {
    var photos: PHPhotoLibrary { PHPhotoLibrary(engine: self, program: nil) }

    func asset(_ name: String) throws -> AssetRecord {
        guard let asset = try allAssets().first(where: { $0.filename == name }) else {
            throw PhotoError(.notFound, name)
        }
        return asset
    }

    func allAssets() throws -> [AssetRecord] { try read { try $0.assets(after: 0, limit: .max) } }

    func path(of name: String) throws -> FilePath {
        let asset = try asset(name)
        return try layout.path(of: read { try $0.resources(of: asset.id) }[0].blob!.location!)!
    }

    /// A line for each asset, with all that a person would miss. It reads each file, from the remote if need be.
    func contents(readingFiles: Bool = true) throws -> Set<String> {
        let originals = try renditions().resourceFiles
        return Set(
            try allAssets().map { asset in
                let (resources, albums) = try read { try ($0.resources(of: asset.id), $0.albums(containing: asset.id)) }
                let files = try resources.map { resource in
                    let hash =
                        readingFiles
                        ? try SHA256.hash(originals.open(resource, allowsNetwork: true)).hash : resource.blob!.hash
                    // A property list has its keys in any order.
                    return "\(resource.role) \(resource.role == .adjustmentData ? "" : hash.description.prefix(8))"
                }
                let marks = [
                    asset.isFavorite ? "favorite" : nil, asset.trashedAt == nil ? nil : "trashed", asset.caption,
                ]
                let titles = albums.filter { $0.subtype == CollectionRecord.regularAlbum }.map(\.title)
                return ([asset.filename] + (marks + titles).compactMap(\.self) + files).joined(separator: ", ")
            })
    }

    func edit(_ name: String, into render: String) throws {
        let intake = try Intake(self)
        var recipe = EditRecipe(formatIdentifier: "test", formatVersion: "1", data: Data(render.utf8))
        recipe.date = Date(timeIntervalSinceReferenceDate: 0)
        let media = try intake.examine(intake.stage(World.photo(render), name: render))
        let edit = try StagedEdit(render: media, recipe: recipe, intake: intake)
        let id = try asset(name).id
        try intake.commit(edit.files) { try $0.apply(edit, to: id) }
    }

    func change(_ name: String, _ change: (inout AssetRecord) -> Void) throws {
        let id = try asset(name).id
        try write { try $0.updateAsset(id, change) }
    }

    func addAlbum(_ title: String, with names: [String]) throws {
        let ids = try names.map { try asset($0).id }
        try write {
            let album = try $0.insert(
                CollectionRecord(kind: .album, subtype: CollectionRecord.regularAlbum, title: title))
            try $0.append(ids, toAlbum: album.id)
        }
    }
}
