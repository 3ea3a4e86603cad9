import Photos

/// The albums that an import or a sync makes. They are in no folder, and cannot be changed.
enum AlbumGroup: String, CaseIterable, Encodable {
    case people, shared, synced, events, devices

    private struct Summary: Encodable {
        let id: AlbumGroup
        let count: Int
    }

    init?(of album: PHAssetCollection) {
        switch album.assetCollectionSubtype {
        case .albumSyncedFaces: self = .people
        case .albumCloudShared: self = .shared
        case .albumSyncedAlbum: self = .synced
        case .albumSyncedEvent: self = .events
        case .albumImported, .albumMyPhotoStream: self = .devices
        default: return nil
        }
    }

    /// The groups that have at least one album.
    static func list() throws -> Response {
        let albums = PHAssetCollection.fetchAssetCollections(with: .album, subtype: .any, options: nil).objects
        let groups = albums.compactMap(AlbumGroup.init(of:))
        let summaries = allCases.map { group in Summary(id: group, count: groups.count { $0 == group }) }
        return try Response(json: ["groups": summaries.filter { $0.count > 0 }])
    }

    /// The albums of a group, sorted by title. The ID `any` takes every group.
    static func albums(in id: String, matching search: String?) throws -> [PHAssetCollection] {
        let wanted = allCases.filter { id == "any" || id == $0.rawValue }
        guard !wanted.isEmpty else { throw HTTPError(404, "no group has the ID '\(id.prefix(64))'") }
        let options = PHFetchOptions()
        options.searchText = search?.isEmpty == false ? search : nil
        return PHAssetCollection.fetchAssetCollections(with: .album, subtype: .any, options: options).objects
            .filter { AlbumGroup(of: $0).map(wanted.contains) ?? false }
            .sorted { ($0.localizedTitle ?? "").localizedStandardCompare($1.localizedTitle ?? "") == .orderedAscending }
    }
}
