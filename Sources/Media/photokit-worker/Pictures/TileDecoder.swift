internal import CPhotosCodecs
import PhotosCore
import PhotosHEVC
import PhotosPixels

/// Decodes tiles that share a configuration: with `IntraDecoder` where that can, and otherwise with libavcodec.
final class TileDecoder {
    let configuration: [UInt8]
    private let settings: Decoder.Settings
    private let quick: IntraDecoder?
    private var full: Decoder?

    init(_ settings: Decoder.Settings, configuration: [UInt8]) {
        self.settings = settings
        self.configuration = configuration
        // With many threads for one tile, libavcodec can be the faster.
        let suits = settings.codec == AV_CODEC_ID_HEVC && settings.skipsFilters && settings.threads <= 2
        quick = suits ? IntraDecoder(configuration: configuration) : nil
    }

    /// Decodes one tile. The frame is valid until the next call.
    func decode(_ data: [UInt8]) throws(ImagingError) -> any PlanarFrame {
        if let quick, quick.decode(data) { return quick }
        if full == nil { full = try Decoder(settings, configuration: configuration) }
        return try full!.decodeStill(data).planar()
    }
}

extension IntraDecoder: PlanarFrame {
    var size: PixelSize { PixelSize(width: width, height: height) }

    var layout: PlaneLayout {
        PlaneLayout(bits: 8, isRGB: false, steps: [1, 2, 2].map { PixelSize(width: $0, height: $0) })
    }

    var codes: ColorCodes {
        ColorCodes(
            primaries: colors.primaries, transfer: colors.transfer, matrix: colors.matrix,
            isFullRange: colors.isFullRange)
    }

    func samples(_ index: Int, size: PixelSize) -> photos_plane {
        photos_plane(
            data: plane(index), width: Int32(size.width), height: Int32(size.height), channels: 1, stride: stride)
    }
}
