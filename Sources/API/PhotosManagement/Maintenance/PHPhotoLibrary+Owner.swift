import Photos
import PhotosEngine

extension PHPhotoLibrary {
    /// Managing a library is for its owner, and for a program with full access.
    func asOwner<Result>(_ body: (Library) throws -> Result) throws -> Result {
        try withPhotosError {
            let engine = try engine()
            let status = request(.readWrite)
            guard status == .authorized else {
                throw PHPhotosError(
                    status == .restricted ? .accessRestricted : .accessUserDenied,
                    "\(program ?? "this program") needs full access to manage the library: see `photokit access`")
            }
            // An asset of a fetch result that cannot be read must not be passed over in silence.
            return try Self.checkingReads { try body(engine) }
        }
    }
}
