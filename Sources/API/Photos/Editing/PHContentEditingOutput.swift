import Foundation
import PhotosCore
import PhotosEngine

/// The result of an edit. Write the render, set ``adjustmentData``, and give it to a ``PHAssetChangeRequest``.
///
/// The render's file is removed once the library has it, or else when this object goes.
///
/// ```swift
/// let output = PHContentEditingOutput(contentEditingInput: input)
/// output.adjustmentData = PHAdjustmentData(formatIdentifier: "com.example.sepia", formatVersion: "1", data: Data([1]))
/// try jpeg.write(to: output.renderedContentURL)
/// try PHPhotoLibrary.shared().performChangesAndWait {
///     PHAssetChangeRequest(for: asset).contentEditingOutput = output
/// }
/// ```
open class PHContentEditingOutput: NSObject, @unchecked Sendable {
    /// What the edit is. A change block fails without it.
    open var adjustmentData: PHAdjustmentData?

    let assetUUID: String
    let base: EditBase?
    let knownRecipes: Locked<Set<ContentHash>>
    private let folder: Result<TemporaryFolder, any Error>
    /// A new asset may get its resources after its output is made.
    private let isVideo: () -> Bool
    /// The most recently asked for comes last.
    private let requestedTypes = Locked<[UTType]>([])

    /// Makes the output for an edit that starts from this input.
    public init(contentEditingInput input: PHContentEditingInput) {
        assetUUID = input.asset.record.uuid
        base = input.content.base
        knownRecipes = input.content.knownRecipes
        folder = Self.makeFolder(in: input.asset.library)
        isVideo = { [type = input.mediaType] in type == .video }
    }

    /// The output of no asset's edit, for subclasses that stand in for real ones in tests.
    public override init() {
        assetUUID = ""
        base = nil
        knownRecipes = Locked([])
        folder = Self.makeFolder(in: nil)
        isVideo = { false }
    }

    /// For an asset that the running change block creates, so that it arrives with an original and an edit.
    public init(placeholderForCreatedAsset placeholder: PHObjectPlaceholder) {
        let uuid = LocalIdentifier.uuid(in: placeholder.localIdentifier)
        let request = ChangeBatch.current?.requests.lazy.compactMap { $0 as? PHAssetChangeRequest }.last {
            $0.newAsset.uuid == uuid
        }
        assetUUID = uuid
        base = nil
        knownRecipes = Locked([])
        folder = Self.makeFolder(in: placeholder.library)
        let wasVideo = request?.newAsset.isVideo == true
        isVideo = { [weak request] in wasVideo || request?.newAsset.isVideo == true }
    }

    /// JPEG for a photo, and QuickTime for a video.
    open var defaultRenderedContentType: UTType? { types[0] }
    /// JPEG, HEIC and PNG for a photo. QuickTime and MP4 for a video.
    open var supportedRenderedContentTypes: [UTType] { types }

    /// Where to write a render of the default type. No file is there yet.
    open var renderedContentURL: URL { request(types[0]) }

    /// Where to write a render of another type. If several are written, the one asked for last counts.
    open func renderedContentURL(for type: UTType) throws -> URL {
        guard types.contains(type) else {
            let supported = types.map(\.identifier).joined(separator: ", ")
            throw PHPhotosError(.invalidResource, "a render cannot be \(type.identifier): use one of \(supported)")
        }
        _ = try folder.get()
        return request(type)
    }

    /// Where to write a Live Photo's edited movie, as QuickTime. Without one, the asset is a still until it is
    /// reverted. ``PHLivePhotoEditingContext`` writes it for you. Not in Apple's PhotoKit.
    public var renderedPairedVideoURL: URL { url(for: .quickTimeMovie) }

    /// The files that the editor wrote.
    func renders() throws -> (main: URL, type: MediaType, pairedVideo: URL?) {
        _ = try folder.get()
        func exists(_ url: URL) -> Bool { FileSystem().exists(FilePath(url)) }
        guard let main = requestedTypes.current.map(url).last(where: exists) else {
            throw PHPhotosError(.missingResource, "the edit has no render: write it to the output's renderedContentURL")
        }
        if isVideo() { return (main, .video, nil) }
        return (main, .image, exists(renderedPairedVideoURL) ? renderedPairedVideoURL : nil)
    }

    func removeRenders() {
        for type in requestedTypes.current + [.quickTimeMovie] { try? FileSystem().remove(FilePath(url(for: type))) }
    }

    private var types: [UTType] { isVideo() ? [.quickTimeMovie, .mpeg4Movie] : [.jpeg, .heic, .png] }

    /// Marks a type as the one asked for last, and returns the URL for its render.
    private func request(_ type: UTType) -> URL {
        requestedTypes.withLock { $0 = $0.filter { $0 != type } + [type] }
        return url(for: type)
    }

    /// The URL for a render of this type. If the folder could not be made, it is a path that cannot be written, and the
    /// change block then reports why.
    private func url(for type: UTType) -> URL {
        let suffix = type == .jpeg ? "jpg" : type.preferredFilenameExtension ?? "data"
        return (((try? folder.get().path) ?? "/dev/null") / "FullSizeRender.\(suffix)").url
    }

    private static func makeFolder(in library: PHPhotoLibrary?) -> Result<TemporaryFolder, any Error> {
        guard let library else { return .failure(PHPhotosError(.identifierNotFound, "the edit belongs to no library")) }
        return Result { try TemporaryFolder(in: library.engine()) }.mapError { PHPhotosError($0) }
    }
}
