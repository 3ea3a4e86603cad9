internal import CPhotosCodecs
import PhotosPixels

extension Demuxer {
    /// Time stamps are rounded, so a frame that starts this many seconds late still counts as on show.
    private static let slack = 0.0005

    /// Decodes the frame on show at `time`: the first one before the start, and the last one after the end.
    func frame(of stream: Stream, at time: Double, threads: Int) throws -> Frame {
        let decoder = try Decoder(Decoder.Settings(codec: stream.parameters.codec_id, threads: threads), stream: stream)
        for other in streams where other.raw != stream.raw { other.raw.pointee.discard = AVDISCARD_ALL }
        var best: Frame?
        if time <= 0 { best = try read(stream, with: decoder, until: -.infinity) }
        // A container with no index can land past the key frame that is needed, so each try starts earlier.
        let reachable = min(time, stream.duration ?? duration ?? time)
        for lead in time > 0 ? [0, 2, 20, reachable + 1] : [] {
            _ = library.av_seek_frame(
                context, stream.raw.pointee.index, stream.timestamp(at: reachable - lead), AVSEEK_FLAG_BACKWARD)
            decoder.reset()
            best = try read(stream, with: decoder, until: time) ?? best
            if let best, stream.seconds(of: best) ?? 0 <= time + Self.slack { break }
        }
        guard let best else { throw ImagingError.undecodable("none of its frames can be decoded") }
        return best
    }

    /// Decodes from the demuxer's position, and returns the last frame that starts by `time`, or else the first.
    /// Damaged packets are skipped.
    private func read(_ stream: Stream, with decoder: Decoder, until time: Double) throws -> Frame? {
        var best = Frame?.none
        var isAtEnd = false
        while !isAtEnd {
            try Server.checkCancellation()
            let packet = try Packet()
            isAtEnd = library.av_read_frame(context, packet.raw) < 0
            guard isAtEnd || packet.raw.pointee.stream_index == stream.raw.pointee.index else { continue }
            _ = decoder.send(isAtEnd ? nil : packet)
            while let frame = try decoder.receive() {
                guard let start = stream.seconds(of: frame), start <= time + Self.slack else { return best ?? frame }
                best = frame
            }
        }
        return best
    }
}
