import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// Something that the walk came upon.
struct WalkItem: Sendable {
    enum Finding: Sendable {
        /// `followsStill` says that a still of the same name came just before it.
        case file(Origin, followsStill: Bool)
        case skipped(String)
        case failed(String)
    }

    /// As the caller would spell it.
    let path: FilePath
    let finding: Finding

    var byteCount: Int { if case .file(let origin, _) = finding { origin.status.size } else { 0 } }
}

/// Visits the files under some paths in a fixed order, depth first. It follows links, and enters no folder twice.
///
/// It holds the names of the folders that it is in, and the identity of those that it has seen.
struct FolderWalk: IteratorProtocol, Sendable {
    private struct Level {
        let path: FilePath
        let resolved: FilePath
        /// Why all that is in it is passed over.
        let junk: String?
        /// Last first.
        var names: [SortedName]
        var lastStill: String?
    }

    private let files: FileSystem
    private let library: LibraryLayout
    private let sources: DescribedSources
    private var roots: ArraySlice<FilePath>
    private var levels: [Level] = []
    private var visited: Set<FileStatus.Identity> = []

    /// The walk leaves Apple libraries, Takeouts and exports to `sources`.
    init(_ roots: [FilePath], library: Library, sources: DescribedSources? = nil) {
        (self.roots, self.library, files) = (roots[...], library.layout, library.files)
        self.sources = sources ?? DescribedSources(library: library)
    }

    mutating func next() -> WalkItem? {
        while !levels.isEmpty || !roots.isEmpty {
            if let item = levels.isEmpty ? visitRoot(roots.removeFirst()) : visitNextName() { return item }
        }
        return nil
    }

    private mutating func visitRoot(_ path: FilePath) -> WalkItem? {
        let name = FilePath(bytes: path.bytes.split(separator: UInt8(ascii: "/")).last ?? [])
        return visit(path, name: name, in: nil, followsStill: false)
    }

    private mutating func visitNextName() -> WalkItem? {
        let top = levels.count - 1
        guard let next = levels[top].names.popLast() else {
            levels.removeLast()
            return nil
        }
        let followsStill = next.rank != .still && levels[top].lastStill == next.key
        if next.rank == .still { levels[top].lastStill = next.key }
        let parent = (levels[top].resolved, levels[top].junk)
        return visit(levels[top].path / next.name, name: next.name, in: parent, followsStill: followsStill)
    }

    /// Nil when it has entered a folder.
    private mutating func visit(
        _ path: FilePath, name: FilePath, in parent: (resolved: FilePath, junk: String?)?, followsStill: Bool
    ) -> WalkItem? {
        func item(_ finding: WalkItem.Finding) -> WalkItem { WalkItem(path: path, finding: finding) }
        do {
            var status = try files.status(of: path, followingLinks: false)
            let isIndirect = status.kind == .link || parent == nil
            if status.kind == .link, let junk = parent?.junk { return item(.skipped(junk)) }
            if status.kind == .link { status = try files.status(of: path) }
            let folder = try parent?.resolved ?? files.resolve(path.parent)
            let resolved = isIndirect ? try files.resolve(path) : folder / name
            // Closing the catalog's file would drop SQLite's locks on it, so it must never be opened.
            if isIndirect, isInsideLibrary(resolved) { return item(.skipped("it is part of the library itself")) }
            switch status.kind {
            case .folder:
                let junk = parent.flatMap { $0.junk ?? Clutter.reason(forFolder: name.description) }
                return try enter(path, resolved: resolved, status: status, junk: junk).map { item(.skipped($0)) }
            case .file:
                if parent == nil, sources.claims(file: path) { return nil }
                if let reason = parent?.junk ?? Clutter.reason(forFile: name.description) {
                    return item(.skipped(reason))
                }
                return item(.file(Origin(folder: folder, name: name, status: status), followsStill: followsStill))
            default: return item(.skipped("it is a pipe, socket or device, not a file"))
            }
        } catch let error as FileError {
            let isLink = (try? files.status(of: path, followingLinks: false))?.kind == .link
            if error.code == ELOOP { return item(.skipped("it is a link that leads back to itself")) }
            return item(
                .failed(
                    isLink && error.code == ENOENT ? "it is a link to something that does not exist" : error.description
                ))
        } catch {
            return item(.failed(String(describing: error)))
        }
    }

    /// Returns the reason when the folder is passed over.
    private mutating func enter(_ path: FilePath, resolved: FilePath, status: FileStatus, junk: String?) throws
        -> String?
    {
        guard visited.insert(status.identity).inserted else {
            return "it is the folder \(resolved), which was walked already"
        }
        var names = try files.names(in: path)
        if names.contains(FilePath(LibraryLayout.markerName)) {
            return "it is an OpenPhotoKit library, and is passed over"
        }
        if junk == nil { names = sources.unclaimed(names, in: path, resolved: resolved) }
        levels.append(
            Level(path: path, resolved: resolved, junk: junk, names: names.map(SortedName.init).sorted(by: >)))
        return nil
    }

    /// Its originals are ordinary files, and may be named one by one.
    private func isInsideLibrary(_ path: FilePath) -> Bool {
        func isUnder(_ folder: FilePath) -> Bool { (path / "").bytes.starts(with: (folder / "").bytes) }
        return path != library.root && isUnder(library.root) && !isUnder(library.originals)
            && !isUnder(library.lostAndFound)
    }
}

/// Orders a folder so that the files of one shot come together, the still first.
private struct SortedName: Comparable {
    enum Rank: Comparable { case still, raw, other }

    let name: FilePath
    let key: String
    let rank: Rank

    init(_ name: FilePath) {
        let parts = FileName(name.description)
        let format = FileFormat(fileExtension: parts.fileExtension)
        (self.name, key) = (name, parts.pairingKey)
        rank = format?.isRAW == true ? .raw : format?.mediaType == .image ? .still : .other
    }

    static func < (left: Self, right: Self) -> Bool {
        (left.key, left.rank, left.name) < (right.key, right.rank, right.name)
    }
}
