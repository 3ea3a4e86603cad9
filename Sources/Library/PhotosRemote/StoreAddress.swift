import Foundation
import PhotosCore

/// Where a store is. The description is what a library saves, and reads back as the same address.
package enum StoreAddress: Hashable, Sendable, CustomStringConvertible {
    /// The path is absolute.
    case folder(FilePath)
    /// The prefix may be empty, and has no slash at either end. ``S3Settings`` finds the server and the keys.
    case s3(bucket: String, prefix: String)

    /// Reads a path, a `file:` URL or `s3://bucket/prefix`.
    package init(_ text: String) throws(StoreError) {
        if text.hasPrefix("file:"), let url = URL(string: text), ["", "localhost"].contains(url.host ?? ""),
            url.path.hasPrefix("/")
        {
            self = .folder(FilePath(url.standardized))
        } else if text.hasPrefix("s3://"), case let parts = text.dropFirst("s3://".count).split(separator: "/"),
            let bucket = parts.first, S3Settings.isPlain(bucket), !parts.contains("."), !parts.contains(".."),
            // What looks like a user and a password must not be saved, even if a slash in it passes for a prefix.
            !text.contains("@")
        {
            self = .s3(bucket: String(bucket), prefix: parts.dropFirst().joined(separator: "/"))
        } else if !text.isEmpty, !text.contains("://"), !text.hasPrefix("file:") {
            self = .folder(FilePath(URL(fileURLWithPath: text).absoluteURL.standardized))
        } else {
            // The text is not repeated, since a URL can hold a password.
            throw StoreError(.refused, "that is not the address of a remote: give a folder or s3://bucket/prefix")
        }
    }

    package var description: String {
        switch self {
        case .folder(let path): path.description
        case .s3(let bucket, let prefix): "s3://\(bucket)\(prefix.isEmpty ? "" : "/")\(prefix)"
        }
    }

    /// - Parameters:
    ///   - creating: Whether to make a missing folder. Its parent must exist.
    ///   - server: Where a bucket was found before.
    ///   - environment: Variables to use in place of the process's.
    package func open(
        files: FileSystem = FileSystem(), creating: Bool = false, server: S3Server? = nil,
        environment: [String: String]? = nil
    ) throws -> any PacedStore {
        switch self {
        case .folder(let path):
            if creating, files.exists(path.parent) { try files.makeFolder(path, durably: true) }
            return try FolderStore(root: path, files: files)
        case .s3(let bucket, let prefix):
            let settings = try S3Settings(
                bucket: bucket, environment: environment ?? ProcessInfo.processInfo.environment, saved: server)
            return S3Store(prefix: prefix, settings: settings)
        }
    }
}
