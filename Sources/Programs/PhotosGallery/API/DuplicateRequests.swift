import Photos
import PhotosSearch

/// Lists the assets that look alike, and merges them.
struct DuplicateRequests {
    private struct Member: Encodable {
        let asset: AssetSummary
        let bytes: Int
        let files: [String]

        init(_ asset: PHAsset) {
            self.asset = AssetSummary(asset)
            bytes = asset.extendedMetadata.dataSize
            files = PHAssetResource.assetResources(for: asset).map(\.originalFilename)
        }
    }

    private struct Group: Encodable {
        let kind: String
        let safeToMerge: Bool
        let members: [Member]
    }

    private struct Page: Encodable {
        let total: Int
        let groups: [Group]
    }

    private struct Merges: Decodable {
        let groups: [[String]]
    }

    private static let mostGroups = 200

    let library: PHPhotoLibrary

    func list(for request: Request) throws -> Response {
        let all = try library.duplicateGroups()
        let groups = all[try request.page(of: all.count, atMost: Self.mostGroups)].map { group in
            Group(kind: group.kind.rawValue, safeToMerge: group.isSafeToMerge, members: group.assets.map(Member.init))
        }
        return try Response(json: Page(total: all.count, groups: groups))
    }

    func merge(_ body: Data) throws -> Response {
        guard let groups = (try? JSONDecoder().decode(Merges.self, from: body))?.groups,
            groups.count <= Self.mostGroups,
            groups.allSatisfy({ Set($0).count > 1 })
        else { throw HTTPError(400, "groups must be at most \(Self.mostGroups) lists, each of two or more IDs") }
        // The first of each group is the one that is kept, so the order of the IDs must hold.
        try library.mergeDuplicates(inGroups: groups.map { ids in try ids.map { try PHAsset.named($0) } })
        return try Response(json: ["merged": groups.count])
    }
}
