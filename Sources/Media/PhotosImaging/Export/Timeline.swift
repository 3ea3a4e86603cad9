import Foundation
import PhotosCore

/// Stretches of several files, laid end to end: one row of video, and any number of rows of sound.
package struct Timeline {
    /// One stretch of a row.
    package struct Clip {
        /// Nil for a gap, which is black or silent.
        package var file: File?
        /// The track's place among those of its kind in the file.
        package var place = 0
        /// In seconds of the file.
        package var start = 0.0
        package var sourceLength: Double
        /// How long it lasts on the timeline. It plays faster or slower to fit.
        package var length: Double
        /// Nil unless its frames are PQ or HLG.
        package var hdrCurve: Curve?

        package init(length: Double) {
            self.length = length
            sourceLength = length
        }
    }

    /// Each clip keeps a decoder open throughout.
    static let mostClips = 200

    package var video: [Clip] = []
    package var sounds: [[Clip]] = []
    /// Of the frames as they are stored. A clip of another shape gets black bars.
    package var size = PixelSize.zero
    /// Frames a second. A steady rate keeps each clip at its exact length, and so in step with the sound.
    package var frameRate = 30.0
    /// How the joined frames are turned upright.
    package var orientation = Orientation.up

    package init() {}

    var clips: [Clip] { video + sounds.joined() }
    var length: Double { ([video] + sounds).map { $0.map(\.length).reduce(0, +) }.max() ?? 0 }

    /// FFmpeg's arguments, for a QuickTime file of high quality on its standard output. The clips' files are its
    /// further inputs, in the order of `clips`, and after them comes a colour table for each clip that is HDR.
    var arguments: [String] {
        var words = ExportPlan.generalArguments
        var graph: [String] = []
        var inputCount = 0
        var tableInput = clips.count { $0.file != nil }
        // Adds the filters of one row, and returns the label of their output.
        func addRow(_ row: [Clip], isVideo: Bool) -> String {
            var labels = ""
            for clip in row {
                var input = ""
                if clip.file != nil {
                    words += ExportPlan.inputRestrictions
                    words += ["-noautorotate", "-ss", ExportPlan.text(clip.start)]
                    words += ["-t", ExportPlan.text(clip.sourceLength)]
                    words += ["-i", "file:/proc/self/fd/\(FFmpegProcess.firstFurtherInput + inputCount)"]
                    input = "[\(inputCount):\(isVideo ? "V" : "a"):\(clip.place)]"
                    inputCount += 1
                }
                let label = "[part\(graph.count)]"
                let filters = isVideo ? videoFilters(for: clip, tableInput: tableInput) : Self.soundFilters(for: clip)
                if clip.hdrCurve != nil { tableInput += 1 }
                graph.append(input + filters.joined(separator: ",") + label)
                labels += label
            }
            let joining = ["concat=n=\(row.count):\(isVideo ? "v=1:a=0" : "v=0:a=1")"] + (isVideo ? uprighting : [])
            let label = "[row\(graph.count)]"
            graph.append(labels + joining.joined(separator: ",") + label)
            return label
        }

        var outputs: [String] = []
        if !video.isEmpty {
            outputs += ["-map", addRow(video, isVideo: true), "-c:v", "libx264", "-preset", "veryfast", "-crf", "16"]
            outputs += ["-r", ExportPlan.text(frameRate)]
        }
        if !sounds.isEmpty {
            let rows = sounds.map { addRow($0, isVideo: false) }
            graph.append("\(rows.joined())amix=inputs=\(rows.count):normalize=0[sound]")
            outputs += ["-map", "[sound]", "-c:a", "aac", "-b:a", "256k"]
        }
        words += ["-filter_complex", graph.joined(separator: ";")] + outputs
        return words + ["-map_metadata", "-1", "-map_chapters", "-1", "-f", "mov", "file:/proc/self/fd/1"]
    }

    private func videoFilters(for clip: Clip, tableInput: Int) -> [String] {
        // Players need 4:2:0, which needs even sides.
        let width = max(2, size.width & ~1)
        let height = max(2, size.height & ~1)
        let finish = ["format=yuv420p", "setsar=1"]
        guard clip.file != nil else {
            return [
                "color=black:s=\(width)x\(height):r=\(ExportPlan.text(frameRate)):d=\(ExportPlan.text(clip.length))"
            ] + finish
        }
        let timing = [
            "settb=1/90000", "setpts=(PTS-STARTPTS)*\(ExportPlan.text(clip.length / clip.sourceLength))",
            "fps=\(ExportPlan.text(frameRate))", "tpad=stop=-1:stop_mode=clone",
            "trim=duration=\(ExportPlan.text(clip.length))",
        ]
        let fitting = "scale=\(width):\(height):force_original_aspect_ratio=decrease:force_divisible_by=2"
        let colors =
            clip.hdrCurve == nil
            ? [fitting + ":out_range=tv"] : [fitting] + ColorTable.toneMappingFilters(input: tableInput)
        return timing + colors + ["format=yuv420p", "pad=\(width):\(height):-1:-1", "sidedata=delete"] + finish
    }

    private static func soundFilters(for clip: Clip) -> [String] {
        let ending = "atrim=duration=\(ExportPlan.text(clip.length))"
        guard clip.file != nil else { return ["anullsrc=r=48000:cl=stereo", ending] }
        var filters = ["aresample=48000", "aformat=channel_layouts=stereo", "asetpts=PTS-STARTPTS"]
        // One filter can halve or double the speed, and no more without harm.
        var speed = clip.sourceLength / clip.length
        while abs(speed - 1) > 1e-6 {
            let step = min(max(speed, 0.5), 2)
            filters.append("atempo=\(ExportPlan.text(step))")
            speed /= step
        }
        return filters + ["apad", ending]
    }

    private var uprighting: [String] {
        switch orientation {
        case .up: []
        case .upMirrored: ["hflip"]
        case .down: ["hflip", "vflip"]
        case .downMirrored: ["vflip"]
        case .leftMirrored: ["transpose=cclock_flip"]
        case .right: ["transpose=clock"]
        case .rightMirrored: ["transpose=clock_flip"]
        case .left: ["transpose=cclock"]
        }
    }
}

extension VideoExporter {
    /// Renders a timeline into a file that has no name, on the disk of `destination`. It can then be exported like any.
    package func render(
        _ timeline: Timeline, beside destination: FilePath, ticket: WorkTicket, progress: (Double) -> Void
    )
        throws -> File
    {
        let files = timeline.clips.compactMap(\.file)
        guard let first = files.first else {
            throw ExportError(.unsupported, "it has no tracks")
        }
        guard timeline.clips.count <= Timeline.mostClips else {
            throw ExportError(.unsupported, "it has more than \(Timeline.mostClips) segments")
        }
        let tables = try timeline.clips.compactMap(\.hdrCurve).map { try ColorTable.toneMapping($0).file }
        let draft = try DraftFile(for: destination)
        let process = try FFmpegProcess(
            program, timeline.arguments, input: first, furtherInputs: files + tables, output: draft.file)
        try follow(process, writing: draft, lasting: timeline.length, ticket: ticket, progress: progress)
        return draft.file
    }
}
