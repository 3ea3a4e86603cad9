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
    /// The pixels have it already. An encoded picture does not, since its other metadata must be added first.
    package let gainMap: GainMap?

    package init(_ facts: RenderFacts, _ answer: Data, output: RenderRequest.Output) throws(ImagingError) {
        var bytes = answer
        self.facts = facts
        gainMap = try facts.gainMap?.take(from: &bytes)
        guard output == .pixels else {
            pixels = nil
            encoded = bytes
            return
        }
        var picture = try PixelBuffer(size: facts.size, hasAlpha: facts.hasAlpha, format: facts.format, bytes: bytes)
        picture.gainMap = gainMap
        pixels = picture
        encoded = nil
    }

    package subscript<Value>(dynamicMember path: KeyPath<RenderFacts, Value>) -> Value { facts[keyPath: path] }
}
