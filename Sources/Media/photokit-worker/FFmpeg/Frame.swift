internal import CPhotosCodecs
import PhotosCore
import PhotosPixels

/// A picture as libavcodec decoded it. Its planes can be read once it is ``planar()``.
final class Frame: PlanarFrame {
    let raw: UnsafeMutablePointer<AVFrame>
    private let av: photos_avcodec
    private var rowStep = 1

    init() throws(ImagingError) {
        av = try FFmpeg.codec
        guard let raw = av.av_frame_alloc() else { throw .outOfMemory }
        self.raw = raw
    }

    deinit {
        var frame = Optional(raw)
        av.av_frame_free(&frame)
    }

    var size: PixelSize { PixelSize(width: Int(raw.pointee.width), height: Int(raw.pointee.height) / rowStep) }

    /// Drops every second row of an interlaced frame, whose two fields are moments apart.
    func keepOneField() { if photos_av_is_interlaced(raw), raw.pointee.height >= 4 { rowStep = 2 } }

    var codes: ColorCodes {
        ColorCodes(
            primaries: Int(raw.pointee.color_primaries.rawValue), transfer: Int(raw.pointee.color_trc.rawValue),
            matrix: Int(raw.pointee.colorspace.rawValue),
            isFullRange: raw.pointee.color_range == AVCOL_RANGE_JPEG || has(AV_PIX_FMT_FLAG_RGB))
    }

    var layout: PlaneLayout {
        let chroma = PixelSize(width: 1 << descriptor.log2_chroma_w, height: 1 << descriptor.log2_chroma_h)
        let steps = channels.indices.map { (1...2).contains($0) ? chroma : PixelSize(width: 1, height: 1) }
        return PlaneLayout(bits: Int(descriptor.comp.0.depth), isRGB: has(AV_PIX_FMT_FLAG_RGB), steps: steps)
    }

    func samples(_ index: Int, size: PixelSize) -> photos_plane {
        let plane = Int(channels[index].plane)
        let stride = withUnsafeBytes(of: raw.pointee.linesize) { $0.assumingMemoryBound(to: Int32.self)[plane] }
        return photos_plane(
            data: raw.pointee.extended_data[plane], width: Int32(size.width), height: Int32(size.height), channels: 1,
            stride: Int(stride) * rowStep)
    }

    /// Returns this frame if each channel has a plane of its own, and otherwise a copy in planar RGB.
    func planar() throws(ImagingError) -> Frame {
        let unusual = AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_FLOAT | AV_PIX_FMT_FLAG_BAYER
        let isPlain = channels.allSatisfy {
            (8...16).contains($0.depth) && $0.step == ($0.depth + 7) / 8 && $0.shift == 0
        }
        if isPlain, !has(unusual), channels.count != 2 { return self }

        let scale = try FFmpeg.scale
        let copy = try Frame()
        let width = raw.pointee.width
        let height = raw.pointee.height
        let target = has(AV_PIX_FMT_FLAG_ALPHA) && !has(AV_PIX_FMT_FLAG_PAL) ? AV_PIX_FMT_GBRAP : AV_PIX_FMT_GBRP
        copy.raw.pointee.width = width
        copy.raw.pointee.height = height
        copy.raw.pointee.format = target.rawValue
        try FFmpeg.check(av.av_frame_get_buffer(copy.raw, 0))
        guard
            let context = scale.sws_getContext(
                width, height, format, width, height, target, photos_av_bicubic, nil, nil, nil)
        else { throw .undecodable("its pixel format cannot be converted") }
        defer { scale.sws_freeContext(context) }
        let source = UnsafeRawPointer(raw.pointee.extended_data).assumingMemoryBound(to: UnsafePointer<UInt8>?.self)
        try FFmpeg.check(
            scale.sws_scale(context, source, strides, 0, height, copy.raw.pointee.extended_data, copy.strides))
        return copy
    }

    private var format: AVPixelFormat { AVPixelFormat(raw.pointee.format) }
    private var descriptor: AVPixFmtDescriptor { av.av_pix_fmt_desc_get(format)!.pointee }
    private var strides: [Int32] {
        withUnsafeBytes(of: raw.pointee.linesize) { Array($0.assumingMemoryBound(to: Int32.self)) }
    }

    private var channels: ArraySlice<AVComponentDescriptor> {
        let all = descriptor.comp
        return [all.0, all.1, all.2, all.3].prefix(Int(descriptor.nb_components))
    }

    /// Returns whether the pixel format has any of these flags.
    private func has(_ flags: Int32) -> Bool { descriptor.flags & UInt64(flags) != 0 }
}
