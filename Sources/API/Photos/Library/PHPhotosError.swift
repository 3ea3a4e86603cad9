import Foundation
import PhotosCore

/// The domain of every ``PHPhotosError``.
public let PHPhotosErrorDomain = "PHPhotosErrorDomain"
/// The key under which a `multipleIdentifiersFound` error lists the matches.
public let PHLocalIdentifiersErrorKey = "PHLocalIdentifiersErrorKey"

/// A failure with Apple's code. Its `localizedDescription` names the cause.
///
/// ```swift
/// do {
///     try PHPhotoLibrary.shared().performChangesAndWait { PHAssetChangeRequest(for: asset).isHidden = true }
/// } catch PHPhotosError.notEnoughSpace {
///     print("The disk is full")
/// }
/// ```
public struct PHPhotosError: Error, CustomNSError, LocalizedError, Hashable, CustomStringConvertible {
    /// Apple's error codes.
    public enum Code: Int, Sendable {
        /// A failure that has no code of its own.
        case internalError = -1
        /// The request was cancelled, or the person refused the change.
        case userCancelled = 3072
        /// The library no longer has the history since that token.
        case persistentChangeTokenExpired = 3105
        /// The library cannot be opened or read.
        case libraryVolumeOffline = 3114
        /// Apple's code for a library that another program has taken over.
        case relinquishingLibraryBundleToWriter = 3142
        /// Apple's code for a change of the system's library.
        case switchingSystemPhotoLibrary = 3143
        /// The file is only in the remote, and the request does not allow network access.
        case networkAccessRequired = 3164
        /// A transfer to or from the remote failed.
        case networkError = 3169
        /// No object has that identifier.
        case identifierNotFound = 3201
        /// Apple's code for an identifier that matches several objects.
        case multipleIdentifiersFound = 3202
        /// The history cannot say which objects a change touched.
        case persistentChangeDetailsUnavailable = 3210
        /// The change is not allowed for that object, or its values are not valid.
        case changeNotSupported = 3300
        /// Apple's code for work that was interrupted and may be tried again.
        case operationInterrupted = 3301
        /// A file is damaged, or is not of the kind that it was given as.
        case invalidResource = 3302
        /// A file that is needed is missing.
        case missingResource = 3303
        /// The disk is full.
        case notEnoughSpace = 3305
        /// The asset has nothing of the kind that was requested, such as a video.
        case requestNotSupportedForAsset = 3306
        /// Something is larger than the library allows.
        case limitExceeded = 3307
        /// The program's access is restricted.
        case accessRestricted = 3310
        /// The owner has refused this program the access that it needs.
        case accessUserDenied = 3311
        /// Apple's code for a library inside a folder that a file provider syncs.
        case libraryInFileProviderSyncRoot = 5423

        /// The older name of ``internalError``.
        public static var invalid: Code { .internalError }

        /// Lets `catch PHPhotosError.userCancelled` match by code.
        public static func ~= (match: Code, error: any Error) -> Bool {
            let error = error as NSError
            return error.domain == PHPhotosErrorDomain && error.code == match.rawValue
        }
    }

    /// The kind of failure.
    public let code: Code
    private let details: Handoff<[String: Any]>

    /// Makes an error, as a mock may need to.
    public init(_ code: Code, userInfo: [String: Any] = [:]) {
        self.code = code
        details = Handoff(userInfo)
    }

    package init(_ code: Code, _ message: String) { self.init(code, userInfo: [NSLocalizedDescriptionKey: message]) }

    /// Gives any failure from below the public API its code, and keeps its message.
    package init(_ error: any Error) {
        if let error = error as? PHPhotosError {
            self = error
        } else {
            let cause = PhotoError(error)
            self.init(Code(rawValue: cause.code.rawValue) ?? .internalError, cause.description)
        }
    }

    /// The same as ``PHPhotosErrorDomain``.
    public static var errorDomain: String { PHPhotosErrorDomain }
    /// The raw value of ``code``.
    public var errorCode: Int { code.rawValue }
    /// Details of the failure, such as its message.
    public var userInfo: [String: Any] { details.value }
    /// The same as ``userInfo``, for `NSError`.
    public var errorUserInfo: [String: Any] { userInfo }
    /// The message that names the cause, if there is one.
    public var errorDescription: String? { userInfo[NSLocalizedDescriptionKey] as? String }
    /// The message, or else the domain and the code.
    public var description: String { errorDescription ?? "\(PHPhotosErrorDomain) \(errorCode) (\(code))" }

    /// Whether two errors have the same code and message.
    public static func == (left: Self, right: Self) -> Bool {
        left.code == right.code && left.errorDescription == right.errorDescription
    }

    /// Hashes the code.
    public func hash(into hasher: inout Hasher) { hasher.combine(code) }

    /// Short for ``Code/invalid``, for use in a `catch` clause.
    public static var invalid: Code { .invalid }
    /// Short for ``Code/internalError``, for use in a `catch` clause.
    public static var internalError: Code { .internalError }
    /// Short for ``Code/userCancelled``, for use in a `catch` clause.
    public static var userCancelled: Code { .userCancelled }
    /// Short for ``Code/persistentChangeTokenExpired``, for use in a `catch` clause.
    public static var persistentChangeTokenExpired: Code { .persistentChangeTokenExpired }
    /// Short for ``Code/libraryVolumeOffline``, for use in a `catch` clause.
    public static var libraryVolumeOffline: Code { .libraryVolumeOffline }
    /// Short for ``Code/relinquishingLibraryBundleToWriter``, for use in a `catch` clause.
    public static var relinquishingLibraryBundleToWriter: Code { .relinquishingLibraryBundleToWriter }
    /// Short for ``Code/switchingSystemPhotoLibrary``, for use in a `catch` clause.
    public static var switchingSystemPhotoLibrary: Code { .switchingSystemPhotoLibrary }
    /// Short for ``Code/networkAccessRequired``, for use in a `catch` clause.
    public static var networkAccessRequired: Code { .networkAccessRequired }
    /// Short for ``Code/networkError``, for use in a `catch` clause.
    public static var networkError: Code { .networkError }
    /// Short for ``Code/identifierNotFound``, for use in a `catch` clause.
    public static var identifierNotFound: Code { .identifierNotFound }
    /// Short for ``Code/multipleIdentifiersFound``, for use in a `catch` clause.
    public static var multipleIdentifiersFound: Code { .multipleIdentifiersFound }
    /// Short for ``Code/persistentChangeDetailsUnavailable``, for use in a `catch` clause.
    public static var persistentChangeDetailsUnavailable: Code { .persistentChangeDetailsUnavailable }
    /// Short for ``Code/changeNotSupported``, for use in a `catch` clause.
    public static var changeNotSupported: Code { .changeNotSupported }
    /// Short for ``Code/operationInterrupted``, for use in a `catch` clause.
    public static var operationInterrupted: Code { .operationInterrupted }
    /// Short for ``Code/invalidResource``, for use in a `catch` clause.
    public static var invalidResource: Code { .invalidResource }
    /// Short for ``Code/missingResource``, for use in a `catch` clause.
    public static var missingResource: Code { .missingResource }
    /// Short for ``Code/notEnoughSpace``, for use in a `catch` clause.
    public static var notEnoughSpace: Code { .notEnoughSpace }
    /// Short for ``Code/requestNotSupportedForAsset``, for use in a `catch` clause.
    public static var requestNotSupportedForAsset: Code { .requestNotSupportedForAsset }
    /// Short for ``Code/limitExceeded``, for use in a `catch` clause.
    public static var limitExceeded: Code { .limitExceeded }
    /// Short for ``Code/accessRestricted``, for use in a `catch` clause.
    public static var accessRestricted: Code { .accessRestricted }
    /// Short for ``Code/accessUserDenied``, for use in a `catch` clause.
    public static var accessUserDenied: Code { .accessUserDenied }
    /// Short for ``Code/libraryInFileProviderSyncRoot``, for use in a `catch` clause.
    public static var libraryInFileProviderSyncRoot: Code { .libraryInFileProviderSyncRoot }
}

/// The older spelling of the raw value of ``PHPhotosError/Code/internalError``.
public let PHPhotosErrorInvalid = PHPhotosError.invalid.rawValue
/// The older spelling of the raw value of ``PHPhotosError/Code/userCancelled``.
public let PHPhotosErrorUserCancelled = PHPhotosError.userCancelled.rawValue
/// The older spelling of the raw value of ``PHPhotosError/Code/libraryVolumeOffline``.
public let PHPhotosErrorLibraryVolumeOffline = PHPhotosError.libraryVolumeOffline.rawValue
/// The older spelling of the raw value of ``PHPhotosError/Code/relinquishingLibraryBundleToWriter``.
public let PHPhotosErrorRelinquishingLibraryBundleToWriter = PHPhotosError.relinquishingLibraryBundleToWriter.rawValue
/// The older spelling of the raw value of ``PHPhotosError/Code/switchingSystemPhotoLibrary``.
public let PHPhotosErrorSwitchingSystemPhotoLibrary = PHPhotosError.switchingSystemPhotoLibrary.rawValue

/// Runs `body`, and turns whatever it throws into a ``PHPhotosError``.
package func withPhotosError<Result>(_ body: () throws -> Result) throws -> Result {
    do { return try body() } catch { throw PHPhotosError(error) }
}
