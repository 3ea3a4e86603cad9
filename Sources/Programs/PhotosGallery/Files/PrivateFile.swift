import Foundation

/// A small file that only its owner can read, and that other processes may replace.
struct PrivateFile {
    let path: String

    /// Tells this version of the file from a later one. Nil if there is no file.
    var version: [Int]? {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        return [
            Int(truncatingIfNeeded: status.st_ino), status.st_ctim.tv_sec, status.st_ctim.tv_nsec, Int(status.st_size),
        ]
    }

    /// Stores the data durably. The file appears whole, and is never readable by others, not even for a moment.
    ///
    /// - Parameter replacing: With false, a file that is there already stays.
    func write(_ data: Data, replacing: Bool = true) throws {
        let draft = "\(path).\(UUID().uuidString)"
        let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw failure }
        defer {
            close(descriptor)
            unlink(draft)
        }
        guard data.withUnsafeBytes({ Glibc.write(descriptor, $0.baseAddress, $0.count) }) == data.count,
            fsync(descriptor) == 0
        else { throw failure }
        // A link refuses an existing name. Some file systems have no links.
        if !replacing, link(draft, path) == 0 || errno == EEXIST { return }
        guard rename(draft, path) == 0 else { throw failure }
        try URL(fileURLWithPath: path).deletingLastPathComponent().synchronize()
    }

    private var failure: GalleryError { GalleryError("cannot write \(path): \(String(cString: strerror(errno)))") }
}

extension URL {
    /// Makes a file's bytes, or a folder's names, survive a power cut.
    func synchronize() throws {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw HTTPError(errno: errno, "cannot open \(path)") }
        defer { close(descriptor) }
        guard fsync(descriptor) == 0 else { throw HTTPError(errno: errno, "cannot sync \(path)") }
    }

    /// Runs `body` while no other thread or process does so for this file, which is made if it is missing.
    func withFileLock<Result>(_ body: () throws -> Result) throws -> Result {
        let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw HTTPError(errno: errno, "cannot open \(path)") }
        defer { close(descriptor) }
        while flock(descriptor, LOCK_EX) != 0 {
            guard errno == EINTR else { throw HTTPError(errno: errno, "cannot lock \(path)") }
        }
        // A worker that is starting has the descriptor for a moment, so closing it may not release the lock.
        defer { flock(descriptor, LOCK_UN) }
        return try body()
    }
}
