internal import CPhotosCodecs
internal import CPhotosLCMS
import Foundation
import PhotosCore
import PhotosPixels

/// The way from one colour space to sRGB or Display P3: a table for curves and a matrix, or Little CMS for any other
/// profile.
final class ColorConversion: @unchecked Sendable {
    private struct Key: Equatable {
        let space: ColorSpace
        let isInk: Bool
        let allowsWide: Bool
    }

    /// Whether the result is Display P3, because that was allowed and the source has more colours than sRGB.
    private(set) var isWide = false
    /// Nil for a profile that needs Little CMS.
    private(set) var table: LightTable?
    private(set) var shaper: Shaper?
    private var transform: cmsHTRANSFORM?

    private static let recent = Locked<[(key: Key, conversion: ColorConversion)]>([])

    /// Returns the conversion from a colour space, cached for the last few. A profile that is damaged, or is for
    /// another kind of pixel, is ignored.
    static func from(_ space: ColorSpace, isInk: Bool, allowsWide: Bool) throws -> ColorConversion {
        let key = Key(space: space, isInk: isInk, allowsWide: allowsWide)
        return try recent.withLock { recent in
            if let known = recent.first(where: { $0.key == key }) { return known.conversion }
            let conversion = try isInk ? ColorConversion(inks: space) : ColorConversion(space, allowsWide: allowsWide)
            recent = [(key, conversion)] + recent.prefix(7)
            return conversion
        }
    }

    private init(_ space: ColorSpace, allowsWide: Bool) {
        switch space {
        case .standard(let gamut, let curve): table = LightTable(gamut, curve)
        case .sensor(let gamut, let brightness): table = LightTable(gamut, .power(1), brightness: brightness)
        case .icc(let bytes):
            let profile = Profile(bytes)
            table = profile?.lightTable()
            if table == nil, let profile, profile.space == cmsSigRgbData {
                transform = profile.transform(from: .rgbx, toWide: allowsWide)
            }
        }
        guard transform == nil else {
            isWide = allowsWide
            return
        }
        let lights = table ?? .sRGB
        table = lights
        isWide = allowsWide && lights.isWide
        shaper = Shaper(lights, to: isWide ? .displayP3 : .sRGB)
    }

    private init(inks space: ColorSpace) throws {
        if case .icc(let bytes) = space, let profile = Profile(bytes), profile.space == cmsSigCmykData {
            transform = profile.transform(from: .cmyk, toWide: false)
        }
        guard transform == nil else { return }
        try VipsPicture.load()
        var count = 0
        let start = photos_vips_cmyk_profile(&count)
        let press = Profile(Array(UnsafeRawBufferPointer(start: start, count: count)))
        transform = press?.transform(from: .cmyk, toWide: false)
        if transform == nil { throw ImagingError(.unavailable, "this libvips has no profile for CMYK pictures") }
    }

    deinit { if let transform { cmsDeleteTransform(transform) } }

    var changesNothing: Bool { shaper?.raw == nil && transform == nil }

    /// Applies Little CMS's transform to 8-bit pixels in place, for a profile that has no ``table``.
    func finish(_ pixels: Plane) {
        guard let transform else { return }
        let data = pixels.raw.data!
        let count = pixels.size.width * pixels.size.height
        cmsDoTransform(transform, data, data, UInt32(count))
        for index in 0..<count { data[index * PixelBuffer.channelCount + 3] = .max }
    }
}
