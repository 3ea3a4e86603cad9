import Foundation
import PhotosCore

extension VideoExporter {
    /// Decodes every frame and all the sound of a video, and gives the first fault. Nil when there is none.
    package func firstFault(in video: File, ticket: WorkTicket) throws -> String? {
        let arguments = ExportPlan.inputArguments + ["-xerror", "-i", "file:/proc/self/fd/0", "-f", "null", "-"]
        let process = try FFmpegProcess(
            program, arguments, input: video, output: FileSystem().openOrCreate("/dev/null"))
        var report = FFmpegReport()
        var lastProgress = (seconds: 0.0, time: ContinuousClock.now)
        while let lines = process.lines(withinMilliseconds: 50) {
            if ticket.isCancelled { throw ExportError.cancelled }
            for line in lines { report.read(line) }
            if report.seconds != lastProgress.seconds { lastProgress = (report.seconds, .now) }
            if lastProgress.time.duration(to: .now) > .seconds(stallDeadline) { return "it cannot be read to its end" }
        }
        guard let ending = process.wait() else { return nil }
        return report.complaints.first ?? "ffmpeg \(ending)"
    }
}
