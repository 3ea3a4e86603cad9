internal import CPhotosCodecs
import PhotosCore

/// A track, valid while its ``Demuxer`` lives.
struct Stream {
    let raw: UnsafeMutablePointer<AVStream>

    var parameters: AVCodecParameters { raw.pointee.codecpar.pointee }
    var size: PixelSize { PixelSize(width: Int(parameters.width), height: Int(parameters.height)) }
    var isCoverArt: Bool { has(AV_DISPOSITION_ATTACHED_PIC) }
    var isVideo: Bool { parameters.codec_type == AVMEDIA_TYPE_VIDEO && !isCoverArt }

    private var tick: Double { raw.pointee.time_base.positive ?? 1 }
    private var start: Double { raw.pointee.start_time == photos_av_no_time ? 0 : Double(raw.pointee.start_time) }

    var duration: Double? { raw.pointee.duration > 0 ? Double(raw.pointee.duration) * tick : nil }

    /// Returns whether the stream has this disposition flag.
    func has(_ disposition: Int32) -> Bool { raw.pointee.disposition & disposition != 0 }

    /// When a frame starts, counted from the start of the track.
    func seconds(of frame: Frame) -> Double? {
        let stamp = frame.raw.pointee.best_effort_timestamp
        return stamp == photos_av_no_time ? nil : (Double(stamp) - start) * tick
    }

    /// Converts seconds from the start of the track into the stream's own time stamp.
    func timestamp(at seconds: Double) -> Int64 { Int64(max(min(seconds / tick + start, 1e18), -1e18)) }

    /// From the signs of the display matrix, taking the nearest quarter turn.
    var orientation: Orientation {
        guard let matrix = photos_av_display_matrix(raw) else { return .up }
        let a = matrix[0]
        let b = matrix[1]
        let c = matrix[3]
        let d = matrix[4]
        if b.magnitude > a.magnitude {
            return b > 0 ? (c < 0 ? .right : .leftMirrored) : (c > 0 ? .left : .rightMirrored)
        }
        return a >= 0 ? (d >= 0 ? .up : .downMirrored) : (d >= 0 ? .upMirrored : .down)
    }
}

extension AVRational {
    /// Nil for FFmpeg's ways of saying "unknown".
    var positive: Double? { num > 0 && den > 0 ? Double(num) / Double(den) : nil }
}
