import Foundation
import PhotosCore

/// A new file that gets its name only when it is whole, and never replaces another.
///
/// Where the file system allows, it has no name at all until then, so even a killed process leaves nothing behind.
final class DraftFile {
    /// `O_TMPFILE`, which Glibc hides from Swift.
    private static let unnamed = 0o20000000 | O_DIRECTORY

    let file: File
    private let destination: FilePath
    private let interimPath: FilePath?
    private let files = FileSystem()

    init(for destination: FilePath) throws(FileError) {
        self.destination = destination
        // Publishing would refuse too, but only after all the work.
        if (try? files.status(of: destination, followingLinks: false)) != nil {
            throw FileError(.create, destination, code: EEXIST)
        }
        let descriptor = destination.parent.withCString { open($0, Self.unnamed | O_RDWR | O_CLOEXEC, 0o666) }
        if descriptor >= 0 {
            file = File(adopting: descriptor, path: destination)
            interimPath = nil
            return
        }
        let path = destination.parent / ".photokit-\(UUID().uuidString).part"
        do { file = try files.create(path, mode: 0o666) } catch {
            throw FileError(.create, destination, code: error.code)
        }
        interimPath = path
    }

    deinit { if let interimPath { try? files.remove(interimPath) } }

    /// Syncs the file and gives it its final name.
    func publish() throws(FileError) {
        try file.sync()
        if let interimPath { return try files.rename(interimPath, to: destination) }
        try files.call(.create, destination) {
            destination.withCString {
                linkat(AT_FDCWD, "/proc/self/fd/\(file.descriptor)", AT_FDCWD, $0, AT_SYMLINK_FOLLOW)
            }
        }
    }
}
