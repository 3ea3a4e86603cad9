import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosFolderExport
import PhotosImaging

/// Turns a still of any format into an upright sRGB JPEG that any program opens.
///
/// The JPEG states the asset's date, camera, caption and place as the library has them. Nothing else of the
/// original's metadata is carried over.
///
/// ```swift
/// var conversion = JPEGConversion()
/// conversion.omitsLocation = true
/// try conversion.data(of: asset).write(to: url)
/// ```
public struct JPEGConversion: Sendable {
    /// The most pixels on the long side. With nil the picture keeps its size. It is never enlarged.
    public var longestSide: Int?
    /// Which version of an edited asset to convert.
    public var version = PHImageRequestOptionsVersion.current
    /// Leaves the place out.
    public var omitsLocation = false
    /// Downloads a file that is only in the remote.
    public var isNetworkAccessAllowed = false

    private static let quality = 0.9

    /// By default it converts the asset as it looks now, at its full size.
    public init() {}

    /// Blocks until the JPEG is ready.
    ///
    /// - Parameters:
    ///   - asset: A photo. A video gives its poster.
    ///   - shouldContinue: Called about 20 times a second. Return false to cancel.
    /// - Throws: A `PHPhotosError`.
    public func data(of asset: PHAsset, while shouldContinue: () -> Bool = { true }) throws -> Data {
        let options = PHImageRequestOptions()
        options.version = version
        options.resizeMode = .exact
        options.isNetworkAccessAllowed = isNetworkAccessAllowed
        let size = longestSide.map { CGSize(width: $0, height: $0) } ?? PHImageManagerMaximumSize
        let image = try PHImageManager.default().requestImageAndWait(
            for: asset, targetSize: size, contentMode: .aspectFit, options: options, while: shouldContinue)
        guard let data = image.cgImage?.encoded(as: .jpeg, properties: properties(of: asset.record)) else {
            throw PHPhotosError(.invalidResource, "cannot encode \(asset.record.filename) as a JPEG")
        }
        return data
    }

    private func properties(of asset: AssetRecord) -> [AnyHashable: Any] {
        var exif: [String: Any] = [:]
        var tiff: [String: Any] = [:]
        var gps: [String: Any] = [:]
        // The text is like `2025-08-17T19:33:48.120-04:00`.
        if let date = asset.captureDate?.localText.wholeMatch(of: /(.{10})T(.{8})(?:\.(\d+))?(.*)/) {
            exif[kCGImagePropertyExifDateTimeOriginal] = "\(date.1.replacing("-", with: ":")) \(date.2)"
            exif[kCGImagePropertyExifSubsecTimeOriginal] = date.3.map(String.init)
            exif[kCGImagePropertyExifOffsetTimeOriginal] = date.4 == "Z" ? "+00:00" : String(date.4)
        }
        exif[kCGImagePropertyExifLensModel] = asset.camera.lens
        tiff[kCGImagePropertyTIFFMake] = asset.camera.make
        tiff[kCGImagePropertyTIFFModel] = asset.camera.model
        tiff[kCGImagePropertyTIFFImageDescription] = asset.caption
        if let place = asset.location, !omitsLocation {
            gps[kCGImagePropertyGPSLatitude] = abs(place.latitude)
            gps[kCGImagePropertyGPSLatitudeRef] = place.latitude < 0 ? "S" : "N"
            gps[kCGImagePropertyGPSLongitude] = abs(place.longitude)
            gps[kCGImagePropertyGPSLongitudeRef] = place.longitude < 0 ? "W" : "E"
        }
        return [
            kCGImageDestinationLossyCompressionQuality: Self.quality, kCGImagePropertyExifDictionary: exif,
            kCGImagePropertyTIFFDictionary: tiff, kCGImagePropertyGPSDictionary: gps,
        ]
    }
}

/// Converts the stills of an export.
struct ExportedJPEGs: StillConverter {
    private let library: PHPhotoLibrary
    private var conversion = JPEGConversion()

    var longestSide: Int? { conversion.longestSide }

    init(library: PHPhotoLibrary, options: PhotoExporter.Options) {
        self.library = library
        conversion.longestSide = options.longestJPEGSide
        conversion.version = options.version == .original ? .unadjusted : .current
        conversion.omitsLocation = options.omitsLocations
        conversion.isNetworkAccessAllowed = options.isNetworkAccessAllowed
    }

    func jpegData(of record: AssetRecord, ticket: WorkTicket) throws -> Data {
        let options = PHFetchOptions()
        options.includeRecentlyDeletedAssets = true
        let found = library.use { PHAsset.fetchAssets(withLocalIdentifiers: [record.uuid], options: options) }
        guard let asset = found.firstObject else { throw PhotoError(.notFound, "it was purged during the export") }
        do { return try conversion.data(of: asset) { !ticket.isCancelled } } catch let error as PHPhotosError {
            throw PhotoError(PhotoError.Code(rawValue: error.code.rawValue) ?? .internalError, error.description)
        }
    }
}
