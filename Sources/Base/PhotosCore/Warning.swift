import Foundation

/// Prints a warning to standard error, for a fault that the API has no way to return.
package func warn(_ message: String) {
    try? FileHandle.standardError.write(contentsOf: Data("OpenPhotoKit: \(message)\n".utf8))
}
