import Foundation
import PhotosCore

/// FFmpeg renamed an option in version 5.1, and version 9 no longer knows the old name. Our arguments are written for
/// the newer versions, and this rewrites them for a program that turns out to be older.
enum FFmpegDialect {
    /// A program that says nothing for this long is taken to be a newer one, and is asked again the next time.
    private static let patience = Duration.seconds(10)
    private static let olderPrograms = Locked<[String: Bool]>([:])

    /// Returns the arguments as `program` spells them. It is asked once, and only when the answer matters.
    static func arguments(_ arguments: [String], for program: String) throws(ExportError) -> [String] {
        guard arguments.contains(where: ["-fps_mode", "-movie_timescale"].contains), try isOlder(program) else {
            return arguments
        }
        var older = arguments.map { $0 == "-fps_mode" ? "-vsync" : $0 }
        // Its edit lists count in milliseconds, and nothing changes that.
        if let index = older.firstIndex(of: "-movie_timescale") { older.removeSubrange(index...index + 1) }
        return older
    }

    private static func isOlder(_ program: String) throws(ExportError) -> Bool {
        if let known = olderPrograms.current[program] { return known }
        let unused = try FFmpegProcess.makeChannel(to: program)
        let question = ["-nostdin", "-v", "error", "-fps_mode", "vfr"]
        let process = try FFmpegProcess(program, exactly: question, input: unused.theirs, output: unused.theirs)
        defer { withExtendedLifetime(unused) {} }
        let deadline = ContinuousClock.now + patience
        var isOlder = false
        while let lines = process.lines(withinMilliseconds: 100) {
            if lines.contains(where: { $0.contains("Unrecognized option") }) { isOlder = true }
            guard .now < deadline else { return isOlder }
        }
        olderPrograms.withLock { $0[program] = isOlder }
        return isOlder
    }
}
