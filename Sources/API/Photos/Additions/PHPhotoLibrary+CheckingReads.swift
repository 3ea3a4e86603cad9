import PhotosCore

extension PHPhotoLibrary {
    /// The first fault of the enclosing ``checkingReads(_:)`` call. Nil outside one.
    @TaskLocal static var firstFault: Locked<PHPhotosError?>?

    /// Runs `body`, and throws if a call in it that cannot throw, such as a fetch, could not read its library. Not in
    /// Apple's PhotoKit.
    ///
    /// Such a call gives an empty result, which would pass for the truth. So the fault replaces whatever `body` returns
    /// or throws, and from the fault on, change blocks in `body` fail. Like `use`, it does not reach your own queues.
    ///
    /// ```swift
    /// let count = try PHPhotoLibrary.checkingReads { PHAsset.fetchAssets(with: nil).count }
    /// ```
    public static func checkingReads<Result>(_ body: () throws -> Result) throws -> Result {
        try $firstFault.withValue(firstFault ?? Locked(nil)) {
            let result = Swift.Result(catching: body)
            try checkReads()
            return try result.get()
        }
    }

    /// Throws the fault that the enclosing ``checkingReads(_:)`` call has met so far. Call it before you show or keep
    /// a result.
    public static func checkReads() throws {
        if let fault = firstFault?.current { throw fault }
    }
}
