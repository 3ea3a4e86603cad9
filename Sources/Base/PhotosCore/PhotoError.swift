import Foundation

/// A failure below the public API. `Photos` turns it into a `PHPhotosError` with the same code.
package struct PhotoError: Error, Sendable, Equatable, CustomStringConvertible, LocalizedError {
    /// The raw values are those of `PHPhotosErrorDomain`.
    package enum Code: Int, Sendable {
        case internalError = -1
        case cancelled = 3072
        case changeTokenExpired = 3105
        case libraryUnavailable = 3114
        case networkAccessRequired = 3164
        case network = 3169
        case notFound = 3201
        case ambiguous = 3202
        case changeNotSupported = 3300
        case interrupted = 3301
        case invalidResource = 3302
        case missingResource = 3303
        case notEnoughSpace = 3305
        case notSupportedForAsset = 3306
        case limitExceeded = 3307
        case accessRestricted = 3310
        case accessDenied = 3311
    }

    package let code: Code
    /// Names the action, the file and the cause.
    package let description: String

    package var errorDescription: String? { description }

    package init(_ code: Code, _ description: String) {
        self.code = code
        self.description = description
    }

    /// Keeps the message of any error, and its code where it has one.
    package init(_ error: any Error) {
        switch error {
        case let error as PhotoError: self = error
        case let error as FileError: self.init(error.isDiskFull ? .notEnoughSpace : .internalError, error.description)
        default: self.init(.internalError, String(describing: error))
        }
    }
}
