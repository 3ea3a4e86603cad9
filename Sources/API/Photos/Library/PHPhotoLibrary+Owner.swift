import PhotosEngine

extension PHPhotoLibrary {
    /// Runs `body` on the engine's library, or throws if the program lacks full access. Only the library's owner and
    /// programs with full access may manage it.
    package func asOwner<Result>(_ body: (Library) throws -> Result) throws -> Result {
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
