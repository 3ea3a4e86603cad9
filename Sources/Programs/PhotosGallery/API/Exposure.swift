import Photos

/// The camera's settings for a photo. The catalog does not keep them, so they are read from the original.
struct Exposure: Encodable {
    /// The original is read into memory, which a few numbers do not justify for a huge scan.
    private static let largestFile = 256 << 20

    private let seconds: Double?
    private let fNumber: Double?
    private let iso: Double?
    /// In millimetres.
    private let focalLength: Double?
    private let focalLengthIn35mm: Double?
    /// In stops.
    private let bias: Double?

    /// Nil if the original states no settings, or is not on this machine.
    init?(of asset: PHAsset) {
        guard let exif = Self.exif(of: asset) else { return nil }
        func number(_ key: CFString) -> Double? {
            let value = (exif[key] as? [Any])?.first ?? exif[key]
            return (value as? NSNumber).map(\.doubleValue).flatMap { $0.isFinite ? $0 : nil }
        }
        // A camera writes zero for what it does not know, such as the aperture of a manual lens.
        func positive(_ key: CFString) -> Double? { number(key).flatMap { $0 > 0 ? $0 : nil } }
        seconds = positive(kCGImagePropertyExifExposureTime)
        fNumber = positive(kCGImagePropertyExifFNumber)
        iso = positive(kCGImagePropertyExifISOSpeedRatings)
        focalLength = positive(kCGImagePropertyExifFocalLength)
        focalLengthIn35mm = positive(kCGImagePropertyExifFocalLenIn35mmFilm)
        bias = number(kCGImagePropertyExifExposureBiasValue)
        if [seconds, fNumber, iso, focalLength, focalLengthIn35mm].allSatisfy({ $0 == nil }) { return nil }
    }

    private static func exif(of asset: PHAsset) -> [String: Any]? {
        guard asset.mediaType == .image, asset.extendedMetadata.dataSize <= largestFile else { return nil }
        let options = PHImageRequestOptions()
        options.version = .unadjusted
        options.isSynchronous = true
        var original = Data?.none
        PHImageManager.default().requestImageDataAndOrientation(for: asset, options: options) { data, _, _, _ in
            original = data
        }
        guard let original, let source = CGImageSourceCreateWithData(original, nil) else { return nil }
        return CGImageSourceCopyPropertiesAtIndex(source, 0, nil)?[kCGImagePropertyExifDictionary] as? [String: Any]
    }
}
