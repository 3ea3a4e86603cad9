import Foundation
import Photos
import PhotosCore
import PhotosEngine

/// Keeps a program's output away from a library's photos.
///
/// ```swift
/// try OutputGuard(library: library).check(url)
/// try data.write(to: url)
/// ```
///
/// It reads the list of the library's files once, so make one for each job. Any thread may use it.
public struct OutputGuard: Sendable {
    private let protectedFiles: ProtectedFiles

    /// Makes a guard for the files of one library.
    ///
    /// - Throws: A `PHPhotosError` when the program lacks full access to the library.
    public init(library: PHPhotoLibrary = .shared()) throws {
        protectedFiles = try library.asOwner(ProtectedFiles.init)
    }

    /// Throws a `PHPhotosError` if the URL lies inside the library, or is a file that the library owns, indexes in
    /// place or syncs. Symbolic and hard links to such a file count as that file.
    public func check(_ url: URL) throws { try withPhotosError { try protectedFiles.checkOutput(at: FilePath(url)) } }
}
