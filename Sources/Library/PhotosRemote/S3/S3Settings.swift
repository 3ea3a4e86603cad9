import Foundation

/// How to reach a bucket. It all comes from environment variables: no file is read, and no other service is asked.
package struct S3Settings: Sendable {
    /// The access keys. They are hidden from descriptions and from `dump`.
    struct Credentials: CustomReflectable, CustomStringConvertible {
        let keyID: String
        let secret: String
        let token: String?

        var description: String { "credentials" }
        var customMirror: Mirror { Mirror(self, children: []) }

        /// Takes the credentials out of text from a server, which may repeat what it was sent.
        func removed(from text: String) -> String {
            [token, secret, keyID].compactMap(\.self).reduce(text) { $0.replacingOccurrences(of: $1, with: "…") }
        }
    }

    let bucket: String
    let region: String
    let credentials: Credentials
    let scheme: String
    /// With the port, and in the host style with the bucket.
    package let host: String
    /// What comes before a key: nothing in the host style, else the bucket.
    package let basePath: String
    let isLoopback: Bool
    /// A file of certificates to trust. Empty for the system's.
    let certificates: String

    package var connectSeconds = 10
    /// How long a transfer may stand still.
    package var stallSeconds = 30
    package var attempts = 5
    /// It doubles with each retry.
    package var firstRetrySeconds = 0.25
    /// A larger object goes up in parts, so that a failure costs one part. S3 takes none below 5 MiB.
    package var partSize = 32 << 20
    package var now: @Sendable () -> Date = { Date() }

    package init(bucket: String, environment: [String: String]) throws(StoreError) {
        /// Returns the first of these environment variables that is not empty. Throws if it holds a control character.
        func variable(_ names: String...) throws(StoreError) -> String? {
            guard let name = names.first(where: { environment[$0]?.isEmpty == false }), let value = environment[name]
            else { return nil }
            guard value.utf8.allSatisfy({ $0 >= 0x20 }) else {
                throw StoreError(.refused, "\(name) holds a line break or another control character")
            }
            return value
        }
        guard let keyID = try variable("AWS_ACCESS_KEY_ID"), let secret = try variable("AWS_SECRET_ACCESS_KEY") else {
            throw StoreError(.refused, "s3://\(bucket) needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY to be set")
        }
        self.bucket = bucket
        credentials = Credentials(keyID: keyID, secret: secret, token: try variable("AWS_SESSION_TOKEN"))
        certificates = try variable("AWS_CA_BUNDLE") ?? ""
        region = try variable("AWS_REGION", "AWS_DEFAULT_REGION") ?? "us-east-1"
        guard Self.isPlain(region) else { throw StoreError(.refused, "AWS_REGION is not a name such as eu-west-1") }

        let custom = try variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
        let amazon = "https://s3.\(region).amazonaws.com" + (region.hasPrefix("cn-") ? ".cn" : "")
        guard let url = URLComponents(string: custom ?? amazon), let scheme = url.scheme?.lowercased(),
            ["http", "https"].contains(scheme), let name = url.encodedHost?.lowercased(), !name.isEmpty,
            url.user == nil, url.query == nil
        else {
            // The value is not repeated, since a URL can hold a password.
            throw StoreError(.refused, "AWS_ENDPOINT_URL must look like https://host:port, with no user or password")
        }
        // Amazon's certificate does not cover a bucket with a dot in its name.
        let style = try variable("PHOTOKIT_S3_STYLE") ?? (custom == nil && !bucket.contains(".") ? "host" : "path")
        guard ["host", "path"].contains(style) else {
            throw StoreError(.refused, "PHOTOKIT_S3_STYLE must be host or path")
        }
        self.scheme = scheme
        isLoopback = ["localhost", "127.0.0.1", "[::1]"].contains(name)
        host = (style == "host" ? "\(bucket)." : "") + name + (url.port.map { ":\($0)" } ?? "")
        basePath = (url.path.split(separator: "/").map(String.init) + (style == "path" ? [bucket] : []))
            .map { "/" + $0 }.joined()
    }

    /// Whether a name is safe as a part of a host name.
    static func isPlain(_ name: some StringProtocol) -> Bool {
        guard let first = name.first, first.isLetter || first.isNumber else { return false }
        return name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._".contains($0)) }
    }
}
