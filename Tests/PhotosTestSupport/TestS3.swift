import Foundation

/// The S3 server that `scripts/test` runs on loopback.
package enum TestS3 {
    package static let bucket = "photos"
    /// Nil when there is no server, and the tests that need one are skipped.
    package static let endpoint = ProcessInfo.processInfo.environment["PHOTOKIT_TEST_S3"]
    /// SeaweedFS checks neither hashes nor clocks, and has no buckets in host names.
    package static let isMinIO =
        endpoint != nil && ProcessInfo.processInfo.environment["PHOTOKIT_TEST_SERVER"] != "seaweedfs"

    /// Every variable that a store reads, so that none of the person's own can lead elsewhere.
    package static func environment(endpoint: String) -> [String: String] {
        precondition(["127.0.0.1", "localhost"].contains(URL(string: endpoint)?.host), "tests stay on loopback")
        return [
            "AWS_ENDPOINT_URL": endpoint, "AWS_ENDPOINT_URL_S3": "", "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "testkey", "AWS_SECRET_ACCESS_KEY": "testsecret", "AWS_SESSION_TOKEN": "",
            "PHOTOKIT_S3_STYLE": "", "AWS_PROFILE": "", "AWS_CONFIG_FILE": "/dev/null",
            "AWS_SHARED_CREDENTIALS_FILE": "/dev/null",
        ]
    }
}
