import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// One file of an asset, as it came from the camera.
open class ALAssetRepresentation: NSObject, @unchecked Sendable {
    private let resource: ResourceRecord
    private let asset: PHAsset
    private let images = RetainedImages()

    /// An empty representation, for subclasses that stand in for real ones in tests.
    public override init() {
        resource = ResourceRecord(role: .photo, filename: "", contentType: "", blob: nil)
        asset = PHAsset()
    }

    init(_ resource: ResourceRecord, of asset: PHAsset) {
        self.resource = resource
        self.asset = asset
    }

    /// Whether the file is on this machine, and not only in the remote.
    var isHere: Bool { resource.blob?.location.map { $0.kind != .remote } ?? false }

    /// The file's type identifier, such as `public.jpeg`.
    open func uti() -> String! { resource.contentType }
    /// The name that the original was added with.
    open func filename() -> String! { resource.role.isOriginal ? resource.filename : asset.record.filename }
    /// The `assets-library:` URL that finds the asset again. It is not a file URL.
    open func url() -> URL! { LegacyURL.asset(asset.localIdentifier, filename: filename()) }
    /// The length of the file in bytes.
    open func size() -> Int64 { Int64(resource.blob?.byteCount ?? 0) }
    /// The scale of the image, which is always 1.
    open func scale() -> Float { 1 }

    /// The upright size in pixels.
    open func dimensions() -> CGSize { CGSize(width: resource.size.width, height: resource.size.height) }

    /// How to turn ``fullResolutionImage()``. A video's frame is upright already.
    open func orientation() -> ALAssetOrientation {
        guard asset.mediaType == .image else { return .up }
        return ALAssetOrientation(rawValue: UIImage.Orientation(exif: resource.orientation).rawValue) ?? .up
    }

    /// Returns the count read: short at the end of the file, and zero with an error on failure.
    @discardableResult
    open func getBytes(
        _ buffer: UnsafeMutablePointer<UInt8>!, fromOffset offset: Int64, length: Int, error: NSErrorPointer
    ) -> Int {
        do {
            guard offset >= 0, length >= 0, buffer != nil || length == 0 else {
                throw legacyError(
                    ALAssetsLibraryUnknownError, "cannot read \(length) bytes at \(offset) of \(resource.filename)")
            }
            let file = try open()
            guard offset < size() else { return 0 }
            return try file.read(
                into: UnsafeMutableRawBufferPointer(start: buffer, count: min(length, Int(size() - offset))),
                at: Int(offset))
        } catch let cause {
            error?.pointee = legacyError(cause, otherwise: ALAssetsLibraryDataUnavailableError)
            return 0
        }
    }

    /// ImageIO's properties. Empty for a video. An edit leaves no trace here.
    open func metadata() -> [AnyHashable: Any]! {
        guard asset.mediaType == .image else { return [:] }
        return imageSource.flatMap { CGImageSourceCopyPropertiesAtIndex($0, 0, nil) as? [AnyHashable: Any] }
    }

    /// The pixels as they are stored, with neither edits nor rotation applied.
    open func fullResolutionImage() -> Unmanaged<CGImage>! {
        images.unmanagedImage("full") {
            guard asset.mediaType != .image else {
                return imageSource.flatMap { CGImageSourceCreateImageAtIndex($0, 0, nil) }
            }
            return asset.picture(PHImageManagerMaximumSize, version: resource.role.isOriginal ? .unadjusted : .current)
        }
    }

    /// An addition: the whole picture, upright and with its edits, which on an iPhone would take Core Image.
    public func editedFullResolutionImage() -> CGImage? { asset.picture(PHImageManagerMaximumSize) }

    /// Upright, with edits, and large enough for the screen held either way.
    open func fullScreenImage() -> Unmanaged<CGImage>! {
        let side = max(UIScreen.main.bounds.width, UIScreen.main.bounds.height) * UIScreen.main.scale
        return images.unmanagedImage("screen") { asset.picture(CGSize(width: side, height: side)) }
    }

    /// Takes the options of `CGImageSourceCreateThumbnailAtIndex`. Without any, it is ``fullResolutionImage()``.
    open func cgImage(options: [AnyHashable: Any]! = [:]) -> Unmanaged<CGImage>! {
        guard let options, !options.isEmpty, asset.mediaType == .image else { return fullResolutionImage() }
        return images.unmanagedImage(options.map { "\($0)=\($1)" }.sorted().joined()) {
            let always = options.merging([kCGImageSourceCreateThumbnailFromImageAlways: true]) { own, _ in own }
            return imageSource.flatMap { CGImageSourceCreateThumbnailAtIndex($0, 0, always as CFDictionary) }
        }
    }

    private var imageSource: CGImageSource? { (try? open()).flatMap { CGImageSourceCreateWithURL($0.path.url, nil) } }

    /// Opens the file. It checks the program's access each time, since that may have been withdrawn.
    private func open() throws -> File {
        guard let photos = asset.library else {
            throw PhotoError(.missingResource, "the representation belongs to no asset")
        }
        let engine = try photos.engine()
        try engine.read { try photos.checkAccess(to: asset.record.id, in: $0) }
        return try engine.renditions().resourceFiles.open(resource, allowsNetwork: false)
    }
}
