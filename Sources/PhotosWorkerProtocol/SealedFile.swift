internal import CPhotosChannel
import Foundation
import PhotosCore
import PhotosPixels

/// Bytes in a memory file that nobody can change, so that the process that receives it can map it safely.
package enum SealedFile {
    package static func make(_ bytes: Data) throws(ImagingError) -> File {
        let descriptor = bytes.withUnsafeBytes { photos_sealed_file($0.baseAddress, $0.count) }
        guard descriptor >= 0 else { throw failure }
        return File(adopting: descriptor, path: "the data")
    }

    package static func contents(of file: File) throws(ImagingError) -> Data {
        defer { withExtendedLifetime(file) {} }
        let count = photos_sealed_size(file.descriptor)
        // Writable and private, because Data changes its bytes in place when it has no other owner.
        guard count > 0, let bytes = mmap(nil, count, PROT_READ | PROT_WRITE, MAP_PRIVATE, file.descriptor, 0),
            bytes != MAP_FAILED
        else { throw failure }
        return Data(bytesNoCopy: bytes, count: count, deallocator: .custom { munmap($0, $1) })
    }

    private static var failure: ImagingError {
        ImagingError(.unavailable, "cannot share memory with the worker: \(String(cString: strerror(errno)))")
    }
}
