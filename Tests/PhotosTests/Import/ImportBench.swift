import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

/// A folder to import from, and an empty library in New York's time zone.
struct ImportBench {
    let files: CameraFiles
    let engine: Library
    let library: PHPhotoLibrary
    private let home: Scratch

    init(fault: FileSystem.Fault? = nil) throws {
        files = try CameraFiles()
        home = try Scratch()
        engine = try Library(root: home.path, files: FileSystem(fault: fault))
        library = PHPhotoLibrary(engine: engine, program: nil)
        try engine.set(.timeZone, to: "America/New_York")
    }

    /// Imports the named files or folders, or else all of them.
    @discardableResult
    func run(_ names: [String] = [""], _ options: PhotoImporter.Options = .init()) throws -> [ImportEntry] {
        var entries: [ImportEntry] = []
        try PhotoImporter(library: library, options: options).run(names.map(files.url)) { entries.append($0) }
        return entries
    }

    /// In order of addition.
    func assets() throws -> [AssetRecord] {
        try engine.read { reader in
            try AssetListing(AssetQuery(), in: reader).allIDs().compactMap { try reader.asset($0) }
        }
    }

    /// Each asset as its files, such as `photo a.jpg + pairedVideo a.mov`.
    func layout() throws -> [String] {
        try assets().map { try resources(of: $0).map { "\($0.role) \($0.filename)" }.joined(separator: " + ") }
    }

    func resources(of asset: AssetRecord) throws -> [ResourceRecord] {
        try engine.read { try $0.resources(of: asset.id) }
    }

    func hasThumbnail(_ asset: AssetRecord) throws -> Bool {
        try engine.renditions().thumbnails.record(of: #require(resources(of: asset).first?.blob?.hash)) != nil
    }

    func makeAlbum() throws -> (id: CollectionID, album: PHAssetCollection) {
        let record = try engine.write {
            try $0.insert(CollectionRecord(kind: .album, subtype: CollectionRecord.regularAlbum, title: "Trip"))
        }
        let album = library.use {
            PHAssetCollection.fetchAssetCollections(withLocalIdentifiers: [record.uuid], options: nil).firstObject
        }
        return (record.id, try #require(album))
    }
}

extension [ImportEntry] {
    subscript(name: String) -> ImportEntry? { first { $0.path.hasSuffix("/" + name) } }
}
