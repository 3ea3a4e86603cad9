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

    init(_ method: String, _ key: String?, query: [String: String] = [:], body: ObjectBody? = nil) {
        self.method = method
        self.key = key
        self.query = query
        payload = body.map { ($0, 0..<$0.byteCount, $0.hash) }
    }

    /// Signs with Signature Version 4. libcurl could, but how it orders and escapes a URL depends on its version.
    func signed(with settings: S3Settings) throws -> HTTPRequest {
        let path = Self.escaped(settings.basePath + (key.map { "/" + $0 } ?? "/"), keepingSlashes: true)
        let parameters = query.sorted { $0.key < $1.key }.map { "\($0)=\(Self.escaped($1))" }.joined(separator: "&")
        let time = settings.now().compactStamp
        let hash = try (payload?.hash ?? SHA256.hash(Data())).description
        var headers = headers.merging(["host": settings.host, "x-amz-date": time, "x-amz-content-sha256": hash]) { $1 }
        headers["x-amz-security-token"] = settings.credentials.token

        let sorted = headers.sorted { $0.key < $1.key }
        let names = sorted.map(\.key).joined(separator: ";")
        let canonical = [method, path, parameters, sorted.map { "\($0):\($1)\n" }.joined(), names, hash]
        let scopeParts = [String(time.prefix { $0 != "T" }), settings.region, "s3", "aws4_request"]
        let algorithm = "AWS4-HMAC-SHA256"
        let scope = scopeParts.joined(separator: "/")
        let digest = try SHA256.hash(Data(canonical.joined(separator: "\n").utf8))
        let signature = try (scopeParts + ["\(algorithm)\n\(time)\n\(scope)\n\(digest)"])
            .reduce(Array("AWS4\(settings.credentials.secret)".utf8), Self.hmac)
        headers["authorization"] =
            "\(algorithm) Credential=\(settings.credentials.keyID)/\(scope), SignedHeaders=\(names), "
            + "Signature=\(ContentHash(bytes: signature))"
        return HTTPRequest(
            method: method, url: "\(settings.scheme)://\(settings.host)\(path)\(query.isEmpty ? "" : "?")\(parameters)",
            headers: headers, body: payload.map { ($0.source, $0.range) })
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

    /// Computes HMAC-SHA256, as RFC 2104 defines it.
    private static func hmac(key: [UInt8], message: String) throws -> [UInt8] {
        let blockSize = 64
        let short = key.count > blockSize ? try SHA256.hash(key).bytes : key
        let block = short + [UInt8](repeating: 0, count: blockSize - short.count)
        let inner = try SHA256.hash(block.map { $0 ^ 0x36 } + Array(message.utf8))
        return try SHA256.hash(block.map { $0 ^ 0x5C } + inner.bytes).bytes
    }
}
