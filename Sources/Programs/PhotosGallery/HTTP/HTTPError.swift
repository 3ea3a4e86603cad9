import Photos
import PhotosEditing

/// A refusal, with a reason that can be shown to the person.
struct HTTPError: LocalizedError {
    let status: Int
    let reason: String
    let headers: [String: String]

    var errorDescription: String? { reason }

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

    /// An error as a caller may hear it. What the library and the system say can name paths and other assets, so only
    /// the library's owner is told that.
    init(_ error: any Error, for caller: Caller) {
        self.init(error)
        guard !caller.ownsLibrary, !(error is HTTPError && (status < 500 || status == 503)) else { return }
        let reasons = [404: Self.notFound.reason, 422: "the file cannot be read", 507: "the server has no room for it"]
        self.init(status, reasons[status] ?? "the server cannot do that now")
    }

    /// The one answer for what does not exist and for what the caller may not know of.
    static let notFound = HTTPError(404, "nothing has that ID")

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
