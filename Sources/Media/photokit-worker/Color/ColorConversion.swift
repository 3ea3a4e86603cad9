internal import CPhotosCodecs
internal import CPhotosLCMS
import Foundation
import PhotosCore
import PhotosPixels

/// The way from one colour space to sRGB: tables for curves and a matrix, or Little CMS for any other profile.
final class ColorConversion: @unchecked Sendable {
    private(set) var shaper: OpaquePointer?
    private var transform: cmsHTRANSFORM?

    private static let recent = Locked<[(space: ColorSpace, isInk: Bool, conversion: ColorConversion)]>([])

    /// Returns the conversion from a colour space, cached for the last few. A profile that is damaged, or is for
    /// another kind of pixel, is ignored.
    static func from(_ space: ColorSpace, isInk: Bool = false) throws -> ColorConversion {
        try recent.withLock { recent in
            if let known = recent.first(where: { $0.space == space && $0.isInk == isInk }) { return known.conversion }
            let conversion = try isInk ? ColorConversion(inks: space) : ColorConversion(light: space)
            recent = [(space, isInk, conversion)] + recent.prefix(7)
            return conversion
        }
    }

    private init(light space: ColorSpace) throws {
        switch space {
        case .standard(let gamut, let curve): try makeShaper(Self.table(gamut, curve), curve: curve)
        case .icc(let bytes):
            guard let profile = Profile(bytes) else { return }
            if let table = profile.linearTable() {
                try makeShaper(table, curve: .sRGB)
            } else if profile.space == cmsSigRgbData {
                transform = profile.transformToSRGB(from: .rgbx)
            }
        }
    }

    private init(inks space: ColorSpace) throws {
        if case .icc(let bytes) = space, let profile = Profile(bytes), profile.space == cmsSigCmykData {
            transform = profile.transformToSRGB(from: .cmyk)
        }
        guard transform == nil else { return }
        try VipsPicture.load()
        var count = 0
        let start = photos_vips_cmyk_profile(&count)
        transform = Profile(Array(UnsafeRawBufferPointer(start: start, count: count)))?.transformToSRGB(from: .cmyk)
        if transform == nil { throw ImagingError(.unavailable, "this libvips has no profile for CMYK pictures") }
    }

    deinit {
        free(UnsafeMutableRawPointer(shaper))
        if let transform { cmsDeleteTransform(transform) }
    }

    var changesNothing: Bool { shaper == nil && transform == nil }

    /// Applies Little CMS's transform in place, for a profile that ``shaper`` cannot handle.
    func finish(_ pixels: Plane) {
        guard let transform else { return }
        let data = pixels.raw.data!
        let count = pixels.size.width * pixels.size.height
        cmsDoTransform(transform, data, data, UInt32(count))
        for index in 0..<count { data[index * PixelBuffer.bytesPerPixel + 3] = .max }
    }

    private static let sRGBTable = table(.sRGB, .sRGB)

    /// Returns the light that each of the 256 levels of each primary adds, as three numbers for each.
    private static func table(_ gamut: Gamut, _ curve: Curve) -> [Float] {
        let lights = (0...255).map { curve.light(Double($0) / 255) }
        return gamut.primaries.flatMap { primary in
            lights.flatMap { [Float(primary.x * $0), Float(primary.y * $0), Float(primary.z * $0)] }
        }
    }

    /// Builds ``shaper`` from a table, unless the table is sRGB's and so would change nothing.
    private func makeShaper(_ table: [Float], curve: Curve) throws(ImagingError) {
        // The many profiles that call themselves sRGB differ by their rounding.
        let rounding: Float = 0.001
        guard zip(table, Self.sRGBTable).contains(where: { abs($0 - $1) > rounding }) else { return }
        shaper = photos_make_shaper(table, Float(curve.peak), Float(curve.displayGamma))
        if shaper == nil { throw .outOfMemory }
    }
}
