import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// One entry of a folder, or one path that the caller named, as the walk found it.
struct WalkItem: Sendable {
    enum Finding: Sendable {
        case file(Origin)
        case purged
        case skipped(String)
        case failed(String)
    }

    /// The path as the caller gave it, with no link resolved.
    let path: FilePath
    let folder: SourceFolder
    let shot: ShotName
    var finding: Finding
    /// What the catalog remembers of this path.
    var known: KnownFile?
    /// Its size and time are those that the catalog remembers, so it need not be read.
    var isUnchanged = false

    var origin: Origin? { if case .file(let origin) = finding { origin } else { nil } }
    var byteCount: Int { origin?.stamp.size ?? 0 }
    /// The caller asked for this very file.
    var isNamed: Bool { !folder.isListed }
}

/// A folder that has walked files.
final class SourceFolder: Sendable {
    /// The path as the caller gave it, with no link resolved.
    let path: FilePath
    let resolved: FilePath
    /// Nil for a folder that the caller named.
    let parent: SourceFolder?
    let depth: Int
    /// False for the folder of a file that the caller named.
    let isListed: Bool

    init(path: FilePath, resolved: FilePath, parent: SourceFolder? = nil, isListed: Bool = true) {
        self.path = path
        self.resolved = resolved
        self.parent = parent
        self.isListed = isListed
        depth = parent.map { $0.depth + 1 } ?? 0
    }

    /// The title for its album. A link is called by its own name, and `.` by that of the folder that it stands for.
    var title: String { (parent == nil ? resolved : path).lastComponent.repairedText }

    /// From the folder that the caller named down to this one.
    var pathFromRoot: [SourceFolder] { sequence(first: self, next: \.parent).reversed() }

    /// Cameras and phones keep their files under these names.
    var isOnCameraCard: Bool {
        resolved.description.uppercased().split(separator: "/").contains { ["DCIM", "AVCHD", "M4ROOT"].contains($0) }
    }
}

extension FilePath {
    var lastComponent: FilePath { FilePath(bytes: bytes.split(separator: UInt8(ascii: "/")).last ?? []) }

    /// Names that are not UTF-8 mostly come from old Windows disks, so they are read as Windows Latin-1.
    var repairedText: String { String(unlabelledText: bytes) }
}
