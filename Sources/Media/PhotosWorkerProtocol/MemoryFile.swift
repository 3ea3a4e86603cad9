internal import CPhotosChannel
import Foundation
import PhotosCore
import PhotosPixels

/// Files in memory, which carry large data between host and worker.
package enum MemoryFile {
    /// Creates an empty file in memory.
    package static func empty() throws(ImagingError) -> File { try adopt(photos_memory_file()) }

    /// Creates a memory file with these bytes that nobody can change, so the process that receives it can map it
    /// safely.
    package static func sealed(_ bytes: Data) throws(ImagingError) -> File {
        try adopt(bytes.withUnsafeBytes { photos_sealed_file($0.baseAddress, $0.count) })
    }

    /// The first `count` bytes: mapped if the file is sealed, and otherwise copied.
    package static func contents(of file: File, count: Int) throws(ImagingError) -> Data {
        defer { withExtendedLifetime(file) {} }
        guard count > 0, count <= (try? file.status().size) ?? 0 else { throw shortFile }
        guard photos_sealed_size(file.descriptor) == count else { return try copy(of: file, count: count) }
        // Writable and private, because Data changes its bytes in place when it has no other owner.
        guard let bytes = mmap(nil, count, PROT_READ | PROT_WRITE, MAP_PRIVATE, file.descriptor, 0), bytes != MAP_FAILED
        else { throw failure }
        return Data(bytesNoCopy: bytes, count: count, deallocator: .custom { munmap($0, $1) })
    }

    /// Reads a file's first `count` bytes into new memory, or throws if it has fewer.
    private static func copy(of file: File, count: Int) throws(ImagingError) -> Data {
        guard let bytes = malloc(count) else { throw .outOfMemory }
        let copied = try? file.read(into: UnsafeMutableRawBufferPointer(start: bytes, count: count), at: 0)
        let data = Data(bytesNoCopy: bytes, count: count, deallocator: .free)
        guard copied == count else { throw shortFile }
        return data
    }

    /// Wraps a new descriptor in a file that owns it, or throws if making it failed.
    private static func adopt(_ descriptor: Int32) throws(ImagingError) -> File {
        guard descriptor >= 0 else { throw failure }
        return File(adopting: descriptor, path: "the data")
    }

    private static let shortFile = ImagingError(.crashed, "the worker's answer is cut short")

    private static var failure: ImagingError {
        ImagingError(.unavailable, "cannot share memory with the worker: \(String(cString: strerror(errno)))")
    }
}
