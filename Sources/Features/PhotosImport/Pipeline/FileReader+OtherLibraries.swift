import PhotosCatalog
import PhotosCore
import PhotosEngine

extension FileReader {
    /// Opens a file and stages it.
    func stage(_ path: FilePath, name: String) throws -> StagedFile {
        try stage(library.files.open(isInPlace ? library.files.resolve(path) : path), name: name)
    }

    /// Makes the thumbnail and notes any damage, unless the library has these bytes already.
    func makeThumbnail(of media: inout IncomingMedia, notes: inout [String]) throws {
        guard !options.isDryRun, try !library.read({ try library.holds(media.file.hash, $0) }) else { return }
        let copy = try media.file.open()
        copy.startWriteback()
        makeThumbnail(of: &media, from: copy, notes: &notes)
    }

    /// The bytes of a file that has not changed since it was imported, if the library still has them.
    func blob(unchangedAt origin: Origin, in catalog: CatalogReader) throws -> BlobRecord? {
        guard !options.areFilesTemporary,
            try catalog.origin(in: origin.folder, named: origin.name)?.stamp == origin.stamp,
            let blob = try catalog.blob(importedFrom: origin)
        else { return nil }
        return try library.holds(blob) || (isInPlace && catalog.isReferenced(blob, at: origin.path)) ? blob : nil
    }
}
