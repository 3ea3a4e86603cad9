internal import CPhotosCodecs
import PhotosCore
import PhotosFormats
import PhotosPixels
import PhotosWorkerProtocol

/// One frame of a video, or a still that FFmpeg reads, such as a BMP.
struct VideoPicture: Picture {
    let size: PixelSize
    let orientation: Orientation
    /// When the frame starts, in seconds. Nil for a still.
    let time: Double?
    private let frame: Frame
    /// The part of the frame that is meant to be seen.
    private let aperture: PixelRect

    init(_ input: Input, at time: Double?) throws {
        // QuickTime's index says all that decoding needs, and studying the streams would decode frames twice.
        let demuxer = try Demuxer(input, studyingStreams: input.format?.isQuickTime != true)
        guard let stream = demuxer.pictureStream else { throw ImagingError.undecodable("it has no picture") }
        let found =
            try time.map { try demuxer.frame(of: stream, at: $0, threads: input.threads) }
            ?? demuxer.poster(of: stream, threads: input.threads)
        frame = try found.planar()
        let crop =
            input.format?.isQuickTime == true
            ? QuickTimeFile.cleanAperture(
                in: input.source, trackIndex: Int(stream.raw.pointee.index), frameSize: frame.size) : nil
        aperture =
            crop.map { PixelRect(x: $0.x, y: $0.y, width: $0.size.width, height: $0.size.height) }
            ?? PixelRect(frame.size)
        size = demuxer.squareSize(aperture.size, of: stream, frame: found)
        orientation = stream.orientation
        self.time = input.format?.mediaType == .image ? nil : stream.seconds(of: found) ?? 0
    }

    func decode(_ view: View) throws -> Raster {
        let whole = frame.size
        frame.keepOneField()
        let canvas = try Canvas(area: PixelRect(frame.size), boxSide: 1, like: frame)
        try canvas.draw(frame, in: PixelRect(frame.size))
        var codes = canvas.codes
        // Players take an untagged video for BT.709 once it is larger than standard definition.
        if codes.matrix == ColorCodes.unspecified, whole.isHighDefinition { codes.matrix = ColorCodes.bt709 }
        return canvas.raster(codes: codes, profile: nil).stretched(by: SIMD2(whole) / SIMD2(frame.size))
            .moved(by: -SIMD2(aperture.x, aperture.y)).stretched(by: SIMD2(size) / SIMD2(aperture.size))
    }
}
