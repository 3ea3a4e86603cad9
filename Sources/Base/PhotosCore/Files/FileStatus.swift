import Foundation

/// What `stat` says about a file.
package struct FileStatus: Sendable {
    package enum Kind: Sendable { case file, folder, link, other }

    /// Equal for two names of one file.
    package struct Identity: Hashable, Sendable {
        package let device: UInt64
        package let inode: UInt64
    }

    package let kind: Kind
    package let size: Int
    /// The room that it takes on the disk, which is less than its size if it has holes.
    package let allocatedSize: Int
    package let modified: Date
    package let identity: Identity
    package let linkCount: Int

    init(_ raw: stat) {
        kind =
            switch raw.st_mode & S_IFMT {
            case S_IFREG: .file
            case S_IFDIR: .folder
            case S_IFLNK: .link
            default: .other
            }
        size = Int(raw.st_size)
        allocatedSize = Int(raw.st_blocks) * 512
        modified = Date(timeIntervalSince1970: Double(raw.st_mtim.tv_sec) + Double(raw.st_mtim.tv_nsec) / 1e9)
        identity = Identity(device: UInt64(raw.st_dev), inode: UInt64(raw.st_ino))
        linkCount = Int(raw.st_nlink)
    }
}
