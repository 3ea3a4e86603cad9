import Foundation
import PhotosCore

/// Where a store is. The description is what a library saves, and reads back as the same address.
package enum StoreAddress: Hashable, Sendable, CustomStringConvertible {
    /// The path is absolute.
    case folder(FilePath)

    /// Reads a path or a `file:` URL.
    package init(_ text: String) throws(StoreError) {
        if text.hasPrefix("file:"), let url = URL(string: text), ["", "localhost"].contains(url.host ?? ""),
            url.path.hasPrefix("/")
        {
            self = .folder(FilePath(url.standardized))
        } else if !text.isEmpty, !text.contains("://"), !text.hasPrefix("file:") {
            self = .folder(FilePath(URL(fileURLWithPath: text).absoluteURL.standardized))
        } else {
            // The text is not repeated, since a URL can hold a password.
            throw StoreError(.refused, "that is not the address of a remote: give a folder")
        }
    }

    package var description: String {
        switch self {
        case .folder(let path): path.description
        }
    }

    /// - Parameter creating: Whether to make a missing folder. Its parent must exist.
    package func open(files: FileSystem = FileSystem(), creating: Bool = false) throws -> any ObjectStore {
        switch self {
        case .folder(let path):
            if creating, files.exists(path.parent) { try files.makeFolder(path, durably: true) }
            return try FolderStore(root: path, files: files)
        }
    }
}
