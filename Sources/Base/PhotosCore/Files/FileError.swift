import Foundation

/// A failed system call.
package struct FileError: Error, Sendable, Equatable, CustomStringConvertible, LocalizedError {
    package let operation: FileOperation
    package let path: FilePath
    /// The `errno` value.
    package let code: Int32

    package init(_ operation: FileOperation, _ path: FilePath, code: Int32) {
        self.operation = operation
        self.path = path
        self.code = code
    }

    package var cause: String { String(cString: strerror(code)) }
    package var description: String { "cannot \(operation.rawValue) \(path): \(cause)" }
    package var errorDescription: String? { description }
    /// Whether the call failed because nothing has that name. After any other failure, the file may or may not exist.
    package var isNotFound: Bool { code == ENOENT || code == ENOTDIR }
    package var isDiskFull: Bool { code == ENOSPC || code == EDQUOT }
    /// Whether the disk is read-only, or this account lacks the permission.
    package var isRefusal: Bool { code == EROFS || code == EACCES || code == EPERM }
}

/// The kinds of call that pass through ``FileSystem``. The raw value is the verb in a message.
package enum FileOperation: String, Sendable {
    case open, create, read, write, sync, rename, remove, list, inspect, lock, watch
    /// Asks how much room a disk has.
    case measure
    /// Asks whether a file or a folder may be written.
    case change
}
