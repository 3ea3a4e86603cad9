import Foundation

/// Keeps a library's token in a file that only its owner can read, so that a bookmark survives a restart.
///
/// It is not in the catalog, so it enters no backup, sync or export.
final class TokenFile: @unchecked Sendable {
    private let path: String
    private let lock = NSLock()
    /// The token as it was last read, and what tells that version of the file from a later one.
    private var known: (token: Token, version: [Int])?
    /// Serves until the gallery stops, where the file cannot be read or written.
    private let temporary = Token()

    init(in library: URL) { path = library.appending(path: "gallery-token").path }

    /// The token in force. It is read again when the file changes, so a running gallery refuses a token as soon as it
    /// is replaced.
    var current: Token { stored ?? temporary }

    /// Stores a token unless there is one.
    func create() throws {
        // A copy of the library may have been made with wider permissions.
        chmod(path, 0o600)
        guard stored == nil else { return }
        // Of two galleries that start together, the second keeps the first one's token.
        try write(replacing: FileManager.default.fileExists(atPath: path) && stored == nil)
    }

    func replace() throws { try write(replacing: true) }

    private var stored: Token? {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        let version = [Int(truncatingIfNeeded: status.st_ino), status.st_ctim.tv_sec, status.st_ctim.tv_nsec]
        return lock.withLock {
            if known?.version != version {
                let text = try? String(contentsOfFile: path, encoding: .utf8)
                known = text.flatMap { Token($0.trimmingCharacters(in: .newlines)) }.map { ($0, version) }
            }
            return known?.token
        }
    }

    /// Stores a new random token. The file appears whole, and is never readable by others, not even for a moment.
    private func write(replacing: Bool) throws {
        let draft = "\(path).\(UUID().uuidString)"
        let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw failure }
        defer {
            close(descriptor)
            unlink(draft)
        }
        let line = Token().text + "\n"
        guard Glibc.write(descriptor, line, line.utf8.count) == line.utf8.count, fsync(descriptor) == 0 else {
            throw failure
        }
        // A link refuses an existing name. Some file systems have no links.
        if !replacing, link(draft, path) == 0 || errno == EEXIST { return }
        guard rename(draft, path) == 0 else { throw failure }
    }

    private var failure: GalleryError { GalleryError("cannot write \(path): \(String(cString: strerror(errno)))") }
}
