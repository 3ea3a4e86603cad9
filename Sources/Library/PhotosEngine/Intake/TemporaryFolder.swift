import PhotosCore

/// A folder on the library's disk, as for an editor's render. It is deleted when this object is released, or after a
/// crash with the rest of the process's staging folder.
package final class TemporaryFolder: Sendable {
    package let path: FilePath
    private let staging: StagingFolder
    private let files: FileSystem

    package init(in library: Library) throws {
        try library.requireWritable()
        staging = try library.part()
        files = library.files
        path = staging.newPath()
        try files.makeFolder(path)
    }

    deinit { try? files.removeTree(path) }
}
