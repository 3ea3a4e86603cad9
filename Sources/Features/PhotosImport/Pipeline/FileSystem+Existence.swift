import PhotosCore

extension FileSystem {
    /// False only when the disk says that nothing is there. If the disk gives an error, the file counts as present, so
    /// that the attempt to read it reports the cause.
    func existsOrIsInaccessible(_ path: FilePath) -> Bool { (try? isPresent(path)) != false }
}
