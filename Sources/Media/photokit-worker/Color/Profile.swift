internal import CPhotosLCMS
import PhotosPixels

/// An ICC profile, open in Little CMS.
final class Profile {
    /// Little CMS's codes for the layout of pixels, whose macros Swift cannot import.
    enum Pixels: UInt32 {
        case grey = 0x3_0009
        case rgb = 0x4_0019
        case rgbx = 0x4_0099
        case cmyk = 0x6_0021
        case floatRGB = 0x44_001C
    }

    private let handle: cmsHPROFILE

    private init?(handle: cmsHPROFILE?) {
        guard let handle else { return nil }
        self.handle = handle
    }

    convenience init?(_ bytes: [UInt8]) {
        self.init(handle: cmsOpenProfileFromMem(bytes, UInt32(clamping: bytes.count)))
    }

    deinit { cmsCloseProfile(handle) }

    var space: cmsColorSpaceSignature { cmsGetColorSpace(handle) }

    /// A transform from this profile to sRGB or Display P3, which the caller must delete.
    func transform(from pixels: Pixels, toWide: Bool) -> cmsHTRANSFORM? {
        let target = toWide ? Profile(DisplayP3Profile.bytes) : Profile(handle: cmsCreate_sRGBProfile())
        return target.flatMap { transform(pixels, to: $0, .rgbx, flags: cmsFLAGS_BLACKPOINTCOMPENSATION) }
    }

    /// What each level of each channel adds to linear sRGB. Nil unless the profile is just curves and a matrix.
    func lightTable() -> LightTable? {
        let isGrey = space == cmsSigGrayData
        guard isGrey || (space == cmsSigRgbData && cmsIsMatrixShaper(handle) != 0), let linear = Self.linearSRGB(),
            let transform = transform(isGrey ? .grey : .rgb, to: linear, .floatRGB, flags: cmsFLAGS_NOOPTIMIZE)
        else { return nil }
        defer { cmsDeleteTransform(transform) }
        // Grey has its one level in all three channels, so the first can add all of its light.
        let levels = Array(UInt8.min...UInt8.max)
        let ramps =
            isGrey
            ? levels : (0..<3).flatMap { lit in levels.flatMap { level in (0..<3).map { $0 == lit ? level : 0 } } }
        var table = [Float](repeating: 0, count: 3 * levels.count * 3)
        cmsDoTransform(transform, ramps, &table, UInt32(isGrey ? levels.count : 3 * levels.count))
        return LightTable(values: table)
    }

    /// Creates a relative colorimetric transform from this profile to another.
    private func transform(_ pixels: Pixels, to other: Profile, _ output: Pixels, flags: Int32) -> cmsHTRANSFORM? {
        defer { withExtendedLifetime((self, other)) {} }
        return cmsCreateTransform(
            handle, pixels.rawValue, other.handle, output.rawValue, UInt32(INTENT_RELATIVE_COLORIMETRIC), UInt32(flags))
    }

    private static func linearSRGB() -> Profile? {
        guard let profile = Profile(handle: cmsCreate_sRGBProfile()), let line = cmsBuildGamma(nil, 1) else {
            return nil
        }
        defer { cmsFreeToneCurve(line) }
        // Green and blue are links to the curve of red.
        return cmsWriteTag(profile.handle, cmsSigRedTRCTag, UnsafeRawPointer(line)) != 0 ? profile : nil
    }
}
