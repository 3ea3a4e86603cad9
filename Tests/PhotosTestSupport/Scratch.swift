import Foundation
import PhotosCore

/// A temporary folder, removed with the last reference to it.
package final class Scratch: Sendable {
    package let path: FilePath

    package init() throws {
        path = FilePath(FileManager.default.temporaryDirectory) / "photos-test-\(UUID().uuidString)"
        try FileSystem().makeFolder(path)
    }

    deinit { try? FileSystem().removeTree(path) }

    package func url(_ name: String) -> URL { (path / name).url }

    /// Writes a file, and any folders that its name asks for.
    @discardableResult
    package func write(_ name: String, _ bytes: some Sequence<UInt8>) throws -> URL {
        try FileSystem().makeFolder((path / name).parent)
        try Data(bytes).write(to: url(name))
        return url(name)
    }
}
