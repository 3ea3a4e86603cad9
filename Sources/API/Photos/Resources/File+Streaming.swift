import PhotosCore
import PhotosEngine

extension File {
    /// Passes the file's bytes to `visit` chunk by chunk. Throws at the end if the bytes were not those of `hash`.
    func stream(
        checking hash: ContentHash?, isCancelled: () -> Bool = { false }, visit: (UnsafeRawBufferPointer) throws -> Void
    )
        throws
    {
        let found = try SHA256.hash(self) { chunk, _ in
            if isCancelled() { throw PhotoError.requestCancelled }
            try visit(chunk)
        }
        guard hash == nil || hash == found.hash else {
            throw PhotoError(.invalidResource, "\(path) is damaged or has changed: its SHA-256 is not the one recorded")
        }
    }
}
