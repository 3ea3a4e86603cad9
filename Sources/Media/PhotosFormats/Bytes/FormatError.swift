import Foundation

/// Why bytes could not be understood. The caller adds the file's name.
package struct FormatError: Error, Sendable, Equatable, CustomStringConvertible, LocalizedError {
    package let description: String

    package var errorDescription: String? { description }

    package init(_ description: String) { self.description = description }

    package static let truncated = FormatError("the data ends early")
    package static let unknownFormat = FormatError("not a picture, video or sound of a known format")
}
