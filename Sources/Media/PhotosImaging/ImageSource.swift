import Foundation
import PhotosCore
@_exported import PhotosPixels
@_exported import PhotosWorkerProtocol

/// The bytes of a picture or a video. Their format is told by content.
package enum ImageSource: Sendable {
    case file(File)
    case bytes(Data)

    var name: String {
        switch self {
        case .file(let file): file.path.description
        case .bytes: "the data"
        }
    }

    /// Returns the source as an open file. Bytes are put in a sealed memory file.
    func open() throws(ImagingError) -> File {
        switch self {
        case .file(let file): file
        case .bytes(let bytes): try MemoryFile.sealed(bytes)
        }
    }
}

/// The answer to a ``RenderRequest``. The members of ``RenderFacts`` read as its own.
@dynamicMemberLookup
package struct RenderResult: Sendable {
    package let facts: RenderFacts
    /// Set when the request's output is `.pixels`.
    package let pixels: PixelBuffer?
    /// Set when the request's output is `.jpeg` or `.png`.
    package let encoded: Data?

    package subscript<Value>(dynamicMember path: KeyPath<RenderFacts, Value>) -> Value { facts[keyPath: path] }
}
