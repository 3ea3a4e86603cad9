internal import CPhotosCodecs
import Foundation

/// Keeps a codec that a hostile file has taken over away from the network, other files and other programs.
enum Sandbox {
    /// Confines this process for good. It ends if it cannot be confined, so that no file is decoded in the open.
    static func enter() {
        photos_confine_worker()
        if let reason = restrict(loading: []) { fail("cannot enter its sandbox", reason) }
    }

    /// Applies the sandbox, and leaves some libraries readable besides the system's. Returns nil, or why it could not.
    static func restrict(loading libraries: [String]) -> UnsafePointer<CChar>? {
        let paths = libraries.map { path in path.withCString { strdup($0) } }
        defer { for path in paths { free(path) } }
        return photos_sandbox_worker(paths, paths.count)
    }

    /// Becomes another program, such as `ffmpeg`, inside the sandbox. The first word is the program's path.
    ///
    /// - Parameter furtherInputs: How many descriptors after the three standard ones are files that it may read.
    static func run(_ command: [String], furtherInputs: UInt32) -> Never {
        let words = command.map { word in word.withCString { strdup($0) } } + [nil]
        fail("cannot run \(command[0]) in its sandbox", photos_run_sandboxed(command[0], words, furtherInputs))
    }

    /// Enters the sandbox, and prints what it can still do, so that an owner can see what their kernel enforces.
    ///
    /// - Parameter file: A file of the person's that they can read and write. It is not changed.
    static func check(file: String) {
        guard access(file, R_OK | W_OK) == 0 else { fail("cannot use \(file)", strerror(errno)) }
        print("Landlock: \(photos_has_landlock() ? "yes" : "no")")
        enter()
        var child = pid_t()
        let worker = CommandLine.arguments[0]
        let results = [
            ("read a file", open(file, O_RDONLY) >= 0),
            ("write a file", open(file, O_WRONLY) >= 0),
            ("make a network socket", socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0) >= 0),
            ("make a local socket", socket(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0) >= 0),
            ("start a program", posix_spawn(&child, worker, nil, nil, [strdup(worker), nil], [nil]) == 0),
        ]
        for (action, isAllowed) in results { print("\(action): \(isAllowed ? "allowed" : "refused")") }
    }

    private static func fail(_ action: String, _ reason: UnsafePointer<CChar>) -> Never {
        try? FileHandle.standardError.write(
            contentsOf: Data("photokit-worker \(action): \(String(cString: reason))\n".utf8))
        exit(1)
    }
}
