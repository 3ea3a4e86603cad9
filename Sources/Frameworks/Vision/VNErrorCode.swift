import Foundation
import PhotosCore
import PhotosImaging
import PhotosModels

/// The domain of Vision's errors.
public let VNErrorDomain = "com.apple.Vision"

/// The codes that a request can fail with here. The raw values are Apple's.
public enum VNErrorCode: Int, Sendable {
    case requestCancelled = 1
    case invalidOption = 5
    case internalError = 9
    case invalidImage = 13
    /// The model is not installed, or is damaged.
    case invalidModel = 15
    case unsupportedRequest = 19

    func error(_ message: String) -> NSError {
        NSError(domain: VNErrorDomain, code: rawValue, userInfo: [NSLocalizedDescriptionKey: message])
    }

    /// Gives an error of any layer Vision's domain, and keeps its message.
    static func error(for error: any Error) -> any Error {
        switch error {
        case is MissingModel, is DamagedModel: invalidModel.error("\(error)")
        case is FileError: invalidImage.error("\(error)")
        case let error as ImagingError: (error.kind == .undecodable ? invalidImage : internalError).error("\(error)")
        default: (error as NSError).domain == VNErrorDomain ? error : internalError.error("\(error)")
        }
    }
}
