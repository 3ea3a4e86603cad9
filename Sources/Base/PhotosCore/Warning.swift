import Foundation

/// Tells the person about a fault that the API has no way to return.
package func warn(_ message: String) {
    try? FileHandle.standardError.write(contentsOf: Data("OpenPhotoKit: \(message)\n".utf8))
}
