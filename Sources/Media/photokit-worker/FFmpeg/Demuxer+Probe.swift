internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosFormats
import PhotosPixels
import PhotosWorkerProtocol

extension Demuxer {
    var duration: Double? {
        context.pointee.duration > 0 ? Double(context.pointee.duration) / Double(AV_TIME_BASE) : nil
    }

    /// Describes the file's tracks, size, duration and tags. Throws if it has neither video nor sound.
    func probe() throws -> MediaProbe {
        var probe = MediaProbe()
        probe.tracks = streams.filter { !$0.isCoverArt }.map(track)
        guard probe.hasVideo || probe.hasAudio else { throw ImagingError.undecodable("it has neither video nor sound") }
        if let stream = pictureStream {
            probe.orientation = stream.orientation
            probe.size = stream.orientation.upright(squareSize(stream.size, of: stream))
        }
        probe.duration = duration
        probe.tags = tags()
        if let (date, isLocal) = probe.tags["creation_time"].flatMap(Self.parse) {
            probe.creationTime = date
            probe.creationTimeIsLocal = isLocal
        }
        return probe
    }

    /// Describes one stream as a track of a probe.
    private func track(_ stream: Stream) -> MediaProbe.Track {
        let parameters = stream.parameters
        let kind: MediaProbe.Track.Kind =
            switch parameters.codec_type {
            case AVMEDIA_TYPE_VIDEO: .video
            case AVMEDIA_TYPE_AUDIO: .audio
            case AVMEDIA_TYPE_SUBTITLE: .subtitle
            default: .other
            }
        let codec =
            parameters.codec_id == AV_CODEC_ID_NONE
            ? FourCC(rawValue: parameters.codec_tag.byteSwapped).description
            : String(cString: av.avcodec_get_name(parameters.codec_id)!)
        var track = MediaProbe.Track(kind: kind, index: Int(stream.raw.pointee.index), codec: codec)
        track.isDecodable = isDecodable(stream)
        track.duration = stream.duration ?? duration
        track.bitRate = Int(parameters.bit_rate)
        guard kind == .video else { return track }
        track.size = squareSize(stream.size, of: stream)
        track.orientation = stream.orientation
        track.frameRate = stream.raw.pointee.avg_frame_rate.positive ?? stream.raw.pointee.r_frame_rate.positive
        track.transferCode = Int(parameters.color_trc.rawValue)
        if parameters.color_space != AVCOL_SPC_UNSPECIFIED { track.matrixCode = Int(parameters.color_space.rawValue) }
        track.isInterlaced = ![AV_FIELD_UNKNOWN, AV_FIELD_PROGRESSIVE].contains(parameters.field_order)
        return track
    }

    /// Returns the container's metadata by lower-case key, up to a limit on number and length.
    private func tags() -> [String: String] {
        let mostTags = 256
        let longestValue = 4096
        var tags = [String: String]()
        var last = UnsafeMutablePointer<AVDictionaryEntry>?.none
        while tags.count < mostTags,
            let entry = av.av_dict_get(context.pointee.metadata, "", last, AV_DICT_IGNORE_SUFFIX)
        {
            let key = String(cString: entry.pointee.key)
            let value = String(cString: entry.pointee.value)
            if key.utf8.count + value.utf8.count <= longestValue { tags[key.lowercased()] = value }
            last = entry
        }
        return tags
    }

    /// Parses a creation time. FFmpeg writes `2020-10-23T20:27:29.000000Z`, or the same with no zone for a camera's
    /// clock.
    private static func parse(_ text: String) -> (Date, isLocal: Bool)? {
        let clock = text.prefix(19).replacingOccurrences(of: " ", with: "T")
        guard let date = try? Date(clock + "Z", strategy: .iso8601), date.timeIntervalSince1970 > 0 else { return nil }
        return (date, !text.hasSuffix("Z"))
    }
}
