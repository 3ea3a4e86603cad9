import Foundation
import PhotosCore

/// Fetches one of a model's files. The program `curl` does the transfer, and so the person's proxy settings hold.
struct ModelDownload {
    let source: ModelSource
    let folder: FilePath

    private var files: FileSystem { FileSystem() }
    /// Where the bytes go as they arrive.
    private var received: FilePath { folder / (source.name + ".part") }
    private var unpacked: FilePath { folder / source.name }
    private var receivedBytes: Int { (try? files.status(of: received).size) ?? 0 }

    var remainingBytes: Int { max(0, source.byteCount - receivedBytes) }

    /// Downloads what is still missing, and returns the file once its hash is right.
    ///
    /// - Parameter progress: Gets how many bytes have come, and throws to stop.
    func run(progress: (Int) throws -> Void) throws -> File {
        // What an earlier run has left may be whole already, and a server would refuse to go on from its end.
        if source.isCompressed || remainingBytes == 0, let whole = try? checkedFile() { return whole }
        // The length of a compressed file is not known, so a part of one cannot be told from a damaged whole.
        if source.isCompressed || remainingBytes == 0 { try removeFiles() }
        try receive(progress: progress)
        do {
            return try checkedFile()
        } catch let error as PhotoError {
            try removeFiles()
            throw PhotoError(error.code, "the download of \(source.address) is wrong, and was removed: \(error)")
        }
    }

    func removeFiles() throws {
        for path in [received, unpacked] { try files.remove(path) }
    }

    /// Runs the transfer again after a cut, for as long as each try gets further.
    private func receive(progress: (Int) throws -> Void) throws {
        /// curl's status for a server that cannot start in the middle of a file.
        let cannotResume: Int32 = 33
        var furthest = receivedBytes
        while true {
            let start = receivedBytes
            let options = ["--silent", "--show-error", "--fail", "--location", "--speed-time", "60"]
            let command = ["curl"] + options + ["--continue-at", String(start), "--url", source.address]
            guard let failure = try append(outputOf: command, to: received, progress: progress) else { return }
            if failure.status == cannotResume, start > 0 {
                try files.remove(received)
            } else if receivedBytes > furthest {
                furthest = receivedBytes
            } else {
                throw PhotoError(.network, "cannot download \(source.address): \(failure.message)")
            }
        }
    }

    private func checkedFile() throws -> File {
        if source.isCompressed {
            try files.remove(unpacked)
            let command = ["bzip2", "--decompress", "--stdout", "--", received.description]
            if let failure = try append(outputOf: command, to: unpacked, progress: { _ in }) {
                throw PhotoError(.invalidResource, "cannot unpack \(received): \(failure.message)")
            }
        }
        let file = try files.open(source.isCompressed ? unpacked : received)
        try source.check(file)
        return file
    }

    /// Runs a program and adds what it prints to a file. Returns how it failed, or nil after a success.
    ///
    /// The bytes pass through this process, so the program ends when this one does, and cannot fill the disk.
    private func append(outputOf command: [String], to path: FilePath, progress: (Int) throws -> Void) throws
        -> (status: Int32, message: String)?
    {
        let file = try files.openOrCreate(path)
        let output = Pipe()
        let errors = Pipe()
        let process = Process()
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = command
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = output
        process.standardError = errors
        try process.run()
        defer { if process.isRunning { kill(process.processIdentifier, SIGKILL) } }

        var size = try file.status().size
        while let chunk = try output.fileHandleForReading.read(upToCount: 1 << 18), !chunk.isEmpty {
            guard size + chunk.count <= source.byteCount else {
                try files.remove(path)
                throw PhotoError(.invalidResource, "\(source.address) is longer than its \(source.byteCount) bytes")
            }
            try file.write(chunk, at: size)
            size += chunk.count
            try progress(size)
        }
        let message = String(decoding: try errors.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
        process.waitUntilExit()
        guard process.terminationStatus != 0 else { return nil }
        return (process.terminationStatus, message.trimmingCharacters(in: .whitespacesAndNewlines))
    }
}
