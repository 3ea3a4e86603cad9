import Foundation
import PhotosCore

/// Encodes raw frames or sound into a QuickTime movie of one track. Use it from one thread at a time.
package final class TrackEncoder {
    package struct VideoSettings: Sendable {
        package var codec: ExportSettings.Codec
        /// Frames of another size are scaled to it. Both sides must be even.
        package var size: PixelSize
        /// Bits a second. Without it, the quality is constant and high.
        package var bitRate: Int?
        /// What the bit rate is spread over. The caller gives each frame its true time afterwards.
        package var frameRate = 30
        package var keyFrameInterval = 30

        package init(_ codec: ExportSettings.Codec, size: PixelSize) {
            self.codec = codec
            self.size = size
        }
    }

    package struct SoundSettings: Sendable {
        /// AAC, or else 16-bit integers.
        package var isCompressed: Bool
        // Each of these is the input's, or the encoder's choice, when it is nil.
        package var sampleRate: Int?
        package var channelCount: Int?
        package var bitRate: Int?

        package init(isCompressed: Bool) { self.isCompressed = isCompressed }
    }

    private let pipe: CodecPipe

    /// Each frame becomes one sample, and they keep their order.
    ///
    /// - Parameter isWide: Whether the frames are Display P3, and not sRGB.
    package convenience init(
        _ settings: VideoSettings, from format: RawVideo, isWide: Bool, to file: File, ticket: WorkTicket
    ) throws {
        let input = [
            "-f", "rawvideo", "-pixel_format", format.pixelFormat, "-video_size",
            "\(format.size.width)x\(format.size.height)",
            "-framerate", "\(settings.frameRate)",
        ]
        let scale = "scale=\(settings.size.width):\(settings.size.height):out_color_matrix=bt709:out_range=tv"
        let encoder =
            settings.codec == .h264
            ? ["libx264"] : ["libx265", "-tag:v", "hvc1", "-x265-params", "log-level=error:bframes=0"]
        var output = ["-vf", scale + ":flags=accurate_rnd+bicubic,format=yuv420p,setsar=1", "-c:v"] + encoder
        output += ["-preset", "veryfast", "-bf", "0", "-g", "\(settings.keyFrameInterval)"]
        output += settings.bitRate.map { ["-b:v", "\($0)"] } ?? ["-crf", "18"]
        output += ["-color_primaries", isWide ? "smpte432" : "bt709", "-color_trc", "bt709", "-colorspace", "bt709"]
        try self.init(input: input, output: output, file: file, ticket: ticket)
    }

    package convenience init(_ settings: SoundSettings, from format: RawSound, to file: File, ticket: WorkTicket) throws
    {
        let choices = [("-ar", settings.sampleRate), ("-ac", settings.channelCount), ("-b:a", settings.bitRate)]
        let output = choices.flatMap { name, value in value.map { [name, "\($0)"] } ?? [] }
        let codec = ["-c:a", settings.isCompressed ? "aac" : "pcm_s16le"]
        try self.init(input: format.arguments, output: codec + output, file: file, ticket: ticket)
    }

    private init(input: [String], output: [String], file: File, ticket: WorkTicket) throws {
        let ending = ["-movie_timescale", "90000", "-f", "mov", "file:/proc/self/fd/1"]
        pipe = try CodecPipe(
            ExportPlan.generalArguments + input + ["-i", "pipe:0"] + output + ending, file: file, isDecoding: false,
            ticket: ticket)
    }

    /// Blocks while the encoder is behind.
    package func write(_ bytes: UnsafeRawBufferPointer) throws { try pipe.write(bytes) }

    /// Waits until the file is whole.
    package func finish() throws { try pipe.finish() }
}
