import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Keeps the albums that stand for folders and cameras' cards, inside one transaction.
struct FolderAlbums {
    /// `wasRead` is false for a file that had not changed.
    typealias Member = (asset: AssetID, folder: SourceFolder, wasRead: Bool)

    let batch: IntakeBatch
    let options: ImportOptions

    private var transaction: Transaction { batch.transaction }
    private var files: FileSystem { batch.library.files }

    private static let importsTitle = "Imports"

    private var subtypes: [AlbumSubtype] {
        options.isSynced
            ? [.syncedAlbum, .syncedEvent] : options.makesAlbumsFromFolders ? [.regular] : []
    }

    /// Puts assets in the albums of their folders, and those from a camera's card in Imports.
    func add(_ members: [Member]) throws {
        var rest = members[...]
        while let folder = rest.first?.folder {
            let run = rest.prefix { $0.folder === folder }
            rest = rest.dropFirst(run.count)
            if !options.isSynced, run.contains(where: \.wasRead), folder.isOnCameraCard {
                let imports = try collection(
                    titled: Self.importsTitle, .album, AlbumSubtype.imported.rawValue)
                try transaction.append(run.filter(\.wasRead).map(\.asset), toAlbum: imports)
            }
            guard !subtypes.isEmpty else { continue }
            // Another process may have purged an asset since the walk looked.
            let assets = try run.filter { try $0.wasRead || transaction.asset($0.asset) != nil }.map(\.asset)
            for subtype in subtypes { try transaction.append(assets, toAlbum: album(for: folder, subtype)) }
        }
    }

    /// Takes an asset out of the albums of a folder that has none of its files any more.
    func removeAsset(_ id: AssetID, from folder: FilePath) throws {
        guard let asset = try transaction.asset(id), (asset.source == .synced) == options.isSynced else { return }
        for subtype in subtypes {
            guard let album = try transaction.album(mirroring: folder, subtype: subtype.rawValue),
                try !transaction.album(album, mirrorsAFolderOf: id)
            else { continue }
            try transaction.remove(id, fromAlbum: album)
            if try transaction.lastPosition(inAlbum: album) == nil { try deleteEmptyAlbum(album, of: folder) }
        }
        let event = AlbumSubtype.syncedEvent.rawValue
        if options.isSynced, try !transaction.albums(containing: id).contains(where: { $0.subtype == event }) {
            try transaction.updateAsset(id) { $0.trashedAt = $0.trashedAt ?? transaction.date }
        }
    }

    /// Deletes an empty album whose folder is gone, and then the empty album folders above it. One that a person has
    /// renamed stays.
    private func deleteEmptyAlbum(_ album: CollectionID, of folder: FilePath) throws {
        if options.isSynced { return try transaction.deleteCollection(album) }
        var next = CollectionID?.some(album)
        var folder = folder
        while let record = try next.flatMap(transaction.collection), !files.existsOrIsInaccessible(folder),
            record.title == folder.lastComponent.repairedText, try transaction.children(of: record.id).isEmpty
        {
            try transaction.deleteCollection(record.id)
            next = record.parent
            folder = folder.parent
        }
    }

    /// Finds or makes the album of a folder. It stays the folder's if a person renames or moves it.
    private func album(for folder: SourceFolder, _ subtype: AlbumSubtype) throws -> CollectionID {
        if let known = try transaction.album(mirroring: folder.resolved, subtype: subtype.rawValue) { return known }
        let album: CollectionID
        switch subtype {
        case .regular:
            let parent = try folder.pathFromRoot.dropLast().reduce(CollectionID?.none) { parent, above in
                try collection(titled: above.title, .folder, CollectionRecord.regularFolder, in: parent)
            }
            album = try collection(titled: folder.title, .album, subtype.rawValue, in: parent)
        // Synced albums do not nest, so each takes in all that is below it.
        case .syncedAlbum where folder.depth > 1: album = try self.album(for: folder.pathFromRoot[1], subtype)
        default:
            album = try transaction.insert(
                CollectionRecord(kind: .album, subtype: subtype.rawValue, title: folder.title)
            ).id
        }
        try transaction.setAlbum(album, mirroring: folder.resolved, subtype: subtype.rawValue)
        return album
    }

    /// Finds or makes a collection by its title.
    private func collection(
        titled title: String, _ kind: CollectionKind, _ subtype: Int, in parent: CollectionID? = nil
    )
        throws -> CollectionID
    {
        if let known = try transaction.collection(titled: title, kind: kind, subtype: subtype, in: parent) {
            return known
        }
        var record = CollectionRecord(kind: kind, subtype: subtype, title: title)
        record.parent = parent
        return try transaction.insert(record).id
    }
}
