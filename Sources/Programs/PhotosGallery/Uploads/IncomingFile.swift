import Foundation

/// A new file that only its owner can read. It is removed with the last reference to it, unless it has been moved.
final class IncomingFile {
    let url: URL
    private(set) var length = 0
    private let file: FileHandle
    private let removesFolder: Bool
    private var isGone = false

    /// Guards the making and removing of folders, which the uploads of a group share.
    private static let folders = NSLock()
    private static let loans = NameLocks()

    /// Makes the file and its folder. Throws if the file exists.
    ///
    /// - Parameter removesFolder: Whether the folder goes with its last file.
    init(at url: URL, removesFolder: Bool = true) throws {
        self.url = url
        self.removesFolder = removesFolder
        file = try Self.folders.withLock {
            try url.deletingLastPathComponent().createPrivateFolder()
            let descriptor = open(url.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
            guard descriptor >= 0 else { throw HTTPError(errno: errno, "cannot store \(url.lastPathComponent)") }
            return FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        }
    }

    deinit { remove() }

    /// Puts a whole file at a second path for as long as `body` runs, by a link or else a copy. The source stays.
    static func lending<Result>(_ source: URL, to url: URL, _ body: (IncomingFile) throws -> Result) throws -> Result {
        try loans.withLock(on: url.path) {
            // A gallery that was killed may have left one.
            unlink(url.path)
            let file = try IncomingFile(at: url)
            defer { file.remove() }
            let draft = url.deletingLastPathComponent().appending(path: UUID().uuidString).path
            if link(source.path, draft) != 0 || rename(draft, url.path) != 0 {
                try file.append(contentsOf: FileHandle(forReadingFrom: source))
            }
            return try body(file)
        }
    }

    func append(contentsOf source: FileHandle) throws {
        try source.seek(toOffset: 0)
        while let piece = try source.read(upToCount: 1 << 20), !piece.isEmpty { try piece.withUnsafeBytes(append) }
    }

    func append(_ bytes: UnsafeRawBufferPointer) throws {
        do { try file.write(contentsOf: bytes) } catch {
            throw HTTPError(507, "cannot store \(url.lastPathComponent): \(error.localizedDescription)")
        }
        length += bytes.count
    }

    func move(to destination: URL) throws {
        guard rename(url.path, destination.path) == 0 else {
            throw HTTPError(errno: errno, "cannot store \(destination.path)")
        }
        remove()
    }

    /// Removes the file, only once: by a second call, another upload may be using the same name.
    func remove() {
        guard !isGone else { return }
        isGone = true
        Self.folders.withLock {
            unlink(url.path)
            if removesFolder { rmdir(url.deletingLastPathComponent().path) }
        }
    }

    /// Removes what a gallery that was killed left behind. ``ResumableUploads`` looks after its own.
    static func removeLeftovers(in uploads: URL) {
        let files = FileManager.default
        for name in (try? files.contentsOfDirectory(atPath: uploads.path)) ?? []
        where !name.hasPrefix(ResumableUploads.folderPrefix) {
            let url = uploads.appending(component: name)
            if url.idleSeconds > Limits.unfinishedUploadSeconds { try? files.removeItem(at: url) }
        }
    }
}

extension URL {
    /// How long ago the file or folder was last modified. Zero if it is missing.
    var idleSeconds: TimeInterval {
        var status = stat()
        return stat(path, &status) == 0 ? Date().timeIntervalSince1970 - Double(status.st_mtim.tv_sec) : 0
    }
}
