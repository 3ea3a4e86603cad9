import Photos

/// The domain of this module's errors, which are `NSError` values.
public let ALAssetsLibraryErrorDomain = "ALAssetsLibraryErrorDomain"

public let ALAssetsLibraryUnknownError = -1
public let ALAssetsLibraryWriteFailedError = -3300
public let ALAssetsLibraryWriteBusyError = -3301
public let ALAssetsLibraryWriteInvalidDataError = -3302
public let ALAssetsLibraryWriteIncompatibleDataError = -3303
public let ALAssetsLibraryWriteDataEncodingError = -3304
public let ALAssetsLibraryWriteDiskSpaceError = -3305
public let ALAssetsLibraryDataUnavailableError = -3310
public let ALAssetsLibraryAccessUserDeniedError = -3311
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
