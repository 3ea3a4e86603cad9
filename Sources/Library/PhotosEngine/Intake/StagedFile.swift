import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats

/// A hashed copy of some bytes, on its way into the library. Unless it is committed, the copy is deleted when this
/// object is released.
package final class StagedFile: Sendable {
    /// The name that its resource will have.
    package let name: String
    package let hash: ContentHash
    package let byteCount: Int
    /// The source's modification time, if it was a file.
    package let modified: Date?
    /// Valid until the commit.
    package let path: FilePath

    /// Nil when `path` is someone else's file, which is only being looked at.
    let folder: StagingFolder?
    /// A commit records `path` as the place of the bytes, and makes no copy.
    package let isReference: Bool
    /// What decides its place among the originals, once it has been examined.
    let filing = Locked<(format: FileFormat, clock: ClockTime)?>(nil)
    private let files: FileSystem

    init(
        name: String, content: (hash: ContentHash, byteCount: Int), modified: Date?, path: FilePath,
        folder: StagingFolder?, files: FileSystem, isReference: Bool = false
    ) {
        self.isReference = isReference
        self.name = name
        self.modified = modified
        self.path = path
        self.folder = folder
        self.files = files
        hash = content.hash
        byteCount = content.byteCount
    }

    deinit { if folder != nil { try? files.remove(path) } }

    /// Opens the copy. It is not kept open, so that one change can stage more files than a process may have open.
    package func open() throws -> File { try files.open(path) }

    /// A new path such as `originals/2024/05/IMG_0412-k3x9q2m7ab.HEIC`, relative to the library.
    func freshPath(now: Date) -> FilePath {
        let filing = filing.current
        let clock = filing?.clock ?? ClockTime(secondsSince1970: now.timeIntervalSince1970)
        let parts = FileName(name)
        var suffix = parts.fileExtension.portable(byteLimit: 16)
        // Some RAW families cannot be told apart by content, so among those the name is believed.
        if let format = filing?.format, case let named = FileFormat(fileExtension: suffix), named != format,
            !(format.isRAW && named?.isRAW == true)
        {
            suffix = format.preferredExtension
        }
        let stem = parts.stem.portable(byteLimit: 120).drop { ".- ".contains($0) }
        let random = String((0..<10).compactMap { _ in "0123456789abcdefghjkmnpqrstvwxyz".randomElement() })
        let month = String(format: "%04d/%02d", clock.year, clock.month)
        return FilePath(
            "\(LibraryLayout.originalsName)/\(month)/\(stem.isEmpty ? "file" : stem)-\(random)\(suffix.isEmpty ? "" : ".")\(suffix)"
        )
    }
}
