internal import CPhotosCodecs
import PhotosCore
import PhotosPixels

/// One of libavcodec's picture decoders.
final class Decoder {
    struct Settings {
        var codec: AVCodecID
        var threads = 1
        /// Leaves out deblocking. That is safe only for stills, since later frames would build on the difference.
        var skipsFilters = false
    }

    /// The codec's own header, for a still.
    private let configuration: [UInt8]
    private let av: photos_avcodec
    private let context: UnsafeMutablePointer<AVCodecContext>

    init(_ settings: Settings, configuration: [UInt8] = [], stream: Stream? = nil) throws(ImagingError) {
        av = try FFmpeg.codec
        guard let codec = av.avcodec_find_decoder(settings.codec) else {
            throw .undecodable(
                "FFmpeg has no decoder for its codec, \(String(cString: av.avcodec_get_name(settings.codec)!))")
        }
        guard let context = av.avcodec_alloc_context3(codec) else { throw .outOfMemory }
        self.context = context
        self.configuration = configuration
        if let stream {
            try FFmpeg.check(av.avcodec_parameters_to_context(context, stream.raw.pointee.codecpar))
            context.pointee.pkt_timebase = stream.raw.pointee.time_base
        } else if !configuration.isEmpty, !isJPEG {
            guard let copy = av.av_mallocz(configuration.count + Int(AV_INPUT_BUFFER_PADDING_SIZE)) else {
                throw .outOfMemory
            }
            copy.copyMemory(from: configuration, byteCount: configuration.count)
            context.pointee.extradata = copy.assumingMemoryBound(to: UInt8.self)
            context.pointee.extradata_size = Int32(clamping: configuration.count)
        }
        context.pointee.max_pixels = Int64(PixelSize.pixelLimit)
        context.pointee.thread_count = Int32(clamping: min(settings.threads, 16))
        // Frame threads would decode frames that nobody wants.
        context.pointee.thread_type = FF_THREAD_SLICE
        if settings.skipsFilters { context.pointee.skip_loop_filter = AVDISCARD_ALL }
        try FFmpeg.check(av.avcodec_open2(context, codec, nil))
    }

    deinit {
        var context = Optional(context)
        av.avcodec_free_context(&context)
    }

    /// A JPEG's configuration is simply the start of its data.
    private var isJPEG: Bool { context.pointee.codec_id == AV_CODEC_ID_MJPEG }

    /// Gives the decoder a packet, or nil to say that no more will come. Returns FFmpeg's result.
    func send(_ packet: Packet?) -> Int32 {
        withExtendedLifetime(packet) { av.avcodec_send_packet(context, packet?.raw) }
    }

    /// Takes the next decoded frame. Nil when the decoder has no frame to give yet, or no more.
    func receive() throws(ImagingError) -> Frame? {
        let frame = try Frame()
        return av.avcodec_receive_frame(context, frame.raw) == 0 ? frame : nil
    }

    /// Forgets the frames so far, as after a seek.
    func reset() { av.avcodec_flush_buffers(context) }

    /// Decodes one compressed picture, and resets the decoder for the next.
    func decodeStill(_ bytes: [UInt8]) throws(ImagingError) -> Frame {
        try FFmpeg.check(send(try Packet(isJPEG ? configuration + bytes : bytes)))
        defer { reset() }
        if let frame = try receive() { return frame }
        _ = send(nil)
        guard let frame = try receive() else { throw .undecodable("its compressed data holds no picture") }
        return frame
    }
}
