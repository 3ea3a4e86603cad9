import Foundation

/// Runs the toolchain's `swift` command.
enum SwiftPM {
    /// Returns what a `swift package` command prints as JSON. If it fails, its own message is thrown.
    static func query(_ arguments: [String], of package: URL, scratch: URL) throws -> JSON {
        try scratch.makeFolder()
        let log = scratch / "messages.log"
        try Data().write(to: log)
        let output = Pipe()
        let process = process(["package", "--package-path", package.path, "--scratch-path", scratch.path] + arguments)
        process.standardOutput = output
        process.standardError = try FileHandle(forWritingTo: log)
        try process.run()
        let printed = output.fileHandleForReading.readDataToEndOfFile()
        process.waitUntilExit()
        guard process.terminationStatus == 0 else {
            throw Failure(lines: [String(decoding: try Data(contentsOf: log), as: UTF8.self)])
        }
        return try JSONDecoder().decode(JSON.self, from: printed)
    }

    /// Returns the folder in which a package's programs are built, which depends on the build system.
    static func programsFolder(of package: URL) throws -> URL {
        let output = Pipe()
        let process = process(["build", "--package-path", package.path, "--show-bin-path"])
        process.standardOutput = output
        try process.run()
        let printed = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        process.waitUntilExit()
        guard process.terminationStatus == 0 else { throw Failure("cannot find the programs of \(package.path)") }
        return URL(fileURLWithPath: printed.trimmingCharacters(in: .newlines))
    }

    /// Runs `swift build` with all its output on standard error, and exits if it fails.
    ///
    /// The compiler's warning about the `#sourceLocation` in a `main.swift` is left out. No flag turns it off.
    ///
    /// - Parameter isQuiet: Whether to print nothing unless the build fails or the compiler warns. SwiftPM's own
    ///   `--quiet` would also hide the errors, under Swift Build.
    static func build(_ arguments: [String], isQuiet: Bool = false) throws {
        let output = Pipe()
        let process = process(["build"] + arguments)
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = output
        process.standardError = output
        try process.run()
        var unfinished = Data()
        var isSkipping = false
        var heldBack: [String] = []
        while case let chunk = output.fileHandleForReading.availableData, !chunk.isEmpty {
            var lines = (unfinished + chunk).split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            unfinished = Data(lines.removeLast())
            for line in lines.map({ String(decoding: $0, as: UTF8.self) }) {
                let isExcerpt = line.hasPrefix("#sourceLocation") || line.hasPrefix(" ")
                isSkipping = line.contains("'#sourceLocation'") || isSkipping && isExcerpt
                guard !isSkipping else { continue }
                if isQuiet { heldBack.append(line) } else { say(line) }
            }
        }
        process.waitUntilExit()
        if process.terminationStatus != 0 || heldBack.contains(where: { $0.contains(#/:\d+: warning:/#) }) {
            for line in heldBack where !line.hasPrefix("[") { say(line) }
        }
        if process.terminationStatus != 0 { exit(1) }
    }

    private static func process(_ arguments: [String]) -> Process {
        let process = Process()
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = ["swift"] + arguments
        return process
    }
}

/// Replaces this process with another, which so gets the terminal and the signals, and gives the exit status.
func execute(_ program: String, arguments: [String]) throws -> Never {
    execvp(program, arguments.map { $0.withCString { strdup($0) } } + [nil])
    throw Failure("cannot run \(program): \(String(cString: strerror(errno)))")
}

/// Waits until no other run uses a folder of shadows.
///
/// - Parameter outlastsExecute: Whether the program that replaces this one goes on holding the lock.
func lock(_ folder: URL, outlastsExecute: Bool) throws {
    try folder.makeFolder()
    let descriptor = open((folder / "lock").path, O_RDWR | O_CREAT | (outlastsExecute ? 0 : O_CLOEXEC), 0o666)
    guard descriptor >= 0 else { throw Failure("cannot write in \(folder.path): \(String(cString: strerror(errno)))") }
    guard flock(descriptor, LOCK_EX | LOCK_NB) != 0 else { return }
    say("Waiting for another run that uses \(folder.path)")
    flock(descriptor, LOCK_EX)
}
