internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosFormats
import PhotosPixels

/// One page or frame of a still that libvips reads. The loader is named, so that libvips never guesses one.
final class VipsPicture: Picture {
    let size: PixelSize
    let orientation: Orientation
    private let input: Input
    private let image: OpaquePointer
    private let color: ColorSpace
    private let isCMYK: Bool
    private let depth: SampleDepth

    /// Loads libvips, or throws if it is missing.
    static func load() throws(ImagingError) {
        guard photos_load_vips() else { throw .missingLibrary(package: "libvips") }
    }

    private static var message: String? {
        String(cString: photos_vips_message()).split(separator: "\n").first.map(String.init)
    }

    private static var failure: ImagingError { .undecodable(message ?? "its pixels cannot be read") }

    init(_ input: Input, loader: String, page: Int = 0) throws {
        try Self.load()
        var header = photos_vips_header()
        let bytes = try input.bytes()
        guard let image = photos_vips_open(loader, bytes.baseAddress, bytes.count, Int32(clamping: page), &header)
        else { throw Self.failure }
        self.input = input
        self.image = image
        isCMYK = header.is_cmyk
        depth = header.is_deep ? .sixteen : .eight
        size = PixelSize(width: Int(header.width), height: Int(header.height))
        orientation = Orientation(rawValue: Int(header.orientation)) ?? .up
        let profile = header.profile.map { Array(UnsafeRawBufferPointer(start: $0, count: header.profile_size)) }
        let codes = input.format == .png ? try? StillMetadata(input.source, format: .png).colorCodes : nil
        color = codes.map(ColorSpace.init) ?? profile.map(ColorSpace.init(profile:)) ?? .sRGB
    }

    deinit { photos_vips_close(image) }

    func decode(_ view: View) throws -> Raster {
        let region = view.region
        let side = view.boxSide(upTo: 64)
        var pixels = photos_plane()
        guard
            photos_vips_read(
                image, Int32(region.x), Int32(region.y), Int32(region.width), Int32(region.height), Int32(side),
                Server.isCancelled, &pixels)
        else { throw Server.isCancelled() ? ImagingError.cancelled : Self.failure }
        defer { photos_vips_release_pixels(image) }
        var raster = try Raster(interleaved: pixels, depth: depth, color: color, isCMYK: isCMYK)
        raster.warning = Self.message
        return raster.stretched(by: SIMD2(side, side)).moved(by: SIMD2(region.x, region.y))
    }
}
