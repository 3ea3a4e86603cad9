import Foundation
import PhotosCore

/// A running worker, ended with the last reference to it.
final class WorkerProcess {
    /// What a worker does for its whole life. The raw value is its argument.
    enum Role: String {
        case decoding = "serve"
        case inference = "infer"
    }

    /// Loading the Swift runtime from a cold disk on a busy machine can be slow.
    private static let startDeadline = 60.0

    let channel: Channel
    private var pid: pid_t?

    /// Starts the first candidate that exists and speaks our protocol.
    static func start(_ candidates: [FilePath], role: Role = .decoding) throws(ImagingError) -> WorkerProcess {
        var reasons: [String] = []
        for path in candidates {
            do {
                let worker = try WorkerProcess(path, role: role)
                guard let fault = worker.greetingFault() else { return worker }
                reasons.append("\(path) \(fault)")
            } catch {
                reasons.append("\(path): \(error.cause)")
            }
        }
        throw WorkerLocation.missing(reasons)
    }

    private init(_ path: FilePath, role: Role) throws(FileError) {
        var ends: [Int32] = [-1, -1]
        guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
            throw FileError(.open, path, code: errno)
        }
        defer { close(ends[1]) }
        channel = Channel(File(adopting: ends[0], path: path))
        pid = try Self.spawn(path, role: role, socket: ends[1])
    }

    deinit { stop() }

    /// Ends the process, and says how it ended.
    @discardableResult
    func stop() -> String {
        guard let pid else { return "had ended" }
        self.pid = nil
        var status: Int32 = 0
        // If the host ignores SIGCHLD there is no child left to wait for, and the process id may already belong to
        // another process.
        if waitpid(pid, &status, WNOHANG) == 0 {
            kill(pid, SIGKILL)
            while waitpid(pid, &status, 0) < 0, errno == EINTR {}
        }
        let signal = status & 0x7F
        return signal == 0 ? "ended with status \((status >> 8) & 0xFF)" : "died of signal \(signal)"
    }

    /// Waits for the worker's first message, and says what is wrong with it. Nil when it speaks our protocol.
    private func greetingFault() -> String? {
        let greeting = try? channel.receive(WorkerMessage.self, by: .now() + Self.startDeadline)
        guard case .hello(let version) = greeting?.message else { return "\(stop()) as it started: run it to see why" }
        return version == workerProtocolVersion ? nil : "speaks version \(version), not \(workerProtocolVersion)"
    }

    /// Starts a worker with the socket as its standard input. What the codecs print is discarded.
    private static func spawn(_ path: FilePath, role: Role, socket: Int32) throws(FileError) -> pid_t {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO)

        // A process group of its own keeps Ctrl-C from looking like a crash. The worker ends when its socket does.
        var attributes = posix_spawnattr_t()
        var none = sigset_t()
        var all = sigset_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        let flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP
        posix_spawnattr_setflags(&attributes, Int16(flags))

        let arguments = [path.withCString { strdup($0) }, strdup(role.rawValue), nil]
        let environment = variables.map { strdup($0) } + [nil]
        defer { for text in arguments + environment { free(text) } }
        var pid = pid_t(0)
        let code = path.withCString { posix_spawn(&pid, $0, &actions, &attributes, arguments, environment) }
        guard code == 0 else { throw FileError(.open, path, code: code) }
        return pid
    }

    /// The worker's environment. Little is passed on, since the host's may hold secrets. With UTC as its zone, the
    /// worker reads clock times unshifted.
    private static var variables: [String] {
        let kept = ProcessInfo.processInfo.environment.filter {
            ["PATH", "LD_LIBRARY_PATH", "TMPDIR"].contains($0.key)
        }
        return kept.map { "\($0)=\($1)" } + ["TZ=UTC0", "SWIFT_BACKTRACE=enable=no"]
    }
}
