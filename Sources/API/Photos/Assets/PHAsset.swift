import Foundation
import PhotosCatalog
import PhotosCore

/// A photo, a video or a sound. It holds metadata only: ask ``PHImageManager`` for the content.
open class PHAsset: PHObject, @unchecked Sendable {
    package let record: AssetRecord
    /// Set for the empty asset that stands in for one that could not be read. Requests for it fail with this.
    let readFault: PhotoError?

    private static let emptyRecord = AssetRecord(
        uuid: "", mediaType: .unknown, filename: "", contentType: "", addedAt: .distantPast)

    public override init() {
        record = Self.emptyRecord
        readFault = nil
        super.init()
    }

    init(readFault: PhotoError) {
        record = Self.emptyRecord
        self.readFault = readFault
        super.init()
    }

    package init(_ record: AssetRecord, library: PHPhotoLibrary) {
        self.record = record
        readFault = nil
        super.init(library: library)
    }

    open override var localIdentifier: String { library == nil ? "" : LocalIdentifier.ofAsset(record.uuid) }

    open var mediaType: PHAssetMediaType { PHAssetMediaType(rawValue: record.mediaType.rawValue) ?? .unknown }
    open var mediaSubtypes: PHAssetMediaSubtype {
        PHAssetMediaSubtype(rawValue: UInt(bitPattern: record.subtypes.rawValue))
    }
    open var sourceType: PHAssetSourceType { PHAssetSourceType(rawValue: UInt(record.source.rawValue)) }
    /// The type of the original.
    open var contentType: UTType { UTType(record.contentType) ?? .data }

    /// The upright width, with any edit applied.
    open var pixelWidth: Int { record.size.width }
    /// The upright height, with any edit applied.
    open var pixelHeight: Int { record.size.height }
    /// Zero for a photo, live or not.
    open var duration: TimeInterval { record.duration }

    open var creationDate: Date? { record.captureDate?.instant }
    open var modificationDate: Date? { library == nil ? nil : record.modifiedAt }
    open var addedDate: Date { record.addedAt }
    open var location: CLLocation? { record.location.map { CLLocation($0, timestamp: creationDate ?? addedDate) } }

    open var isFavorite: Bool { record.isFavorite }
    open var isHidden: Bool { record.isHidden }
    /// Whether the asset could not be uploaded and is hidden.
    open var isSyncFailureHidden: Bool { isHidden && record.traits.contains(.unableToUpload) }
    open var rating: Rating { Rating(rawValue: record.rating) ?? .unset }
    open var extendedMetadata: PHAssetExtendedMetadata { PHAssetExtendedMetadata(record) }

    open var burstIdentifier: String? { record.burstIdentifier }
    open var representsBurst: Bool { record.representsBurst }
    open var burstSelectionTypes: PHAssetBurstSelectionType {
        [record.isAutoPick ? .autoPick : [], record.isUserPick ? .userPick : []]
    }

    open var hasAdjustments: Bool { record.adjustment != nil }
    open var adjustmentFormatIdentifier: String? { record.adjustment?.formatIdentifier }
    open var adjustmentTimestamp: Date? { record.adjustment?.date }
    open var adjustmentsState: AdjustmentsState {
        record.adjustment.map { $0.isByCamera ? .cameraAutoAdjusted : .userAdjusted } ?? .none
    }

    open var playbackStyle: PlaybackStyle {
        switch mediaType {
        case .video: .video
        case .image where playbackVariation == .autoloop || playbackVariation == .mirror: .videoLooping
        case .image where mediaSubtypes.contains(.photoLive) && !record.traits.contains(.liveDisabled): .livePhoto
        case .image: mediaSubtypes.contains(.photoAnimation) ? .imageAnimated : .image
        case .audio, .unknown: .unsupported
        }
    }

    open var playbackVariation: PlaybackVariation {
        if record.traits.contains(.looping) { return .autoloop }
        if record.traits.contains(.bouncing) { return .mirror }
        return record.traits.contains(.longExposure) ? .longExposure : .none
    }

    /// Shared and synced assets are read-only, and a sound has no content to edit.
    open func canPerform(_ editOperation: PHAssetEditOperation) -> Bool {
        sourceType == .typeUserLibrary && (editOperation != .content || mediaType == .image || mediaType == .video)
    }

    /// Requests what an editor needs. The handler is called once, on a private serial queue.
    @discardableResult
    open func requestContentEditingInput(
        with options: PHContentEditingInputRequestOptions?,
        completionHandler: @escaping (PHContentEditingInput?, [AnyHashable: Any]) -> Void
    ) -> PHContentEditingInputRequestID {
        startEditingInputRequest(with: options, completionHandler: completionHandler)
    }

    /// If the request had not finished, its handler is called with `PHContentEditingInputCancelledKey`.
    open func cancelContentEditingInputRequest(_ requestID: PHContentEditingInputRequestID) {
        stopEditingInputRequest(requestID)
    }

    open override var description: String {
        """
        <PHAsset: \(Unmanaged.passUnretained(self).toOpaque())> \(localIdentifier) \
        mediaType=\(mediaType.rawValue)/\(mediaSubtypes.rawValue), sourceType=\(sourceType.rawValue), \
        (\(pixelWidth)x\(pixelHeight)), creationDate=\(creationDate?.description ?? "(null)"), \
        location=\(location == nil ? 0 : 1), hidden=\(isHidden ? 1 : 0), favorite=\(isFavorite ? 1 : 0)
        """
    }

    open override func value(forKey key: String) -> Any? {
        let name = FilterKey.ofAssets.first { $0.names.contains(key) }?.name ?? key
        return Self.readers[name]?(self) ?? super.value(forKey: name)
    }

    // MARK: Fetching

    /// The assets of the person's own library, in order of addition unless the options sort them.
    ///
    /// A fetch reads a count and no assets, so without a predicate it costs the same for any size of library.
    open class func fetchAssets(with options: PHFetchOptions?) -> PHFetchResult<PHAsset> {
        AssetFetch(.library, options).result()
    }

    open class func fetchAssets(with mediaType: PHAssetMediaType, options: PHFetchOptions?) -> PHFetchResult<PHAsset> {
        AssetFetch(.media(MediaType(rawValue: mediaType.rawValue) ?? .unknown), options).result()
    }

    /// An album comes in its manual order and a moment by date.
    open class func fetchAssets(in assetCollection: PHAssetCollection, options: PHFetchOptions?) -> PHFetchResult<
        PHAsset
    > {
        assetCollection.fetch(options).result()
    }

    /// Finds hidden assets and any shot of a burst too. A bare UUID will do. The order is not that of the input.
    open class func fetchAssets(withLocalIdentifiers identifiers: [String], options: PHFetchOptions?)
        -> PHFetchResult<PHAsset>
    {
        AssetFetch(.uuids(identifiers.map(LocalIdentifier.uuid)), options).result()
    }

    /// The representative and the person's picks, or with `includeAllBurstAssets` every shot.
    open class func fetchAssets(withBurstIdentifier burstIdentifier: String, options: PHFetchOptions?)
        -> PHFetchResult<PHAsset>
    {
        AssetFetch(.burst(burstIdentifier), options).result()
    }

    /// Takes `assets-library:` URLs.
    open class func fetchAssets(withALAssetURLs assetURLs: [URL], options: PHFetchOptions?) -> PHFetchResult<PHAsset> {
        AssetFetch(.uuids(assetURLs.compactMap(LocalIdentifier.uuid(inLegacyURL:))), options).result()
    }

    /// The chosen cover if there is one, else up to three of the newest members.
    open class func fetchKeyAssets(in assetCollection: PHAssetCollection, options: PHFetchOptions?)
        -> PHFetchResult<PHAsset>?
    {
        var fetch = assetCollection.fetch(options)
        fetch.wantsKeyAssets = true
        return fetch.result()
    }
}
