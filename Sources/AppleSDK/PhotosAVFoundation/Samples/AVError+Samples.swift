import PhotosCore
import PhotosFormats
import PhotosImaging

extension AVError {
    /// The failure of a reader or a writer. `action` is what it could not do, such as `read a.mov`.
    init(cannot action: String, _ error: any Error) {
        let cause = (error as? FileError).map(ExportError.init) ?? error as? ExportError
        let other = error is FormatError ? .invalidSourceMedia : (error as? AVError)?.code ?? .unknown
        self.init(cause?.kind.code ?? other, "cannot \(action): \(error)")
    }
}
