import PhotosCore

extension FileSystem {
    /// False only for what is surely absent. Where the disk does not answer, reading will give the cause.
    func mayHave(_ path: FilePath) -> Bool { (try? isPresent(path)) != false }
}
