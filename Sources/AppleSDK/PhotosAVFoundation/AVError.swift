import Foundation
import PhotosImaging

public let AVFoundationErrorDomain = "AVFoundationErrorDomain"

/// A failure to read or export a video or a sound. Its description names the file and the cause.
public struct AVError: CustomNSError, LocalizedError, CustomStringConvertible {
    /// The reasons for which an operation on media can fail.
    public enum Code: Int, Sendable {
        case unknown = -11800
        case diskFull = -11807
        case exportFailed = -11820
        case decodeFailed = -11821
        case invalidSourceMedia = -11822
        case fileAlreadyExists = -11823
        case fileFormatNotRecognized = -11828
        case decoderNotFound = -11833
        case operationNotSupportedForAsset = -11838
        case operationCancelled = -11878
    }

    public static var errorDomain: String { AVFoundationErrorDomain }

    public let code: Code
    public let description: String

    public var errorCode: Int { code.rawValue }
    public var errorDescription: String? { description }
    public var errorUserInfo: [String: Any] { [NSLocalizedDescriptionKey: description] }

    init(_ code: Code, _ description: String) {
        self.code = code
        self.description = description
    }

    /// `blame` is the code to use when the file is at fault.
    init(_ error: any Error, blame: Code) {
        let imaging = error as? ImagingError
        let code =
            imaging?.kind == .cancelled ? .operationCancelled : imaging?.isCausedByFile == true ? blame : .unknown
        self.init(code, String(describing: error))
    }
}
