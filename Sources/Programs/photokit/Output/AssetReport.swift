import Photos
import PhotosSearch

/// An asset in the forms that `list` and `show` print.
struct AssetReport {
    let asset: PHAsset
    private let details: PHAssetExtendedMetadata

    init(_ asset: PHAsset) {
        self.asset = asset
        details = asset.extendedMetadata
    }

    static let heading = Table.line(["ID", "DATE", "TYPE", "SIZE", "NAME"], widths: widths)
    private static let widths = [8, 16, 5, 11]

    var line: String {
        let marks =
            [
                asset.duration > 0 ? clockLength(asset.duration) : nil,
                asset.mediaSubtypes.contains(.photoLive) ? "live" : nil,
                asset.burstIdentifier == nil ? nil : "burst",
            ].compactMap { $0 } + flags
        let date = details.localCreationDate.map { String($0.prefix(16)).replacing("T", with: " ") }
        return Table.line(
            [
                String(asset.localIdentifier.prefix(8)), date ?? "-", "\(asset.mediaType)", size ?? "-",
                asset.filename + (marks.isEmpty ? "" : "  (\(marks.joined(separator: ", ")))"),
            ], widths: Self.widths)
    }

    /// The table of an asset's details that `show` prints.
    func page(albums: AlbumTree) throws -> String {
        let date = details.localCreationDate.map {
            "\($0) (from \(details.dateSource ?? "?"); offset: \(details.offsetSource ?? "?"))"
        }
        let point = asset.location.map { String(format: "%.6f, %.6f", $0.coordinate.latitude, $0.coordinate.longitude) }
        func joined(_ parts: [String?], _ separator: String = ", ") -> String {
            parts.compactMap { $0 }.joined(separator: separator)
        }
        let text: [(String, String?)] = try PHPhotoLibrary.shared().textLines(in: asset).map { ("Text", $0) }
        let facts: [(String, String?)] =
            [
                ("ID", asset.localIdentifier), ("Name", asset.filename),
                ("Type", joined(["\(asset.mediaType)"] + subtypes)),
                ("Size", size), ("Length", asset.duration > 0 ? String(format: "%.2f s", asset.duration) : nil),
                ("Date", date), ("Place", joined([details.placeName, point], "; ")),
                ("Camera", joined([details.cameraMake, details.cameraModel, details.lensModel])),
                ("Marked", joined(flags)), ("Burst", asset.burstIdentifier), ("Title", details.title),
                ("Caption", details.caption), ("Keywords", joined(details.keywords)),
                ("Rating", String(repeating: "*", count: asset.rating.rawValue)), ("People", joined(people)),
            ]
            + text
            + albums.paths(containing: asset).map { ("Album", AlbumPath($0).description) }
            + PHAssetResource.assetResources(for: asset).map {
                ("File", joined([$0.originalFilename, $0.type.name, $0.dataSize.map(byteSize), $0.location.rawValue]))
            }
        return Table(facts.compactMap { label, value in value?.isEmpty == false ? [label, value ?? ""] : nil }).text
    }

    func json(albums: AlbumTree) throws -> JSONObject {
        let place = asset.location?.coordinate
        let resources = PHAssetResource.assetResources(for: asset)
        return [
            "id": asset.localIdentifier, "filename": asset.filename, "mediaType": "\(asset.mediaType)",
            "subtypes": subtypes, "width": asset.pixelWidth, "height": asset.pixelHeight, "duration": asset.duration,
            "creationDate": details.localCreationDate, "dateSource": details.dateSource,
            "offsetSource": details.offsetSource, "latitude": place?.latitude, "longitude": place?.longitude,
            "placeName": details.placeName, "favorite": asset.isFavorite, "hidden": asset.isHidden,
            "trashed": details.trashedDate != nil, "edited": asset.hasAdjustments,
            "burstIdentifier": asset.burstIdentifier, "representsBurst": asset.representsBurst,
            "title": details.title, "caption": details.caption, "keywords": details.keywords,
            "rating": asset.rating.rawValue, "cameraMake": details.cameraMake, "cameraModel": details.cameraModel,
            "lensModel": details.lensModel, "albums": albums.paths(containing: asset),
            "resources": resources.map(Self.json), "people": people,
            "text": try PHPhotoLibrary.shared().textLines(in: asset),
        ]
    }

    private static func json(of resource: PHAssetResource) -> JSONObject {
        [
            "type": resource.type.name, "filename": resource.originalFilename, "size": resource.dataSize,
            "sha256": resource.sha256, "location": resource.location.rawValue,
        ]
    }

    private var people: [String] {
        PHAssetCollection.fetchAssetCollectionsContaining(asset, with: .album, options: nil).objects
            .filter { $0.assetCollectionSubtype == .albumSyncedFaces }.compactMap(\.localizedTitle).sorted()
    }

    private var size: String? { asset.pixelWidth > 0 ? "\(asset.pixelWidth)x\(asset.pixelHeight)" : nil }

    private var flags: [String] {
        [
            (asset.isFavorite, "favorite"), (asset.isHidden, "hidden"), (asset.hasAdjustments, "edited"),
            (details.trashedDate != nil, "deleted"),
        ].filter(\.0).map(\.1)
    }

    private var subtypes: [String] { Self.subtypeNames.filter { asset.mediaSubtypes.contains($0.key) }.map(\.value) }

    private static let subtypeNames: KeyValuePairs<PHAssetMediaSubtype, String> = [
        .photoPanorama: "photoPanorama", .photoHDR: "photoHDR", .photoScreenshot: "photoScreenshot",
        .photoLive: "photoLive", .photoDepthEffect: "photoDepthEffect", .photoAnimation: "photoAnimation",
        .spatialMedia: "spatialMedia", .videoStreamed: "videoStreamed", .videoHighFrameRate: "videoHighFrameRate",
        .videoTimelapse: "videoTimelapse", .videoScreenRecording: "videoScreenRecording",
        .videoCinematic: "videoCinematic",
    ]
}

extension PHAsset {
    var filename: String { extendedMetadata.originalFilename ?? localIdentifier }
}

extension PHAssetResourceType {
    /// The Swift case name, which a C enum cannot give.
    fileprivate var name: String {
        let names: [PHAssetResourceType: String] = [
            .photo: "photo", .video: "video", .audio: "audio", .alternatePhoto: "alternatePhoto",
            .fullSizePhoto: "fullSizePhoto", .fullSizeVideo: "fullSizeVideo", .adjustmentData: "adjustmentData",
            .adjustmentBasePhoto: "adjustmentBasePhoto", .pairedVideo: "pairedVideo",
            .fullSizePairedVideo: "fullSizePairedVideo", .adjustmentBasePairedVideo: "adjustmentBasePairedVideo",
            .adjustmentBaseVideo: "adjustmentBaseVideo", .photoProxy: "photoProxy",
        ]
        return names[self] ?? String(rawValue)
    }
}
