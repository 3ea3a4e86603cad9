import Foundation

/// Where a bucket is. It holds no secret, and a library saves it, so that a forgotten variable sends nothing astray.
package struct S3Server: Codable, Equatable, Sendable {
    /// Nil for Amazon's own.
    package var endpoint: String?
    package var region: String
    /// `host` or `path`. Nil for the default.
    package var style: String?
    /// The profile in `~/.aws` that has the keys. Nil for the default.
    package var profile: String?
}

/// How to reach a bucket. It comes from environment variables, from what a library has saved, and from `~/.aws`, in
/// that order. No other service is asked.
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

    /// The variables that win over what a profile says.
    package static let profileOverrides: Set = [
        "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_REGION", "AWS_DEFAULT_REGION",
        "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "PHOTOKIT_S3_STYLE",
    ]

    let bucket: String
    package let server: S3Server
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
    /// How long a server may take to join the parts of an upload, during which it sends next to nothing.
    package var completionSeconds = 3600
    /// How often a request is tried while a person waits for it.
    package var attempts = 5
    /// How long a request of a sync pauses in all before it gives up.
    package var patienceSeconds: TimeInterval = 900
    /// It doubles with each retry.
    package var firstRetrySeconds = 0.25
    /// A larger object goes up in parts, so that a failure costs one part. S3 takes none below 5 MiB.
    package var partSize = 32 << 20
    package var now: @Sendable () -> Date = { Date() }
    package var sleep: @Sendable (TimeInterval) -> Void = { Thread.sleep(forTimeInterval: $0) }

    package init(bucket: String, environment: [String: String], saved: S3Server? = nil) throws(StoreError) {
        let variables = Variables(environment: environment)
        let profileName = try variables.first("AWS_PROFILE", "AWS_DEFAULT_PROFILE") ?? saved?.profile
        let profile = try AWSProfile(name: profileName ?? "default", environment: environment)
        self.bucket = bucket
        credentials = try Self.credentials(for: bucket, variables: variables, profile: profile)
        certificates = try variables.first("AWS_CA_BUNDLE") ?? profile["ca_bundle"] ?? ""
        server = try Self.server(variables: variables, saved: saved, profile: profile, profileName: profileName)
        if let patience = try variables.first("PHOTOKIT_S3_PATIENCE") {
            guard let seconds = UInt32(patience) else {
                throw StoreError(.refused, "PHOTOKIT_S3_PATIENCE must be a number of seconds")
            }
            patienceSeconds = TimeInterval(seconds)
        }
        let region = server.region
        let custom = server.endpoint
        guard Self.isPlain(region) else { throw StoreError(.refused, "AWS_REGION is not a name such as eu-west-1") }

        let amazon = "https://s3.\(region).amazonaws.com" + (region.hasPrefix("cn-") ? ".cn" : "")
        guard let url = URLComponents(string: custom ?? amazon), let scheme = url.scheme?.lowercased(),
            ["http", "https"].contains(scheme), let name = url.encodedHost?.lowercased(), !name.isEmpty,
            url.user == nil, url.query == nil
        else {
            // The value is not repeated, since a URL can hold a password.
            throw StoreError(.refused, "AWS_ENDPOINT_URL must look like https://host:port, with no user or password")
        }
        // Amazon's certificate does not cover a bucket with a dot in its name.
        let style = server.style ?? (custom == nil && !bucket.contains(".") ? "host" : "path")
        guard ["host", "path"].contains(style) else {
            throw StoreError(.refused, "PHOTOKIT_S3_STYLE must be host or path")
        }
        self.scheme = scheme
        isLoopback = ["localhost", "127.0.0.1", "[::1]"].contains(name)
        host = (style == "host" ? "\(bucket)." : "") + name + (url.port.map { ":\($0)" } ?? "")
        basePath = (url.path.split(separator: "/").map(String.init) + (style == "path" ? [bucket] : []))
            .map { "/" + $0 }.joined()
    }

    private struct Variables {
        let environment: [String: String]

        /// Returns the first of these variables that is not empty. Throws if it holds a control character.
        func first(_ names: String...) throws(StoreError) -> String? {
            guard let name = names.first(where: { environment[$0]?.isEmpty == false }), let value = environment[name]
            else { return nil }
            guard value.utf8.allSatisfy({ $0 >= 0x20 }) else {
                throw StoreError(.refused, "\(name) holds a line break or another control character")
            }
            return value
        }
    }

    /// Returns the keys in the environment, or else those of the profile.
    private static func credentials(for bucket: String, variables: Variables, profile: AWSProfile) throws(StoreError)
        -> Credentials
    {
        let keyID = try variables.first("AWS_ACCESS_KEY_ID")
        let secret = try variables.first("AWS_SECRET_ACCESS_KEY")
        if let keyID, let secret {
            return Credentials(keyID: keyID, secret: secret, token: try variables.first("AWS_SESSION_TOKEN"))
        }
        let need = "s3://\(bucket) needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY to be set"
        guard keyID == nil, secret == nil else { throw StoreError(.refused, "\(need), and only one of them is") }
        guard profile["role_arn"] == nil, let keyID = profile["aws_access_key_id"],
            let secret = profile["aws_secret_access_key"]
        else {
            let fetchesKeys = profile["role_arn", "sso_session", "sso_start_url", "credential_process"] != nil
            let cause =
                fetchesKeys
                ? "gets its keys from elsewhere, which `aws configure export-credentials --format env` can do"
                : profile.exists ? "has no keys" : "does not exist"
            throw StoreError(.refused, "\(need), since the profile '\(profile.name)' in ~/.aws \(cause)")
        }
        return Credentials(keyID: keyID, secret: secret, token: profile["aws_session_token"])
    }

    /// Finds the server. A saved one holds unless the environment names another, and with it holds its region, since a
    /// bucket never changes its region.
    private static func server(variables: Variables, saved: S3Server?, profile: AWSProfile, profileName: String?)
        throws(StoreError) -> S3Server
    {
        let endpoint = try variables.first("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
        let style = try variables.first("PHOTOKIT_S3_STYLE")
        if let saved, endpoint == nil || endpoint == saved.endpoint {
            return S3Server(
                endpoint: saved.endpoint, region: saved.region, style: style ?? saved.style, profile: profileName)
        }
        let region = try variables.first("AWS_REGION", "AWS_DEFAULT_REGION") ?? saved?.region ?? profile["region"]
        let profileStyle = profile["s3.addressing_style"].flatMap { ["path": "path", "virtual": "host"][$0] }
        return S3Server(
            endpoint: endpoint ?? profile["s3.endpoint_url", "endpoint_url"], region: region ?? "us-east-1",
            style: style ?? profileStyle, profile: profileName)
    }

    /// Whether a name is safe as a part of a host name.
    static func isPlain(_ name: some StringProtocol) -> Bool {
        guard let first = name.first, first.isLetter || first.isNumber else { return false }
        return name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-._".contains($0)) }
    }
}
