import Photos
import PhotosEditing

/// A refusal, with a reason that can be shown to the person.
struct HTTPError: Error {
    let status: Int
    let reason: String
    let headers: [String: String]

    init(_ status: Int, _ reason: String, headers: [String: String] = [:]) {
        self.status = status
        self.reason = reason
        self.headers = headers
    }

    /// For a failed system call.
    init(errno code: Int32, _ action: String) {
        let status = [EEXIST: 409, ENAMETOOLONG: 400, ENOSPC: 507, EDQUOT: 507][code] ?? 500
        self.init(status, "\(action): \(String(cString: strerror(code)))")
    }

    init(_ error: any Error) {
        switch error {
        case let error as HTTPError: self = error
        case let error as PHPhotosError: self.init(Self.status(of: error.code), error.description)
        case let error as EditError: self.init(422, error.errorDescription ?? "")
        case let error as AVError: self.init(error.code == .diskFull ? 507 : 422, error.localizedDescription)
        default: self.init(500, error.localizedDescription)
        }
    }

    private static func status(of code: PHPhotosError.Code) -> Int {
        switch code {
        case .identifierNotFound, .missingResource: 404
        case .changeNotSupported, .networkAccessRequired, .userCancelled: 409
        case .invalidResource, .requestNotSupportedForAsset: 422
        case .networkError: 502
        case .notEnoughSpace: 507
        default: 500
        }
    }
}
