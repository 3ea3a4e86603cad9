import Foundation
import PhotosCore

/// Runs another program, such as `ffmpeg` or `exiftool`, to its end.
package enum Tool {
    package struct Outcome: Sendable {
        package let status: Int32
        package let output: Data
        package let errors: String

        package var text: String { String(decoding: output, as: UTF8.self) }
    }

    /// The name that this system's FFmpeg has for the option that says how frames are timed.
    package static let fpsModeOption =
        (try? run("ffmpeg", ["-hide_banner", "-h", "long"]).text.contains("-fps_mode")) == false
        ? "-vsync" : "-fps_mode"

    /// Throws unless the program succeeds.
    @discardableResult
    package static func run(_ program: String, _ arguments: [String]) throws -> Outcome {
        let outcome = try attempt(program, arguments)
        guard outcome.status == 0 else {
            throw PhotoError(.internalError, "\(program) \(arguments) ended with \(outcome.status): \(outcome.errors)")
        }
        return outcome
    }

    /// Output goes through files, so a full pipe can never block the program.
    package static func attempt(_ program: String, _ arguments: [String], environment: [String: String] = [:]) throws
        -> Outcome
    {
        let scratch = try Scratch()
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, 1, scratch.url("out").path, O_WRONLY | O_CREAT, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, scratch.url("err").path, O_WRONLY | O_CREAT, 0o600)

        // Dispatch threads block signals, and a child would inherit that.
        var attributes = posix_spawnattr_t()
        var noSignals = sigset_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        posix_spawnattr_setsigmask(&attributes, &noSignals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))

        let variables = ProcessInfo.processInfo.environment.merging(environment) { $1 }.map { "\($0)=\($1)" }
        let argv = ([program] + arguments).map { strdup($0) } + [nil]
        let envp = variables.map { strdup($0) } + [nil]
        defer { for text in argv + envp { free(text) } }

        var child = pid_t(0)
        var status = Int32(0)
        let code = posix_spawnp(&child, program, &actions, &attributes, argv, envp)
        guard code == 0 else { throw FileError(.open, FilePath(program), code: code) }
        while waitpid(child, &status, 0) < 0, errno == EINTR {}
        let signal = status & 0x7F
        return Outcome(
            status: signal == 0 ? (status >> 8) & 0xFF : 128 + signal, output: try Data(contentsOf: scratch.url("out")),
            errors: String(decoding: try Data(contentsOf: scratch.url("err")), as: UTF8.self))
    }
}
