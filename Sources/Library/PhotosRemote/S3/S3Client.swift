import Foundation
import PhotosCore
import PhotosFormats

/// Sends signed requests, retries after transient failures, and turns the others into clear errors.
struct S3Client: Sendable {
    let settings: S3Settings
    /// The store, as messages name it.
    let name: String
    private let http: HTTPClient

    private static let rangeNotSatisfiable = 416
    private static let transientStatuses = [408, 429, 500, 502, 503, 504]
    private static let transientCodes = ["InternalError", "SlowDown", "RequestTimeout", "IncompleteBody"]
    private static let messageLimit = 300

    init(settings: S3Settings, name: String) {
        self.settings = settings
        self.name = name
        http = HTTPClient(settings: settings)
    }

    /// Signs and sends a request, with retries, and returns the response.
    @discardableResult
    func send(_ request: S3Request, progress: (Int) throws -> Void = { _ in }) throws -> HTTPResponse {
        try retrying(request) {
            try http.perform(request.signed(with: settings), streams: false, progress: progress) { _, _ in }
        }
    }

    /// Passes each byte of a range once: after a cut connection it asks for the rest.
    @discardableResult
    func read(_ key: String, range: Range<Int>, receive: (UnsafeRawBufferPointer) throws -> Void) throws -> HTTPResponse
    {
        var request = S3Request("GET", key)
        var offset = range.lowerBound
        /// Requests the bytes that have not arrived yet, and passes them to `receive`.
        func attempt() throws -> HTTPResponse {
            if offset > 0 || range.upperBound < .max {
                let last = range.upperBound < .max ? String(max(offset, range.upperBound - 1)) : ""
                request.headers["range"] = "bytes=\(offset)-\(last)"
            }
            var position: Int?
            return try http.perform(request.signed(with: settings), streams: true) { head, bytes in
                // A server may ignore the range, and send it all.
                let start = position ?? (head.headers["content-range"] == nil ? 0 : offset)
                position = start + bytes.count
                let wanted = bytes.dropFirst(max(0, offset - start)).prefix(range.upperBound - offset)
                offset += wanted.count
                if !wanted.isEmpty { try receive(UnsafeRawBufferPointer(rebasing: wanted)) }
            }
        }
        return try retrying(request, advance: { offset }, attempt: attempt)
    }

    /// Runs `attempt` until it succeeds, fails for good or has used up its tries, with exponential backoff.
    ///
    /// - Parameter advance: How far a transfer has come. An attempt that gets further starts the count afresh.
    private func retrying(_ request: S3Request, advance: () -> Int = { 0 }, attempt: () throws -> HTTPResponse) throws
        -> HTTPResponse
    {
        var failures = 0
        while true {
            let before = advance()
            let failure: StoreError
            do {
                let response = try attempt()
                guard let error = error(in: response, to: request) else { return response }
                failure = error
            } catch let error as HTTPFailure {
                failure = StoreError(
                    error.mayBeTransient ? .offline : .refused,
                    "the connection to \(name) at \(settings.host) failed: \(error.cause)")
            }
            guard failure.kind == .offline else { throw failure }
            failures = advance() > before ? 1 : failures + 1
            guard failures < settings.attempts else {
                throw StoreError(.offline, "\(failure) (tried \(failures) times)")
            }
            // The random factor keeps many threads from retrying at once.
            let delay = settings.firstRetrySeconds * Double(1 << (failures - 1)) * .random(in: 0.5...1)
            Thread.sleep(forTimeInterval: delay)
        }
    }

    /// Returns the error that a response stands for. Nil for a success, and for a range beyond the object's end.
    private func error(in response: HTTPResponse, to request: S3Request) -> StoreError? {
        if response.isSuccess, request.method != "POST" { return nil }
        let body = MarkupElement(answer: response.body)
        // Completing an upload can fail after the status has gone out.
        if response.isSuccess, !body.hasWhole("Error") { return nil }
        if response.status == Self.rangeNotSatisfiable { return nil }
        let code = body["Code"] ?? ""
        let object = request.key ?? "the listing"
        switch code {
        case "NoSuchKey": return StoreError(.missing, "\(object) is missing from \(name)")
        case "NoSuchBucket": return StoreError(.refused, "there is no bucket \(settings.bucket) at \(settings.host)")
        case "InvalidAccessKeyId": return refusal("it does not know the key in AWS_ACCESS_KEY_ID")
        case "SignatureDoesNotMatch": return refusal("AWS_SECRET_ACCESS_KEY is not the secret of AWS_ACCESS_KEY_ID")
        case "ExpiredToken", "InvalidToken", "InvalidTokenId": return refusal("AWS_SESSION_TOKEN is wrong or too old")
        case "RequestTimeTooSkewed":
            return refusal(
                "this machine's clock is wrong. It says \(settings.now()), and the server's says "
                    + quoted(response.headers["date"] ?? "otherwise"))
        case "XAmzContentSHA256Mismatch", "BadDigest":
            return StoreError(.corrupt, "what was sent as \(object) to \(name) does not have its checksum")
        default: break
        }
        if response.status < 500, let region = response.headers["x-amz-bucket-region"] ?? body["Region"],
            region != settings.region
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
