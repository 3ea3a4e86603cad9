import Foundation
import PhotosCore

/// A running `ffmpeg`, ended with the last reference to it.
final class FFmpegProcess {
    private var pid: pid_t?
    /// Its standard error, which carries both its progress and its complaints.
    private let messages: File
    private var unfinishedLine: [UInt8] = []

    /// The descriptor at which the process has the first of its further inputs. The others follow it.
    static let firstFurtherInput = 3

    /// `program` is looked up in `PATH` unless it has a slash. No shell is involved.
    convenience init(_ program: String, _ arguments: [String], input: File, furtherInputs: [File] = [], output: File)
        throws(ExportError)
    {
        let spelled = try FFmpegDialect.arguments(arguments, for: program)
        try self.init(program, exactly: spelled, input: input, furtherInputs: furtherInputs, output: output)
    }

    /// The same, with arguments that the program gets as they are.
    init(_ program: String, exactly arguments: [String], input: File, furtherInputs: [File] = [], output: File)
        throws(ExportError)
    {
        let channel = try Self.makeChannel(to: program)
        defer { withExtendedLifetime(channel) {} }
        messages = channel.ours
        let streams = ([input, output, channel.theirs] + furtherInputs).map(\.descriptor)
        // The child gives the streams the lowest numbers, one by one. Copies above those cannot be overwritten first.
        let copies = streams.map { fcntl($0, F_DUPFD_CLOEXEC, Int32(streams.count)) }
        defer { for copy in copies where copy >= 0 { close(copy) } }
        guard !copies.contains(-1) else { throw ExportError(FileError(.open, FilePath(program), code: errno)) }
        pid = try Self.spawn(
            Self.command(for: program, furtherInputs: furtherInputs.count) + arguments, streams: copies)
    }

    /// Makes the two ends of a connection on which a program can write to this process.
    static func makeChannel(to program: String) throws(ExportError) -> (ours: File, theirs: File) {
        var ends: [Int32] = [-1, -1]
        let name = FilePath(program)
        guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
            throw ExportError(FileError(.open, name, code: errno))
        }
        return (File(adopting: ends[0], path: name), File(adopting: ends[1], path: name))
    }

    /// The words that start a program. The system's FFmpeg reads files from strangers, so the worker starts it in its
    /// sandbox. A program that the person chose may be a script that needs more than the sandbox allows.
    private static func command(for program: String, furtherInputs: Int) throws(ExportError) -> [String] {
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin").split(separator: ":")
        let paths: [String] = folders.map { "\($0)/ffmpeg" }
        guard program == "ffmpeg", let path = paths.first(where: { access($0, X_OK) == 0 }) else { return [program] }
        let workers: [String] = WorkerLocation.candidates().map(\.description)
        guard let worker = workers.first(where: { access($0, X_OK) == 0 }) else {
            throw ExportError(.failed, "\(WorkerLocation.missing(workers.map { "\($0) is missing" }))")
        }
        return [worker, "run-sandboxed", "\(furtherInputs)", path]
    }

    deinit {
        // If the host ignores SIGCHLD there is no child left to wait for, and the process id may already belong to
        // another process.
        guard let pid, waitpid(pid, nil, WNOHANG) == 0 else { return }
        kill(pid, SIGKILL)
        _ = wait()
    }

    /// Reads the whole lines that arrive within the time. Nil once the process has closed its end.
    func lines(withinMilliseconds timeout: Int32) -> [String]? {
        var watched = pollfd(fd: messages.descriptor, events: Int16(POLLIN), revents: 0)
        guard poll(&watched, 1, timeout) > 0 else { return [] }
        var buffer = [UInt8](repeating: 0, count: 16_384)
        let count = read(messages.descriptor, &buffer, buffer.count)
        guard count > 0 else { return count < 0 && errno == EINTR ? [] : nil }
        var parts = (unfinishedLine + buffer[..<count]).split(separator: 0x0A, omittingEmptySubsequences: false)
        unfinishedLine = Array(parts.removeLast().prefix(buffer.count))
        return parts.map { String(decoding: $0, as: UTF8.self) }
    }

    /// Waits for the process to end. Returns nil after a success, and else how it ended.
    func wait() -> String? {
        guard let pid else { return nil }
        self.pid = nil
        var status: Int32 = 0
        while waitpid(pid, &status, 0) < 0, errno == EINTR {}
        let signal = status & 0x7F
        return status == 0 ? nil : signal == 0 ? "ended with status \(status >> 8 & 0xFF)" : "died of signal \(signal)"
    }

    /// Starts the process. It stays in the host's process group, so that Ctrl-C ends it too.
    private static func spawn(_ command: [String], streams: [Int32]) throws(ExportError) -> pid_t {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        for (number, stream) in streams.enumerated() {
            posix_spawn_file_actions_adddup2(&actions, stream, Int32(number))
        }
        // Dispatch threads block signals, and a child would inherit that.
        var noSignals = sigset_t()
        posix_spawnattr_setsigmask(&attributes, &noSignals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))

        // Only these variables are passed on, since the host's environment may hold secrets.
        let kept = ProcessInfo.processInfo.environment.filter { ["PATH", "LD_LIBRARY_PATH"].contains($0.key) }
        let variables = kept.map { strdup("\($0)=\($1)") } + [strdup("TZ=UTC0"), nil]
        let words = command.map { $0.withCString { strdup($0) } } + [nil]
        var pid = pid_t(0)
        let code = posix_spawnp(&pid, command[0], &actions, &attributes, words, variables)
        for text in words + variables { free(text) }
        posix_spawnattr_destroy(&attributes)
        posix_spawn_file_actions_destroy(&actions)
        guard code != 0 else { return pid }
        throw ExportError(
            .failed,
            """
            the program \(command[0]) cannot be run (\(String(cString: strerror(code)))). Install FFmpeg 4.4 or later \
            (apt install ffmpeg), or set \(VideoExporter.variable) to its path
            """)
    }
}
