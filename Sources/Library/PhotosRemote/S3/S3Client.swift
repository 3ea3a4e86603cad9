import Foundation
import PhotosCore
import PhotosFormats

/// Sends signed requests, retries after transient failures, and turns the others into clear errors.
struct S3Client: Sendable {
    let settings: S3Settings
    /// The store, as messages name it.
    let name: String
    var pace = Pace()
    private let http: HTTPClient
    /// Whether the server has ever answered this client.
    private let hasReachedServer = Locked(false)
    /// Whether the server has asked for an MD5, as a bucket with Object Lock does. It costs a pass over each upload.
    private let needsMD5 = Locked(false)

    private static let rangeNotSatisfiable = 416
    private static let redirectionStatuses = [307, 308]
    private static let mostRedirections = 5
    private static let transientStatuses = [408, 429, 500, 502, 503, 504]
    private static let transientCodes = [
        "InternalError", "SlowDown", "RequestTimeout", "IncompleteBody", "OperationAborted",
    ]
    private static let messageLimit = 300

    init(settings: S3Settings, name: String) {
        self.settings = settings
        self.name = name
        http = HTTPClient(settings: settings)
    }

    /// Signs and sends a request, with retries, and returns the response.
    @discardableResult
    func send(_ request: S3Request, progress: (Int) throws -> Void = { _ in }) throws -> HTTPResponse {
        try retrying(request) { request in
            try http.perform(request.signed(with: settings), pace: pace, streams: false, progress: progress) { _, _ in }
        }
    }

    /// Passes each byte of a range once: after a cut connection it asks for the rest.
    @discardableResult
    func read(_ key: String, range: Range<Int>, receive: (UnsafeRawBufferPointer) throws -> Void) throws -> HTTPResponse
    {
        var offset = range.lowerBound
        /// Requests the bytes that have not arrived yet, and passes them to `receive`.
        func attempt(_ request: S3Request) throws -> HTTPResponse {
            var request = request
            if offset > 0 || range.upperBound < .max {
                let last = range.upperBound < .max ? String(max(offset, range.upperBound - 1)) : ""
                request.headers["range"] = "bytes=\(offset)-\(last)"
            }
            var position: Int?
            return try http.perform(request.signed(with: settings), pace: pace, streams: true) { head, bytes in
                // A server may ignore the range, and send it all.
                let start = position ?? (head.headers["content-range"] == nil ? 0 : offset)
                position = start + bytes.count
                let wanted = bytes.dropFirst(max(0, offset - start)).prefix(range.upperBound - offset)
                offset += wanted.count
                if !wanted.isEmpty { try receive(UnsafeRawBufferPointer(rebasing: wanted)) }
            }
        }
        return try retrying(S3Request("GET", key), advance: { offset }, attempt: attempt)
    }

    /// Runs `attempt` until it succeeds, fails for good or has used up its tries.
    ///
    /// - Parameter advance: How far a transfer has come. An attempt that gets further starts the count afresh.
    private func retrying(_ request: S3Request, advance: () -> Int = { 0 }, attempt: (S3Request) throws -> HTTPResponse)
        throws -> HTTPResponse
    {
        var request = request
        if needsMD5.current { _ = try request.addMD5() }
        var retries = S3Retries(settings: settings, pace: pace)
        while true {
            let before = advance()
            let failure: StoreError
            var answer: HTTPResponse?
            do {
                let response = try followingRedirections(request, attempt: attempt)
                hasReachedServer.withLock { $0 = true }
                guard let error = error(in: response, to: request) else { return response }
                if Self.asksForMD5(response), try request.addMD5() {
                    needsMD5.withLock { $0 = true }
                    continue
                }
                failure = error
                answer = response
            } catch let error as HTTPFailure {
                failure = StoreError(
                    error.mayBeTransient ? .offline : .refused,
                    "the connection to \(name) at \(settings.host) failed: \(error.cause)")
            }
            guard failure.kind == .offline else { throw failure }
            if advance() > before { retries = S3Retries(settings: settings, pace: pace) }
            try retries.pause(after: failure, response: answer, hasReachedServer: hasReachedServer.current)
        }
    }

    /// Makes one attempt, and repeats it wherever the server sends it. Amazon does so for a bucket that is new.
    private func followingRedirections(_ request: S3Request, attempt: (S3Request) throws -> HTTPResponse) throws
        -> HTTPResponse
    {
        var request = request
        for _ in 0...Self.mostRedirections {
            let response = try attempt(request)
            guard Self.redirectionStatuses.contains(response.status), let location = response.headers["location"]
            else { return response }
            let scheme = request.redirection?.scheme ?? settings.scheme
            let origin = URL(string: "\(scheme)://\(request.redirection?.host ?? settings.host)")
            guard let url = URL(string: location, relativeTo: origin),
                let target = URLComponents(url: url, resolvingAgainstBaseURL: true), let host = target.encodedHost,
                let newScheme = target.scheme?.lowercased(), [scheme, "https"].contains(newScheme)
            else { throw StoreError(.refused, "\(name) redirects to an address that is invalid or not encrypted") }
            let path = target.path.isEmpty ? "/" : target.path
            request.redirection = (newScheme, host + (target.port.map { ":\($0)" } ?? ""), path)
        }
        throw StoreError(.refused, "\(name) redirects in a circle")
    }

    /// Whether a server refuses an upload for want of an MD5. Servers differ in their codes for that.
    private static func asksForMD5(_ response: HTTPResponse) -> Bool {
        let body = MarkupElement(answer: response.body)
        return ["InvalidRequest", "MissingContentMD5"].contains(body["Code"])
            || body["Message"]?.lowercased().contains("content-md5") == true
    }

    /// Returns the error that a response stands for. Nil for a success, and for a range beyond the object's end.
    private func error(in response: HTTPResponse, to request: S3Request) -> StoreError? {
        if response.isSuccess, request.method != "POST" { return nil }
        let body = MarkupElement(answer: response.body)
        // Completing an upload can fail after the status has gone out.
        if response.isSuccess, !body.hasWhole("Error") {
            let isCutShort = request.isSlow && response.body.allSatisfy { $0 <= UInt8(ascii: " ") }
            return isCutShort ? StoreError(.offline, "\(name) hung up before it had answered") : nil
        }
        // The answer to a HEAD has no body to give the cause, so the caller finds that out.
        if request.method == "HEAD", !Self.transientStatuses.contains(response.status) { return nil }
        if response.status == Self.rangeNotSatisfiable { return nil }
        let code = body["Code"] ?? ""
        if request.expectedErrors.contains(code) { return nil }
        let object = request.key ?? "the listing"
        switch code {
        case "NoSuchKey": return StoreError(.missing, "\(object) is missing from \(name)")
        case "InvalidObjectState": return StoreError(.archived, "\(object) in \(name) is in cold storage")
        case "NoSuchUpload":
            return StoreError(.corrupt, "the upload of \(object) to \(name) was ended by another device")
        case "NoSuchBucket": return StoreError(.refused, "there is no bucket \(settings.bucket) at \(settings.host)")
        case "InvalidAccessKeyId": return refusal("it does not know the key in AWS_ACCESS_KEY_ID")
        case "SignatureDoesNotMatch": return refusal("AWS_SECRET_ACCESS_KEY is not the secret of AWS_ACCESS_KEY_ID")
        case "ExpiredToken", "InvalidToken", "InvalidTokenId": return refusal("AWS_SESSION_TOKEN is wrong or too old")
        case "RequestTimeTooSkewed":
            return refusal(
                "this machine's clock is wrong. It says \(settings.now()), and the server's says "
                    + quoted(response.headers["date"] ?? "otherwise"))
        case "XAmzContentSHA256Mismatch", "BadDigest", "InvalidDigest":
            return StoreError(.corrupt, "what was sent as \(object) to \(name) does not have its checksum")
        default: break
        }
        if response.status < 500, let region = response.headers["x-amz-bucket-region"] ?? body["Region"],
            region != settings.server.region
        {
            return refusal("the bucket is in another region: set AWS_REGION to \(quoted(region))")
        }
        let mayBeTransient = Self.transientStatuses.contains(response.status) || Self.transientCodes.contains(code)
        let detail = quoted([String(response.status), code, body["Message"] ?? ""].joined(separator: " "))
        return StoreError(
            mayBeTransient ? .offline : .refused, "\(name) answered \(request.method) of \(object) with \(detail)")
    }

    /// Returns the error that says that the store refused access.
    private func refusal(_ cause: String) -> StoreError { StoreError(.refused, "\(name) refused access: \(cause)") }

    /// Makes a server's text fit for a message: without credentials, on one line, and short.
    private func quoted(_ text: String) -> String {
        let words = settings.credentials.removed(from: text).split(whereSeparator: \.isWhitespace)
        return String(words.joined(separator: " ").prefix(Self.messageLimit))
    }
}
