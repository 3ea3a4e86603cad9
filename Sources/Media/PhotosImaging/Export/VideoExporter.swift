import Foundation
import PhotosCore
import PhotosFormats

/// Writes a video or a sound to a new file, which appears only when it is whole. Its calls block.
package struct VideoExporter: Sendable {
    static let variable = "PHOTOKIT_FFMPEG"

    package var program = ProcessInfo.processInfo.environment[variable].flatMap { $0.isEmpty ? nil : $0 } ?? "ffmpeg"
    /// An export that gets no further for this many seconds is given up.
    package var stallDeadline = 120.0

    package init() {}

    /// Runs FFmpeg to write the export. `progress` gets the fraction that is done.
    package func export(
        _ source: File, as plan: ExportPlan, to destination: FilePath, ticket: WorkTicket, progress: (Double) -> Void
    ) throws {
        let draft = try DraftFile(for: destination)
        let isIndexed = FileFormat.detect(try ByteSource(source))?.isQuickTime == true
        let isCopy = plan.settings.encoding == .passthrough
        var plan = plan
        if plan.isPartial, !plan.video.isEmpty {
            plan.cut = try cut(source, as: plan, isIndexed: isIndexed, ticket: ticket)
        }
        let process = try FFmpegProcess(
            program, plan.arguments, input: source, furtherInputs: plan.colorTables(), output: draft.file)
        let origin = isCopy ? plan.cut?.start ?? 0 : 0
        try follow(process, writing: draft, lasting: plan.length, from: origin, ticket: ticket, progress: progress)
        if let length = plan.cut?.length ?? plan.length {
            // A copy also brings along the frames that the source's own edit list hides at its end.
            if plan.endsEarly || isCopy && isIndexed {
                try end(draft, holdingLastFrame: plan.cut?.endsInVideo == true) { _ in length }
            } else if plan.cut != nil, !isCopy {
                // FFmpeg 7 gives the last frame of a cut no length, and then hides it.
                try end(draft, holdingLastFrame: true) { max($0.duration ?? 0, length) }
            }
        }
        try draft.publish()
    }

    /// Changes a movie's edit lists so that it ends at a time in seconds.
    private func end(_ draft: DraftFile, holdingLastFrame: Bool, at time: (QuickTimeFile) -> Double) throws {
        let movie = try QuickTimeFile(ByteSource(draft.file))
        for patch in try movie.patches(toEndAt: time(movie), holdingLastFrame: holdingLastFrame) {
            try draft.file.write(patch.bytes, at: patch.offset)
        }
    }

    /// Waits until FFmpeg has written `length` seconds into the draft, or has failed. `origin` is the time that FFmpeg
    /// reports for the draft's start.
    func follow(
        _ process: FFmpegProcess, writing draft: DraftFile, lasting length: Double?, from origin: Double = 0,
        ticket: WorkTicket, progress: (Double) -> Void
    ) throws {
        var report = FFmpegReport(origin: origin)
        var mark = (seconds: 0.0, written: Date?.none)
        var markedAt = ContinuousClock.now
        while let lines = process.lines(withinMilliseconds: 50) {
            if ticket.isCancelled { throw ExportError.cancelled }
            for line in lines { report.read(line) }
            // While FFmpeg moves the index to the front, only the file's modification time shows that it is making
            // progress.
            let state = (report.seconds, Optional(try draft.file.status().modified))
            if state != mark {
                mark = state
                markedAt = .now
                draft.file.startWriteback()
                if let length { progress(min(1, report.seconds / length)) }
            } else if markedAt.duration(to: .now) > .seconds(stallDeadline) {
                throw ExportError(.failed, "ffmpeg made no progress for \(stallDeadline) seconds")
            }
        }
        try report.check(ending: process.wait(), expecting: length)
        if ticket.isCancelled { throw ExportError.cancelled }
    }

    /// Copies the bytes, for an export that would change nothing.
    package func copy(_ source: File, to destination: FilePath, ticket: WorkTicket, progress: (Double) -> Void) throws {
        let draft = try DraftFile(for: destination)
        let size = try source.status().size
        var copied = draft.file.reflink(from: source) ? size : 0
        while copied < size {
            if ticket.isCancelled { throw ExportError.cancelled }
            let chunk = try source.read(count: 1 << 20, at: copied)
            guard !chunk.isEmpty else { throw ExportError(.damagedSource, "it shrank while it was being copied") }
            try draft.file.write(chunk, at: copied)
            draft.file.startWriteback()
            copied += chunk.count
            progress(Double(copied) / Double(size))
        }
        try draft.publish()
    }
}

/// What `ffmpeg` has said so far.
struct FFmpegReport {
    private let origin: Double
    private(set) var seconds = 0.0
    private var isFinished = false
    private(set) var complaints: [String] = []

    /// - Parameter origin: The time from which ``seconds`` counts.
    init(origin: Double = 0) { self.origin = origin }

    /// The first complaint and the last ones.
    var summary: String { (complaints.prefix(1) + complaints.dropFirst().suffix(2)).joined(separator: "; ") }

    /// Takes in one line from FFmpeg, as either a progress field or a complaint.
    mutating func read(_ line: String) {
        guard let field = line.wholeMatch(of: /([a-z0-9_]+)=(.*)/) else {
            // A damaged file brings a complaint for each frame. The first and the last say the most.
            if complaints.count == 16 { complaints.remove(at: 1) }
            return complaints.append(line.replacing(#/\s@ 0x[0-9a-f]+|\s?(of )?file:/proc/self/fd/\d+/#, with: ""))
        }
        if field.1 == "out_time_us", let microseconds = Double(field.2) {
            seconds = max(seconds, microseconds / 1e6 - origin)
        }
        if field.1 == "progress" { isFinished = field.2 == "end" }
    }

    /// Throws unless the export succeeded. FFmpeg's exit status alone does not tell: it can be 0 after a failed write,
    /// or after half of a damaged file.
    func check(ending: String?, expecting length: Double?) throws(ExportError) {
        for cause in [ENOSPC, EDQUOT].map({ String(cString: strerror($0)) })
        where complaints.contains(where: { $0.contains(cause) }) {
            throw ExportError(.diskFull, cause)
        }
        let said = summary
        let lostWrite = complaints.contains { $0.contains("Error writing trailer") || $0.contains("Error closing") }
        if ending != nil || lostWrite || !isFinished {
            throw ExportError(
                .failed, "ffmpeg \(ending ?? "did not finish the file")\(said.isEmpty ? "" : ": ")\(said)")
        }
        // The time that it reports is the start of the last frame.
        if let length, !complaints.isEmpty, seconds < length * 0.95 - 0.5 {
            let amount = String(format: "%.1f of %.1f seconds", seconds, length)
            throw ExportError(.damagedSource, "it is damaged, and only \(amount) could be read: \(said)")
        }
    }
}
