import Foundation
import PhotosCatalog
import PhotosCore

/// The one way from a resource to its bytes, for images, data, videos and Live Photos alike.
package struct ResourceFiles: Sendable {
    private static let nameLimit = 255

    private let layout: LibraryLayout
    private let files: FileSystem

    init(library: Library) { (layout, files) = (library.layout, library.files) }

    /// Throws, naming the file, if it is remote, missing or not of its recorded length.
    package func open(_ resource: ResourceRecord, allowsNetwork: Bool) throws(PhotoError) -> File {
        guard let blob = resource.blob, let location = blob.location else {
            throw PhotoError(.missingResource, "cannot read \(resource.filename): the library has no copy of it")
        }
        guard let path = layout.path(of: location) else {
            let problem = "cannot read \(resource.filename): it is only in remote storage"
            throw allowsNetwork
                ? PhotoError(.network, "\(problem), and this library has none set up")
                : PhotoError(.networkAccessRequired, "\(problem), and the request does not allow network access")
        }
        let (file, size): (File, Int)
        do {
            file = try files.open(path)
            size = try file.status().size
        } catch {
            throw PhotoError([ENOENT, ENOTDIR].contains(error.code) ? .missingResource : .internalError, "\(error)")
        }
        guard size == blob.byteCount else {
            throw PhotoError(
                .invalidResource, "\(path) is damaged or has changed: it has \(size) bytes, and had \(blob.byteCount)")
        }
        return file
    }

    /// Whether the bytes are on this machine now.
    package func isPresent(_ resource: ResourceRecord) -> Bool {
        resource.blob?.location.flatMap(layout.path).map(files.exists) ?? false
    }

    /// A path to the bytes that ends in the resource's own name.
    ///
    /// For a managed file it is a second hard link, in the cache, so a client that moves or deletes it loses nothing.
    package func namedPath(of resource: ResourceRecord, allowsNetwork: Bool) throws(PhotoError) -> FilePath {
        let file = try open(resource, allowsNetwork: allowsNetwork)
        let name = Self.safeName(resource.filename)
        guard let blob = resource.blob,
            file.path.name != name || !file.path.isValidUTF8 || blob.location?.kind == .managed
        else { return file.path }
        let path = linkFolder(of: blob.hash) / name
        // In a library that cannot be written, the right bytes count for more than the right name.
        return (try? link(file, at: path, hard: blob.location?.kind == .managed)) == nil ? file.path : path
    }

    func removeLinks(to hash: ContentHash) throws { try files.removeTree(linkFolder(of: hash)) }

    private func linkFolder(of hash: ContentHash) -> FilePath { layout.cache / "names" / hash.description }

    /// A user's own file gets a symbolic link, since a hard one would change its link count.
    private func link(_ file: File, at path: FilePath, hard: Bool) throws {
        if try (try? files.status(of: path).identity) == file.status().identity { return }
        try files.makeFolder(path.parent)
        let draft = path.parent / UUID().uuidString
        defer { try? files.remove(draft) }
        try files.call(.create, draft) {
            file.path.withCString { old in
                draft.withCString { hard && Glibc.link(old, $0) == 0 ? 0 : symlink(old, $0) }
            }
        }
        try files.rename(draft, to: path, replacing: true)
    }

    /// A name comes from a client or another library, and must stay one component of a path.
    private static func safeName(_ filename: String) -> String {
        var name = String(String.UnicodeScalarView(filename.unicodeScalars.map { $0 == "/" || $0 == "\0" ? "_" : $0 }))
        while name.utf8.count > nameLimit { name.removeFirst() }
        return ["", ".", ".."].contains(name) ? "_" + name : name
    }
}
