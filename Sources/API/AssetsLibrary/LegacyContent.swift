import Photos
import PhotosCore
import PhotosFormats

/// The image or video that a client asks to save.
enum LegacyContent {
    case photo(Data)
    case video(URL)

    private static let jpegQuality = 0.95

    /// - Parameter needsJPEG: Encode any other format again, even without metadata.
    init(_ data: Data?, metadata: [AnyHashable: Any]?, needsJPEG: Bool = false) throws {
        guard let data, let source = CGImageSourceCreateWithData(data, nil), CGImageSourceGetCount(source) > 0 else {
            throw legacyError(ALAssetsLibraryWriteInvalidDataError, "the data is not a picture")
        }
        let isReady =
            metadata?.isEmpty != false && (!needsJPEG || CGImageSourceGetType(source) == UTType.jpeg.identifier)
        guard !isReady else {
            self = .photo(data)
            return
        }
        let encoded = try Self.encode(metadata) { CGImageDestinationAddImageFromSource($0, source, 0, $1) }
        // Encoding a JPEG again costs quality, so only the new metadata is taken.
        guard metadata?[kCGImageDestinationImageMaxPixelSize] == nil, let given = JPEGSegments(data),
            let described = JPEGSegments(encoded)
        else {
            self = .photo(encoded)
            return
        }
        self = .photo(given.file(withMetadataOf: described))
    }

    init(video url: URL?) throws {
        guard let url, url.isFileURL, let facts = try? MediaFacts(ByteSource(FileSystem().open(FilePath(url)))) else {
            throw legacyError(
                ALAssetsLibraryWriteInvalidDataError, "\(url?.path ?? "nil") is not a video that can be read")
        }
        guard facts.mediaType == .video, facts.format != .mkv, facts.format != .webm else {
            throw legacyError(
                ALAssetsLibraryWriteIncompatibleDataError, "\(url.path) is not a video of a kind that can be saved")
        }
        self = .video(url)
    }

    /// Encodes a JPEG with this metadata. `add` puts the picture into the destination, and returns nil if it has none.
    static func encode(_ metadata: [AnyHashable: Any]?, adding add: (CGImageDestination, CFDictionary) -> Void?) throws
        -> Data
    {
        let data = NSMutableData()
        let properties = (metadata ?? [:]).merging([kCGImageDestinationLossyCompressionQuality: jpegQuality]) {
            own, _ in own
        }
        guard let file = CGImageDestinationCreateWithData(data, UTType.jpeg.identifier, 1, nil),
            add(file, properties as CFDictionary) != nil, CGImageDestinationFinalize(file)
        else { throw legacyError(ALAssetsLibraryWriteDataEncodingError, "the picture cannot be encoded") }
        return data as Data
    }
}
