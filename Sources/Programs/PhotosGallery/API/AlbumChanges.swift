import Photos

/// Makes, changes and deletes albums and folders. Each request is validated first, because PhotoKit traps on a change
/// that `canPerform` refuses.
struct AlbumChanges {
    let library: PHPhotoLibrary

    func create(_ body: Data) throws -> Response {
        let fields = try Fields(body, known: "title", "kind", "folder")
        guard let title = try Self.title(in: fields) else { throw HTTPError(400, "title is missing") }
        let kind = try fields.text("kind") ?? "album"
        let parent = try PHCollection.folder(fields.text("folder"))
        guard ["album", "folder"].contains(kind) else { throw HTTPError(400, "kind must be album or folder") }
        var id = ""
        try library.performChangesAndWait {
            let made =
                kind == "album"
                ? PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: title)
                    .placeholderForCreatedAssetCollection
                : PHCollectionListChangeRequest.creationRequestForCollectionList(withTitle: title)
                    .placeholderForCreatedCollectionList
            parent.flatMap(PHCollectionListChangeRequest.init(for:))?.addChildCollections([made])
            id = made.id
        }
        return try Response(json: AlbumSummary(.named(id), withParent: true), status: 201)
    }

    /// Renames or moves an album or a folder, or changes an album's members, order and cover, in one transaction.
    func change(_ collection: PHCollection, _ body: Data) throws -> Response {
        let fields = try Fields(
            body, known: "title", "folder", "index", "cover", "add", "remove", "move", "before", "sort")
        try Self.requireOwn(collection)
        let title = try Self.title(in: fields)
        let place = try placementRequests(collection, fields)
        let changeMembers = try membershipRequests(of: collection, fields)
        let sort = try sortRequest(for: collection, fields)
        try library.performChangesAndWait {
            if let title, let album = collection as? PHAssetCollection {
                PHAssetCollectionChangeRequest(for: album)?.title = title
            } else if let title, let folder = collection as? PHCollectionList {
                PHCollectionListChangeRequest(for: folder)?.title = title
            }
            place?()
            changeMembers?()
            sort?()
        }
        return Response(status: 204)
    }

    func delete(_ collection: PHCollection) throws -> Response {
        try Self.requireOwn(collection)
        try library.performChangesAndWait {
            if collection is PHAssetCollection {
                PHAssetCollectionChangeRequest.deleteAssetCollections([collection])
            } else {
                PHCollectionListChangeRequest.deleteCollectionLists([collection])
            }
        }
        return Response(status: 204)
    }

    /// The requests that put a collection at an index of a folder.
    private func placementRequests(_ collection: PHCollection, _ fields: Fields) throws -> (() -> Void)? {
        let folderID = try fields.text("folder")
        let index = try fields.number("index")
        guard folderID != nil || index != nil else { return nil }
        let folder = folderID == nil ? collection.parentFolder : try PHCollection.folder(folderID)
        let children = PHCollection.children(of: folder)
        let now = children.index(of: collection)
        let last = now == NSNotFound ? children.count : children.count - 1
        guard (0...last).contains(index ?? last) else { throw HTTPError(400, "index must be from 0 to \(last)") }
        return {
            let request =
                folder.flatMap { PHCollectionListChangeRequest(for: $0, childCollections: children) }
                ?? PHCollectionListChangeRequest(forTopLevelCollectionListUserCollections: children)
            if now == NSNotFound {
                request?.insertChildCollections([collection], at: [index ?? last])
            } else {
                request?.moveChildCollections(at: [now], to: index ?? last)
            }
        }
    }

    /// The requests that change what an album holds.
    private func membershipRequests(of collection: PHCollection, _ fields: Fields) throws -> (() -> Void)? {
        let added = try fields.ids("add").map(PHAsset.named)
        let removed = try fields.ids("remove").map(PHAsset.named)
        let moved = try fields.ids("move").map(PHAsset.named)
        let cover = try fields.text("cover").map(PHAsset.named)
        let before = try fields.text("before").map(PHAsset.named)
        guard added != nil || removed != nil || moved != nil || cover != nil else { return nil }
        guard let album = collection as? PHAssetCollection else { throw HTTPError(400, "a folder holds no assets") }

        let shown = moved.map { _ in PHAsset.fetchAssets(in: album, options: nil) }
        func index(of asset: PHAsset) throws -> Int {
            guard let index = shown?.index(of: asset), index != NSNotFound else {
                throw HTTPError(409, "\(asset.filename) is not in the album")
            }
            return index
        }
        let indexes = IndexSet(try (moved ?? []).map(index))
        let gap = try shown.map { try before.map(index) ?? $0.count }
        return {
            let request = PHAssetCollectionChangeRequest(for: album, assets: shown)
            if let gap { request?.moveAssets(at: indexes, to: gap - indexes.count { $0 < gap }) }
            if let added { request?.addAssets(added) }
            if let removed { request?.removeAssets(removed) }
            if let cover { request?.setKeyAsset(cover) }
        }
    }

    private func sortRequest(for collection: PHCollection, _ fields: Fields) throws -> (() -> Void)? {
        guard let name = try fields.text("sort") else { return nil }
        guard let order = AlbumOrder(rawValue: name) else {
            throw HTTPError(400, "sort must be oldest, newest or title")
        }
        guard fields.names.count == 1 else { throw HTTPError(400, "sort stands alone") }
        guard let album = collection as? PHAssetCollection else { throw HTTPError(400, "a folder holds no assets") }
        return order.request(for: album)
    }

    private static func title(in fields: Fields) throws -> String? {
        let title = try fields.text("title")?.trimmingCharacters(in: .whitespacesAndNewlines)
        guard title?.isEmpty != true else { throw HTTPError(400, "title is empty") }
        return title
    }

    /// Throws unless the collection is one that the person made, and so can be changed.
    private static func requireOwn(_ collection: PHCollection) throws {
        guard collection.canPerform(.rename), collection.canPerform(.delete) else {
            throw HTTPError(409, "only your own albums and folders can be changed")
        }
    }
}
