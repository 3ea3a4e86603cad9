import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging
import PhotosRemote

/// Writes the files of an export. Each gets its name only when it is whole and on disk.
struct ExportWriter {
    typealias Copy = ExportManifest.Copy

    let root: FilePath
    let library: Library
    let protectedFiles: ProtectedFiles
    let allowsNetwork: Bool
    let ticket: WorkTicket

    private var files: FileSystem { library.files }

    /// The temporary file that each output is written to. One name is enough because the folder is locked, and the next
    /// run removes what a killed one left.
    var draft: FilePath { root / "\(ExportManifest.name).file" }

    /// Writes an item to the temporary file, renames that to `path`, and returns the manifest's record of it.
    func write(_ item: ExportItem, of asset: AssetRecord, to path: String, replacing: Bool) throws -> Copy {
        try protectedFiles.checkOutput(at: root / path)
        try files.remove(draft)
        defer { try? files.remove(draft) }
        do {
            let hash = try writeDraft(item, of: asset)
            try makeFolder(for: path)
            try files.rename(draft, to: root / path, replacing: replacing)
            return try copy(at: path, sha256: hash.description, identity: item.identity)
        } catch {
            // The draft's name would mean nothing to the person.
            let failure = PhotoError(error)
            throw PhotoError(failure.code, failure.description.replacing("\(draft)", with: "\(root / path)"))
        }
    }

    /// Writes an item to the temporary file, erases its location if asked, dates and syncs it, and returns its hash.
    private func writeDraft(_ item: ExportItem, of asset: AssetRecord) throws -> ContentHash {
        var stamped = asset
        if item.erasesLocation { stamped.location = nil }
        var hash = try createDraft(with: item.content, of: stamped)
        if item.erasesLocation { hash = try eraseLocationFromDraft(of: item) }
        let file = try files.open(draft)
        if let date = asset.captureDate?.instant, item.resource != nil {
            let time = timespec(tv_sec: Int(date.timeIntervalSince1970), tv_nsec: 0)
            // Some disks cannot store an early date, which is no reason to fail.
            _ = futimens(file.descriptor, [time, time])
        }
        try file.sync()
        return hash
    }

    private func eraseLocationFromDraft(of item: ExportItem) throws -> ContentHash {
        let file = try files.openOrCreate(draft)
        do { try LocationEraser(ByteSource(file)).apply(to: file) } catch let error as FormatError {
            let advice = item.role == .video ? ". A preset converts it to a video without one" : ""
            throw PhotoError(.invalidResource, "it was left out, since it may tell its place: \(error)\(advice)")
        }
        return try SHA256.hash(file).hash
    }

    func move(_ old: Copy, to path: String) throws -> Copy {
        try protectedFiles.checkOutput(at: root / path)
        try makeFolder(for: path)
        try files.rename(root / old.path, to: root / path)
        removeEmptyFolders(above: old.path)
        return try copy(at: path, sha256: old.sha256, identity: old.identity)
    }

    func remove(_ old: Copy) throws {
        try files.remove(root / old.path)
        removeEmptyFolders(above: old.path)
    }

    /// The manifest's record of a file that is in the folder now.
    func copy(at path: String, sha256: String, identity: String?) throws -> Copy {
        let status = try files.status(of: root / path)
        return Copy(
            path: path, sha256: sha256, size: status.size, modified: status.modified,
            source: identity == sha256 ? nil : identity)
    }

    /// Whether the file at a path must not be changed, moved or removed. An exported file that the library has since
    /// indexed in place is the person's own photo.
    func isProtected(_ path: String) throws -> Bool { try protectedFiles.contains(root / path) }

    func exists(_ path: String) throws -> Bool { try status(of: root / path) != nil }

    /// Whether the file is still as it was written. Only one whose time has changed is read.
    func isIntact(_ copy: Copy) throws -> Bool {
        guard let status = try status(of: root / copy.path), status.kind == .file, status.size == copy.size,
            try isInside(copy.path)
        else { return false }
        return try status.modified == copy.modified || hash(at: copy.path) == copy.sha256
    }

    /// The SHA-256 of the file at a path. Nil if no regular file is there.
    func hash(at path: String) throws -> String? {
        guard try files.statusIfPresent(of: root / path)?.kind == .file else { return nil }
        return try SHA256.hash(files.open(root / path)).hash.description
    }

    /// Whether no folder on the path is a link, which could lead out of the export.
    func isInside(_ path: String) throws -> Bool {
        var folder = root
        return try path.components(separatedBy: "/").dropLast().allSatisfy { name in
            folder = folder / name
            return try status(of: folder)?.kind != .link
        }
    }

    private func status(of path: FilePath) throws -> FileStatus? {
        try files.statusIfPresent(of: path, followingLinks: false)
    }

    private func makeFolder(for path: String) throws {
        guard try isInside(path) else { throw PhotoError(.invalidResource, "a folder on its path is a link") }
        try files.makeFolder((root / path).parent, mode: 0o777, durably: true)
    }

    private func removeEmptyFolders(above path: String) {
        var folder = (root / path).parent
        while folder != root, (try? files.remove(folder)) != nil { folder = folder.parent }
    }

    /// Creates the temporary file by writing, copying, downloading or converting the content, and returns its hash.
    private func createDraft(with content: ExportItem.Content, of asset: AssetRecord) throws -> ContentHash {
        let originals = try library.renditions().resourceFiles
        switch content {
        case .sidecar(let data):
            try files.create(draft, mode: 0o666).write(data, at: 0)
            return try SHA256.hash(data)
        case .bytes(let resource) where allowsNetwork && originals.isRemote(resource) && !hasRoom(for: resource):
            return try copyFromRemote(resource)
        case .bytes(let resource):
            let source = try originals.open(resource, allowsNetwork: allowsNetwork)
            let copy = try files.create(draft, mode: 0o666)
            let isShared = copy.reflink(from: source)
            let hash = try SHA256.hash(source) { chunk, offset in
                if ticket.isCancelled { throw PhotoError(.cancelled, "the export was cancelled") }
                if !isShared { try copy.write(chunk, at: offset) }
            }.hash
            guard hash == resource.blob?.hash else {
                throw PhotoError(.invalidResource, "\(source.path) is damaged or has changed since it was imported")
            }
            return hash
        case .jpeg(let converter):
            let data = try converter.jpegData(of: asset, ticket: ticket)
            try files.create(draft, mode: 0o666).write(data, at: 0)
            return try SHA256.hash(data)
        case .converted(let video, let converter):
            let source = try originals.namedPath(of: video, allowsNetwork: allowsNetwork)
            try converter.convert(source, to: draft, for: asset, ticket: ticket)
            return try SHA256.hash(files.open(draft)).hash
        }
    }

    private func hasRoom(for resource: ResourceRecord) -> Bool {
        let byteCount = resource.blob?.byteCount ?? 0
        return library.readOnlyReason == nil
            && (try? library.reserve.requireRoom(for: byteCount, toAdd: resource.filename)) != nil
    }

    /// Downloads a file straight into the draft. An export is how a library on a read-only or full disk is rescued, so
    /// the download cannot be stored in the library first.
    private func copyFromRemote(_ resource: ResourceRecord) throws -> ContentHash {
        guard let hash = resource.blob?.hash, let key = try library.read({ try $0.publishedKey(of: hash) }) else {
            throw PhotoError(.missingResource, "\(resource.filename) is no longer in the library")
        }
        let copy = try files.create(draft, mode: 0o666)
        let store = try library.remote().connect()
        var offset = 0
        try store.getOrRestore(ObjectKey(key), range: nil) { chunk in
            if ticket.isCancelled { throw PhotoError(.cancelled, "the export was cancelled") }
            try copy.write(chunk, at: offset)
            offset += chunk.count
        }
        guard try SHA256.hash(copy).hash == hash else {
            throw PhotoError(.invalidResource, "\(key) in \(store) is damaged: its SHA-256 is not the one recorded")
        }
        return hash
    }
}
