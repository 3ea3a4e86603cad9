import Foundation
import PhotosCore

extension ExportPlan {
    /// No playlist or other format that names further files.
    private static let allowedFormats =
        "mov,avi,mpegts,mpeg,mpegvideo,matroska,asf,flv,dv,mxf,mp3,aac,wav,aiff,caf,flac,ogg,amr"

    /// The next input cannot name other files or addresses.
    static let inputRestrictions = ["-protocol_whitelist", "file", "-format_whitelist", allowedFormats]

    /// What every run starts with. Progress goes to standard error, where ``FFmpegReport`` reads it.
    static let generalArguments = ["-nostdin", "-y", "-v", "error", "-nostats", "-progress", "pipe:2"]

    /// What comes before the first input.
    static let inputArguments = generalArguments + inputRestrictions

    /// In bytes. A command line has limited room.
    private static let longestTag = 4096

    /// FFmpeg gets the two files already open, as its standard input and output, and never sees their names.
    /// Unlike `pipe:`, these paths let it seek.
    var arguments: [String] {
        var words = Self.inputArguments
        if let cut {
            words += Self.input(seekingTo: cut.seekTime)
            if settings.encoding == .passthrough { words += cut.copyArguments }
        } else {
            if settings.range.lowerBound > 0 { words += ["-ss", Self.text(settings.range.lowerBound)] }
            words += ["-i", "file:/proc/self/fd/0"]
            if endsEarly, let length { words += ["-t", Self.text(length)] }
        }
        words += mapArguments + encoderArguments + metadataArguments
        // The default of milliseconds is too coarse for an edit list to name a frame.
        if isPartial { words += ["-movie_timescale", "90000"] }
        words += ["-movflags", "+use_metadata_tags" + (settings.startsFast ? "+faststart" : "")]
        return words + ["-f", muxer, "file:/proc/self/fd/1"]
    }

    var mapArguments: [String] { (video + audio).flatMap { ["-map", specifier(of: $0)] } }

    /// Opens the source at a key frame near `time`. All that is read from there comes through, with its own times.
    static func input(seekingTo time: Double) -> [String] {
        let seeking = time > 0 ? ["-noaccurate_seek", "-ss", text(time), "-itsoffset", text(time)] : []
        return seeking + ["-i", "file:/proc/self/fd/0"]
    }

    /// Writes a number with six decimal places.
    static func text(_ number: Double) -> String { String(format: "%.6f", number) }

    private var muxer: String {
        switch settings.container {
        case .mov: "mov"
        case .mp4, .m4v: "mp4"
        case .m4a: "ipod"
        }
    }

    private var encoderArguments: [String] {
        let soundFilters = (cut?.soundFilters ?? []) + ["aformat=channel_layouts=mono|stereo"]
        let sound = ["-c:a", "aac", "-af", soundFilters.joined(separator: ",")]
        switch settings.encoding {
        case .soundOnly: return sound + ["-b:a", "256k"]
        // Without `experimental`, Dolby Vision's record is dropped, and older versions refuse FLAC.
        case .passthrough: return ["-c", "copy", "-strict", "experimental"] + brand
        case .video(let codec, let box, let rateFactor):
            let encoder =
                codec == .h264 ? ["libx264"] : ["libx265", "-tag:v", "hvc1", "-x265-params", "log-level=error"]
            // Phones vary their frame rate. A fine time base keeps each frame, at its own time.
            let timing = ["-fps_mode", "vfr", "-enc_time_base:v", "1:90000"]
            // A timecode cannot count such fine steps, and FFmpeg 4.4 would give the movie a wrong length for it.
            var words = ["-write_tmcd", "0", "-c:v"] + encoder + ["-preset", "veryfast", "-crf", String(rateFactor)]
            words += pictureArguments(box: box, timingFilters: cut?.videoFilters ?? []) + timing
            return words + (audio.isEmpty ? [] : sound) + brand
        }
    }

    /// Makes frames that any player can show. `timingFilters` choose the frames, before the costly work on each.
    func pictureArguments(box: PixelSize?, timingFilters: [String]) -> [String] {
        let track = video[0]
        let chain = track.firstFilters + timingFilters + filters(for: track, box: box)
        let colors = ["-color_primaries", "bt709", "-color_trc", "bt709", "-colorspace", "bt709"]
        let matrix = track.impliesBT709 || settings.retouching?.changesColors == true ? ["-colorspace", "bt709"] : []
        return ["-vf", chain.joined(separator: ",")] + (track.isHDR ? colors : matrix)
    }

    /// Returns the files that the filters of ``pictureArguments(box:timingFilters:)`` read, as further inputs.
    func colorTables() throws -> [File] {
        guard settings.encoding != .passthrough, let track = video.first else { return [] }
        let tables = try [track.hdrCurve.map(ColorTable.toneMapping), settings.retouching?.colorTable()]
        return tables.compactMap { $0?.file }
    }

    private var brand: [String] { settings.container == .m4v ? ["-brand", "M4V "] : [] }

    /// The source's tags are kept, except those that the stamp replaces and those about the old container.
    private var metadataArguments: [String] {
        let replaced = ["location", "creation", "date", "brand", "minor_version"]
        let kept = probe.tags.filter { name, value in
            !name.contains("=") && !replaced.contains(where: name.lowercased().contains)
                && name.utf8.count + value.utf8.count <= Self.longestTag
        }
        let tags = kept.sorted { $0.key < $1.key }.map { (name: $0.key, value: $0.value) } + settings.stamp.tags
        return ["-map_metadata:g", "-1"] + tags.flatMap { ["-metadata", "\($0.name)=\($0.value)"] }
    }

    /// FFmpeg's stream specifier for a track. It uses the track's place among those of its kind, which is the same
    /// whoever read the file. `V` leaves out cover art.
    func specifier(of track: MediaProbe.Track, inInput input: Int = 0) -> String {
        let place = probe.tracks.count { $0.kind == track.kind && $0.index < track.index }
        return "\(input):\(track.kind == .video ? "V" : "a"):\(place)"
    }

    /// Returns the video filters that crop, scale and turn a track. FFmpeg turns frames upright before these, and
    /// leaves the rotation out of the new file.
    private func filters(for track: MediaProbe.Track, box: PixelSize?) -> [String] {
        var filters: [String] = []
        if let aperture { filters.append(track.orientation.upright(aperture).apertureFilter) }
        if let crop = settings.crop {
            let width = Self.text(crop.width)
            let height = Self.text(crop.height)
            filters.append(
                "crop='clip(round(iw*\(width)),2,iw)':'clip(round(ih*\(height)),2,ih)'"
                    + ":round(iw*\(Self.text(crop.minX))):round(ih*\(Self.text(crop.minY)))")
        }
        let size = encodedSize(within: box)
        let scale = "scale=\(size.width):\(size.height)"
        filters += track.isHDR ? [scale] + ColorTable.toneMappingFilters(input: 0) : [scale + ":out_range=tv"]
        filters += ["format=yuv420p"] + Self.turningFilters[settings.turns]
        let turnedSize = settings.turns.isMultiple(of: 2) ? size : size.transposed
        filters += settings.retouching?.filters(for: turnedSize, tableInput: track.isHDR ? 1 : 0) ?? []
        return filters + ["setsar=1"]
    }

    /// The filters for each number of clockwise quarter turns.
    static let turningFilters = [[], ["transpose=clock"], ["hflip", "vflip"], ["transpose=cclock"]]

    /// The size of the upright frames after the crop and the scaling, and before any turn.
    func encodedSize(within box: PixelSize?) -> PixelSize {
        var size = video[0].orientation.upright(aperture ?? video[0].size)
        if let crop = settings.crop {
            size = PixelSize(
                width: Int((Double(size.width) * crop.width).rounded()),
                height: Int((Double(size.height) * crop.height).rounded()))
        }
        if let box { size = size.fitting(size.height > size.width ? box.transposed : box) }
        // Players need 4:2:0, which needs even sides.
        return PixelSize(width: max(2, size.width & ~1), height: max(2, size.height & ~1))
    }
}

extension MediaProbe.Track {
    /// The filters that make a video's frames whole, and tell the later ones what their colours mean.
    var firstFilters: [String] {
        // FFmpeg would take such frames for BT.601, and so would a player once they had been scaled down.
        let tagging = impliesBT709 ? ["setparams=colorspace=bt709"] : []
        return tagging + (isInterlaced ? ["bwdif=mode=send_frame"] : [])
    }
}

extension PixelSize {
    /// The filter that keeps this much of each frame's middle. FFmpeg 7.1 and later have cropped already.
    var apertureFilter: String { "crop='min(iw,\(width))':'min(ih,\(height))'" }
}
