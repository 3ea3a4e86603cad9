import Foundation
import PhotosCore

/// A running `ffmpeg` whose output this process reads as it comes. While nobody reads, it soon waits and uses no CPU.
final class PipedFFmpeg {
    private static let pollMilliseconds: Int32 = 20
    private static let mostBytesAtOnce = 1 << 18

    private let process: FFmpegProcess
    private let output: File
    private let stallDeadline: Double
    private var report = FFmpegReport()

    /// - Parameter arguments: All but the name of the output.
    init(_ arguments: [String], input: File, furtherInputs: [File] = [], exporter: VideoExporter) throws(ExportError) {
        let channel = try FFmpegProcess.makeChannel(to: exporter.program)
        output = channel.ours
        stallDeadline = exporter.stallDeadline
        process = try FFmpegProcess(
            exporter.program, arguments + ["pipe:1"], input: input, furtherInputs: furtherInputs, output: channel.theirs
        )
    }

    /// Waits for the next bytes. Returns nil once FFmpeg has ended well, and throws if it has failed.
    func read(while shouldContinue: () -> Bool) throws(ExportError) -> [UInt8]? {
        let startedAt = ContinuousClock.now
        var watched = pollfd(fd: output.descriptor, events: Int16(POLLIN), revents: 0)
        repeat {
            guard shouldContinue() else { throw .cancelled }
            guard startedAt.duration(to: .now) < .seconds(stallDeadline) else {
                throw ExportError(.failed, "ffmpeg made no progress for \(stallDeadline) seconds")
            }
            // FFmpeg would stop once its complaints had filled their channel.
            for line in process.lines(withinMilliseconds: 0) ?? [] { report.read(line) }
        } while poll(&watched, 1, Self.pollMilliseconds) <= 0

        let bytes = [UInt8](unsafeUninitializedCapacity: Self.mostBytesAtOnce) { buffer, count in
            count = max(0, Glibc.read(output.descriptor, buffer.baseAddress, Self.mostBytesAtOnce))
        }
        guard bytes.isEmpty else { return bytes }
        while let lines = process.lines(withinMilliseconds: Self.pollMilliseconds) {
            guard shouldContinue() else { throw .cancelled }
            for line in lines { report.read(line) }
        }
        try report.check(ending: process.wait(), expecting: nil)
        return nil
    }

    /// What FFmpeg has complained of so far.
    var complaints: String { report.summary }
}
