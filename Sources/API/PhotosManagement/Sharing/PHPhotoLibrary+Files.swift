import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

extension PHPhotoLibrary {
    /// Opens a resource's file for reading, at the caller's own pace. One that is only in the remote is downloaded
    /// first, which blocks.
    public func openFile(of resource: PHAssetResource) throws -> FileHandle {
        try asOwner { engine in
            try engine.renditions().resourceFiles.open(resource.record, allowsNetwork: true).handle()
        }
    }

    /// Overwrites every place that a picture or a movie states. No pixel is encoded again.
    ///
    /// - Parameter url: A copy that you made, since the file is changed where it is.
    /// - Throws: A `PHPhotosError` whose code is `invalidResource` if the file may hold a place that cannot be taken
    ///   out. Do not pass the file on then.
    public static func eraseLocation(inFileAt url: URL) throws {
        try withPhotosError { try FileSystem().openOrCreate(FilePath(url)).eraseLocation() }
    }

    /// Finds the assets that have these files already, so that a client need not send them.
    ///
    /// It counts as an import of each file that is found, since the person may now delete their copy. So a file is not
    /// found if its asset is in Recently Deleted, or if the library has neither its own copy nor one in the remote.
    ///
    /// - Parameter hashes: Each file's SHA-256, in lower-case hexadecimal.
    /// - Returns: The asset's local identifier, for each hash that was found.
    public func claimFiles(withSHA256 hashes: [String]) throws -> [String: String] {
        try asOwner { engine in
            try engine.write { transaction in
                var identifiers: [String: String] = [:]
                for text in hashes {
                    guard let hash = ContentHash(digits: text), let blob = try transaction.blob(hash),
                        engine.holds(blob) || blob.location?.kind == .remote,
                        let asset = try transaction.owner(of: blob), asset.trashedAt == nil,
                        asset.source == .userLibrary
                    else { continue }
                    try transaction.recordReimport(asset)
                    identifiers[text] = LocalIdentifier.ofAsset(asset.uuid)
                }
                return identifiers
            }
        }
    }

    /// Gives one of an asset's files another name, as after it was imported under a temporary one. Nothing happens if
    /// the asset has no file of the old name.
    public func renameFile(_ oldName: String, to newName: String, ofAssetWithIdentifier identifier: String) throws {
        try asOwner { engine in
            try engine.write { transaction in
                guard let asset = try transaction.asset(uuid: LocalIdentifier.uuid(in: identifier)),
                    let file = try transaction.resources(of: asset.id).first(where: { $0.filename == oldName })
                else { return }
                try transaction.rename(file, of: asset.id, to: newName)
            }
        }
    }
}

extension File {
    /// Returns a handle for the same file, which can outlive this object.
    func handle() throws -> FileHandle {
        let copy = withExtendedLifetime(self) { fcntl(descriptor, F_DUPFD_CLOEXEC, 0) }
        guard copy >= 0 else { throw FileError(.open, path, code: errno) }
        return FileHandle(fileDescriptor: copy, closeOnDealloc: true)
    }

    /// Overwrites the places that this file states. It must be open for writing.
    func eraseLocation() throws {
        do { try LocationEraser(ByteSource(self)).apply(to: self) } catch let error as FormatError {
            throw PhotoError(.invalidResource, "its place cannot be taken out: \(error)")
        }
    }
}

extension ContentHash {
    /// Nil unless the text is 64 hexadecimal digits.
    fileprivate init?(digits: String) {
        let values = digits.compactMap(\.hexDigitValue).map(UInt8.init)
        guard values.count == 64, digits.utf8.count == 64 else { return nil }
        self.init(bytes: stride(from: 0, to: 64, by: 2).map { values[$0] << 4 | values[$0 + 1] })
    }
}
