import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

extension ImportBench {
    static let photos = "Takeout/Google Photos"
    static let year = "\(photos)/Photos from 2019"

    /// Writes a Takeout's JSON for a picture.
    func googleJSON(_ path: String, title: String? = nil, taken: Int = 1_560_000_000, _ more: [String: Any] = [:])
        throws
    {
        var fields: [String: Any] = [
            "description": "", "photoTakenTime": ["timestamp": String(taken)],
            "creationTime": ["timestamp": "1700000000"],
            "geoData": ["latitude": 0.0, "longitude": 0.0, "altitude": 0.0],
        ]
        fields["title"] = title
        try files.scratch.write(path, JSONSerialization.data(withJSONObject: fields.merging(more) { $1 }))
    }

    func googleAlbum(_ folder: String, title: String, file: String = "metadata.json") throws {
        let fields: [String: Any] = ["title": title, "date": ["timestamp": "1700000000"]]
        try files.scratch.write("\(folder)/\(file)", JSONSerialization.data(withJSONObject: fields))
    }

    func duplicate(_ path: String, as copy: String) throws { try files.scratch.write(copy, files.bytes(path)) }

    /// Packs files in the given order, and removes them. `root` is the folder that their paths start in.
    func pack(_ archive: String, _ paths: [String], in root: String = "") throws {
        let command = archive.hasSuffix(".zip") ? "zip -q -0 -y" : "tar czf"
        try Tool.run(
            "sh",
            [
                "-c", "cd \"$0\" && LC_ALL=C.UTF-8 \(command) \"$@\" && shift && rm \"$@\"", files.url(root).path,
                files.url(archive).path,
            ] + paths)
    }

    func asset(named name: String) throws -> AssetRecord { try #require(assets().first { $0.filename == name }) }

    /// Each album of a subtype as `Folder/Album: a.jpg b.jpg`, and each folder as `Folder/`, in their order.
    func albumLines(_ subtype: PHAssetCollectionSubtype = .albumRegular) throws -> [String] {
        try engine.read { reader in
            func line(_ album: CollectionRecord, in path: String) throws -> String {
                let names = try reader.members(of: album.id).compactMap { try reader.asset($0)?.filename }
                return (["\(path)\(album.title ?? ""):"] + names).joined(separator: " ")
            }
            func lines(in parent: CollectionID?, _ path: String) throws -> [String] {
                try reader.children(of: parent).flatMap { child in
                    let inner = "\(path)\(child.title ?? "")/"
                    return try child.kind == .folder ? [inner] + lines(in: child.id, inner) : [line(child, in: path)]
                }
            }
            guard subtype != .albumRegular else { return try lines(in: nil, "") }
            return try reader.collections(of: .album).filter { $0.subtype == subtype.rawValue }.map {
                try line($0, in: "")
            }
        }
    }

    /// Every file under a folder, by its path from there.
    func tree(_ folder: String) throws -> [String: [UInt8]] {
        let found = try Tool.run("find", [files.url(folder).path, "-type", "f", "-printf", "%P\\0"]).text
        let paths = found.split(separator: "\0").map(String.init)
        return try Dictionary(uniqueKeysWithValues: paths.map { ($0, try files.bytes("\(folder)/\($0)")) })
    }

    @discardableResult
    func export(to folder: String = "out", _ options: PhotoExporter.Options = .init(), where format: String? = nil)
        throws
        -> [ExportEntry]
    {
        let all = PHFetchOptions()
        all.includeHiddenAssets = true
        all.includeAllBurstAssets = true
        all.includeRecentlyDeletedAssets = true
        all.includeAssetSourceTypes = [.typeUserLibrary, .typeCloudShared, .typeiTunesSynced]
        all.predicate = try format.map { try .forAssets(format: $0) }
        var entries: [ExportEntry] = []
        try PhotoExporter(library: library, options: options)
            .run(library.use { PHAsset.fetchAssets(with: all) }, to: files.url(folder), report: { entries.append($0) })
        return entries
    }

    /// Cancels an import as soon as it reports a file of an asset.
    func runAndStop(_ names: [String]) throws -> ImportSummary {
        let importer = PhotoImporter(library: library)
        return try importer.run(names.map(files.url)) { if $0.assetIdentifier != nil { importer.cancel() } }
    }
}

extension AssetRecord {
    /// `2019-06-08T15:20:00 +2.0`
    var localTime: String? {
        captureDate.map { "\($0.clock.description.prefix(19)) \(String(format: "%+.1f", Double($0.offset) / 3600))" }
    }
    var timestamp: Int? { captureDate.map { Int($0.instant.timeIntervalSince1970) } }
}
