import Photos

/// The domain of this module's errors, which are `NSError` values.
public let ALAssetsLibraryErrorDomain = "ALAssetsLibraryErrorDomain"

/// A failure that has no code of its own.
public let ALAssetsLibraryUnknownError = -1
/// Saving failed, for a reason that has no code of its own.
public let ALAssetsLibraryWriteFailedError = -3300
/// Apple's code for a library that is too busy to save.
public let ALAssetsLibraryWriteBusyError = -3301
/// The data to save is missing, or is not a picture or a video.
public let ALAssetsLibraryWriteInvalidDataError = -3302
/// Apple's code for data in a form that the library does not take.
public let ALAssetsLibraryWriteIncompatibleDataError = -3303
/// Apple's code for an image that could not be encoded.
public let ALAssetsLibraryWriteDataEncodingError = -3304
/// The disk is full.
public let ALAssetsLibraryWriteDiskSpaceError = -3305
/// The library or the asset's data cannot be reached.
public let ALAssetsLibraryDataUnavailableError = -3310
/// The owner has refused this program access.
public let ALAssetsLibraryAccessUserDeniedError = -3311
/// The program's access is restricted.
public let ALAssetsLibraryAccessGloballyDeniedError = -3312

func legacyError(_ code: Int, _ message: String) -> NSError {
    NSError(domain: ALAssetsLibraryErrorDomain, code: code, userInfo: [NSLocalizedDescriptionKey: message])
}

/// Keeps the message, and gives the nearest legacy code, or else `fallback`.
func legacyError(_ error: any Error, otherwise fallback: Int) -> NSError {
    if (error as NSError).domain == ALAssetsLibraryErrorDomain { return error as NSError }
    let cause = PHPhotosError(error)
    let code =
        switch cause.code {
        case .accessUserDenied: ALAssetsLibraryAccessUserDeniedError
        case .accessRestricted: ALAssetsLibraryAccessGloballyDeniedError
        case .notEnoughSpace: ALAssetsLibraryWriteDiskSpaceError
        case .libraryVolumeOffline: ALAssetsLibraryDataUnavailableError
        case .invalidResource where fallback == ALAssetsLibraryWriteFailedError,
            .missingResource where fallback == ALAssetsLibraryWriteFailedError:
            ALAssetsLibraryWriteInvalidDataError
        default: fallback
        }
    return legacyError(code, cause.description)
}
