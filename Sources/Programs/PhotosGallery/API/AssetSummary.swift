import Photos

/// What a grid needs to know of an asset.
struct AssetSummary: Encodable {
    let id: String
    let mediaType: String
    let filename: String
    let width: Int
    let height: Int
    let duration: Double
    let creationDate: String?
    let dateGuessed: Bool
    /// The date is missing, or is only the time at which the file was copied.
    let undated: Bool
    let placeName: String?
    let caption: String?
    let burst: String?
    let flags: [String]
    /// Nil when the asset has no file.
    let version: String?

    init(_ asset: PHAsset) {
        let details = asset.extendedMetadata
        let shown = try? PHAssetResource.assetResource(for: asset, version: .current)
        id = asset.id
        mediaType = "\(asset.mediaType)"
        filename = asset.filename
        width = asset.pixelWidth
        height = asset.pixelHeight
        duration = asset.duration.isFinite ? asset.duration : 0
        creationDate = details.localCreationDate
        dateGuessed = details.isDateGuessed
        undated = details.knownCreationDate == nil
        placeName = details.placeName
        caption = details.caption
        burst = asset.burstIdentifier
        version = shown?.tag
        flags = [
            ("favorite", asset.isFavorite), ("hidden", asset.isHidden), ("deleted", details.trashedDate != nil),
            ("edited", asset.hasAdjustments), ("animated", asset.playbackStyle == .imageAnimated),
            ("live", [.livePhoto, .videoLooping].contains(asset.playbackStyle)),
            ("cloud", shown?.location == .remote), ("readOnly", !asset.canPerform(.properties)),
        ].filter(\.1).map(\.0)
    }
}

/// The summary, and the rest of what an info panel shows.
struct AssetDetails: Encodable {
    private struct File: Encodable {
        let role: String
        let filename: String
        let type: String
        let size: Int?
        let location: String
        let url: String
    }

    private struct Album: Encodable {
        let id: String
        let title: String
        let group: AlbumGroup?
    }

    private struct ExtraFields: Encodable {
        let dateSource: String?
        let offsetSource: String?
        let title: String?
        let keywords: [String]
        let rating: Int
        let timeZoneOffset: Int?
        let exposure: Exposure?
        let cameraMake: String?
        let cameraModel: String?
        let lensModel: String?
        let latitude: Double?
        let longitude: Double?
        let albums: [Album]
        let files: [File]
    }

    private let summary: AssetSummary
    private let rest: ExtraFields

    init(_ asset: PHAsset) {
        let details = asset.extendedMetadata
        let place = asset.location?.coordinate
        let albums = PHAssetCollection.fetchAssetCollectionsContaining(asset, with: .album, options: nil).objects
        summary = AssetSummary(asset)
        rest = ExtraFields(
            dateSource: details.dateSource, offsetSource: details.offsetSource, title: details.title,
            keywords: details.keywords, rating: asset.rating.rawValue, timeZoneOffset: details.timeZoneOffset,
            exposure: Exposure(of: asset), cameraMake: details.cameraMake,
            cameraModel: details.cameraModel, lensModel: details.lensModel, latitude: place?.latitude,
            longitude: place?.longitude,
            albums: albums.map { Album(id: $0.id, title: $0.localizedTitle ?? "", group: AlbumGroup(of: $0)) },
            files: Self.files(of: asset))
    }

    func encode(to encoder: any Encoder) throws {
        try summary.encode(to: encoder)
        try rest.encode(to: encoder)
    }

    private static func files(of asset: PHAsset) -> [File] {
        func shown(_ version: PHImageRequestOptionsVersion) -> PHAssetResource? {
            try? PHAssetResource.assetResource(for: asset, version: version)
        }
        let movie = PHAssetResource.assetResources(for: asset).first { $0.type == .pairedVideo }
        let candidates = [
            ("original", shown(.unadjusted), "file?of=original"), ("raw", shown(.original), "file?of=raw"),
            ("edit", shown(.current), "file?of=current"), ("movie", movie, "video?of=original"),
        ]
        var seen: Set<String> = []
        return candidates.compactMap { role, resource, path in
            guard let resource, seen.insert(resource.tag).inserted else { return nil }
            return File(
                role: role, filename: Originals.name(of: resource, in: asset), type: resource.uniformTypeIdentifier,
                size: resource.dataSize, location: resource.location.rawValue,
                url: "/api/assets/\(asset.id)/\(path)&v=\(resource.tag)")
        }
    }
}
