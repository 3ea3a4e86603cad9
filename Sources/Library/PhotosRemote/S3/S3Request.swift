import Foundation
import PhotosCore

/// One call of the S3 API.
struct S3Request {
    let method: String
    /// In the bucket, with the prefix. Nil for the bucket itself.
    let key: String?
    var query: [String: String] = [:]
    /// The names are in lower case.
    var headers: [String: String] = [:]
    /// The server refuses bytes that do not have the hash.
    var payload: (source: ObjectBody, range: Range<Int>, hash: ContentHash)?
    /// The codes of errors that the caller wants as answers, and not thrown.
    var expectedErrors: Set<String> = []
    /// Whether the server may work for minutes before it answers.
    var isSlow = false
    /// Where the server has sent this request instead.
    var redirection: (scheme: String, host: String, path: String)?

    init(_ method: String, _ key: String?, query: [String: String] = [:], body: ObjectBody? = nil) {
        self.method = method
        self.key = key
        self.query = query
        payload = body.map { ($0, 0..<$0.byteCount, $0.hash) }
    }

    /// Signs with Signature Version 4. libcurl could, but how it orders and escapes a URL depends on its version.
    func signed(with settings: S3Settings) throws -> HTTPRequest {
        let ownPath = settings.basePath + (key.map { "/" + $0 } ?? "/")
        let (scheme, host, plainPath) = redirection ?? (settings.scheme, settings.host, ownPath)
        let path = Self.escaped(plainPath, keepingSlashes: true)
        let parameters = query.sorted { $0.key < $1.key }.map { "\($0)=\(Self.escaped($1))" }.joined(separator: "&")
        let time = settings.now().compactStamp
        let hash = try (payload?.hash ?? SHA256.hash(Data())).description
        var headers = headers.merging(["host": host, "x-amz-date": time, "x-amz-content-sha256": hash]) { $1 }
        headers["x-amz-security-token"] = settings.credentials.token

        let sorted = headers.sorted { $0.key < $1.key }
        let names = sorted.map(\.key).joined(separator: ";")
        let canonical = [method, path, parameters, sorted.map { "\($0):\($1)\n" }.joined(), names, hash]
        let scopeParts = [String(time.prefix { $0 != "T" }), settings.server.region, "s3", "aws4_request"]
        let algorithm = "AWS4-HMAC-SHA256"
        let scope = scopeParts.joined(separator: "/")
        let digest = try SHA256.hash(Data(canonical.joined(separator: "\n").utf8))
        let signature = try (scopeParts + ["\(algorithm)\n\(time)\n\(scope)\n\(digest)"])
            .reduce(Array("AWS4\(settings.credentials.secret)".utf8)) {
                try Primitives.hmac(key: $0, message: Array($1.utf8))
            }
        headers["authorization"] =
            "\(algorithm) Credential=\(settings.credentials.keyID)/\(scope), SignedHeaders=\(names), "
            + "Signature=\(ContentHash(bytes: signature))"
        return HTTPRequest(
            method: method, url: "\(scheme)://\(host)\(path)\(query.isEmpty ? "" : "?")\(parameters)",
            headers: headers, body: payload.map { ($0.source, $0.range) },
            stallSeconds: isSlow ? settings.completionSeconds : settings.stallSeconds)
    }

    /// States the MD5 of the payload, unless that is done or there is none. Returns whether it did.
    mutating func addMD5() throws -> Bool {
        guard let (source, range, _) = payload, headers["content-md5"] == nil else { return false }
        let digest = try Primitives.md5 { try source.forEachChunk(in: range, $0) }
        headers["content-md5"] = Data(digest).base64EncodedString()
        return true
    }

    /// Percent-encodes every byte except ASCII letters, digits and `-_.~`.
    private static func escaped(_ text: String, keepingSlashes: Bool = false) -> String {
        var result = ""
        for byte in text.utf8 {
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9", "-", "_", ".", "~": result.unicodeScalars.append(.init(byte))
            case "/" where keepingSlashes: result += "/"
            default: result += String(format: "%%%02X", byte)
            }
        }
        return result
    }
}
