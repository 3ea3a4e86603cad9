import Foundation
import PhotosCore

/// The domain of every ``PHPhotosError``.
public let PHPhotosErrorDomain = "PHPhotosErrorDomain"
/// The key under which a `multipleIdentifiersFound` error lists the matches.
public let PHLocalIdentifiersErrorKey = "PHLocalIdentifiersErrorKey"

/// A failure with Apple's code. Its `localizedDescription` names the cause.
public struct PHPhotosError: Error, CustomNSError, LocalizedError, Hashable, CustomStringConvertible {
    /// Apple's error codes.
    public enum Code: Int, Sendable {
        case internalError = -1
        case userCancelled = 3072
        case persistentChangeTokenExpired = 3105
        case libraryVolumeOffline = 3114
        case relinquishingLibraryBundleToWriter = 3142
        case switchingSystemPhotoLibrary = 3143
        case networkAccessRequired = 3164
        case networkError = 3169
        case identifierNotFound = 3201
        case multipleIdentifiersFound = 3202
        case persistentChangeDetailsUnavailable = 3210
        case changeNotSupported = 3300
        case operationInterrupted = 3301
        case invalidResource = 3302
        case missingResource = 3303
        case notEnoughSpace = 3305
        case requestNotSupportedForAsset = 3306
        case limitExceeded = 3307
        case accessRestricted = 3310
        case accessUserDenied = 3311
        case libraryInFileProviderSyncRoot = 5423

        /// The older name of ``internalError``.
        public static var invalid: Code { .internalError }

        /// Lets `catch PHPhotosError.userCancelled` match by code.
        public static func ~= (match: Code, error: any Error) -> Bool {
            let error = error as NSError
            return error.domain == PHPhotosErrorDomain && error.code == match.rawValue
        }
    }

    public let code: Code
    private let details: Handoff<[String: Any]>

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

    public static var errorDomain: String { PHPhotosErrorDomain }
    public var errorCode: Int { code.rawValue }
    public var userInfo: [String: Any] { details.value }
    public var errorUserInfo: [String: Any] { userInfo }
    public var errorDescription: String? { userInfo[NSLocalizedDescriptionKey] as? String }
    public var description: String { errorDescription ?? "\(PHPhotosErrorDomain) \(errorCode) (\(code))" }

    public static func == (left: Self, right: Self) -> Bool {
        left.code == right.code && left.errorDescription == right.errorDescription
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(code) }

    public static var invalid: Code { .invalid }
    public static var internalError: Code { .internalError }
    public static var userCancelled: Code { .userCancelled }
    public static var persistentChangeTokenExpired: Code { .persistentChangeTokenExpired }
    public static var libraryVolumeOffline: Code { .libraryVolumeOffline }
    public static var relinquishingLibraryBundleToWriter: Code { .relinquishingLibraryBundleToWriter }
    public static var switchingSystemPhotoLibrary: Code { .switchingSystemPhotoLibrary }
    public static var networkAccessRequired: Code { .networkAccessRequired }
    public static var networkError: Code { .networkError }
    public static var identifierNotFound: Code { .identifierNotFound }
    public static var multipleIdentifiersFound: Code { .multipleIdentifiersFound }
    public static var persistentChangeDetailsUnavailable: Code { .persistentChangeDetailsUnavailable }
    public static var changeNotSupported: Code { .changeNotSupported }
    public static var operationInterrupted: Code { .operationInterrupted }
    public static var invalidResource: Code { .invalidResource }
    public static var missingResource: Code { .missingResource }
    public static var notEnoughSpace: Code { .notEnoughSpace }
    public static var requestNotSupportedForAsset: Code { .requestNotSupportedForAsset }
    public static var limitExceeded: Code { .limitExceeded }
    public static var accessRestricted: Code { .accessRestricted }
    public static var accessUserDenied: Code { .accessUserDenied }
    public static var libraryInFileProviderSyncRoot: Code { .libraryInFileProviderSyncRoot }
}

// The codes as they were spelled before `PHPhotosError`.
public let PHPhotosErrorInvalid = PHPhotosError.invalid.rawValue
public let PHPhotosErrorUserCancelled = PHPhotosError.userCancelled.rawValue
public let PHPhotosErrorLibraryVolumeOffline = PHPhotosError.libraryVolumeOffline.rawValue
public let PHPhotosErrorRelinquishingLibraryBundleToWriter = PHPhotosError.relinquishingLibraryBundleToWriter.rawValue
public let PHPhotosErrorSwitchingSystemPhotoLibrary = PHPhotosError.switchingSystemPhotoLibrary.rawValue

/// Runs `body`, and turns whatever it throws into a ``PHPhotosError``.
package func withPhotosError<Result>(_ body: () throws -> Result) throws -> Result {
    do { return try body() } catch { throw PHPhotosError(error) }
}
