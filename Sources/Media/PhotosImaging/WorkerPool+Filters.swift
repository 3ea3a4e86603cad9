import Foundation
import PhotosCore
@_exported import PhotosFilters

/// A picture that a filter graph starts from.
package struct FilterInput: Sendable {
    package let bytes: ImageSource
    package let size: PixelSize
    /// Nil for an encoded file, such as a JPEG.
    package let bitmap: BitmapLayout?

    package init(_ bytes: ImageSource, size: PixelSize, bitmap: BitmapLayout? = nil) {
        self.bytes = bytes
        self.size = size
        self.bitmap = bitmap
    }
}

/// The pixels that a ``FilterRequest`` asked for.
package struct FilterResult: Sendable {
    package let size: PixelSize
    package let bytes: Data
    package let isOpaque: Bool
}

extension WorkerPool {
    /// Leaves room in a message for what surrounds the request.
    private static let longestRequest = 15 << 20

    /// Has a worker compute a graph whose sources are `inputs`, and blocks until that is done.
    package func filter(_ request: FilterRequest, inputs: [FilterInput], ticket: WorkTicket = WorkTicket())
        throws(ImagingError) -> FilterResult
    {
        let names = inputs.compactMap { input -> String? in
            if case .file = input.bytes { input.bytes.name } else { nil }
        }
        let action = "render \(names.isEmpty ? "the image" : names.joined(separator: " with "))"
        var request = request
        let source: ImageSource
        do {
            try Self.check(request)
            source = try Self.pack(inputs, into: &request.sources)
        } catch {
            throw ImagingError((error as? ImagingError)?.kind ?? .unavailable, "cannot \(action): \(error)")
        }
        let size = request.area.size
        let byteCount = size.width * size.height * request.format.bytesPerPixel
        return try wait { completion in
            submit(.filter(request), source, action: action, ticket, completion) { reply throws(ImagingError) in
                guard case .filtered(let isOpaque) = reply.message else { throw Self.wrongReply }
                let bytes = try Self.bytes(of: reply, count: byteCount)
                guard bytes.count == byteCount else { throw Self.wrongReply }
                return FilterResult(size: size, bytes: bytes, isOpaque: isOpaque)
            }
        }
    }

    /// Throws for a request that could not be sent, which would otherwise look like a worker's crash.
    private static func check(_ request: FilterRequest) throws(ImagingError) {
        guard request.area.size.isRenderable else {
            throw ImagingError(.invalidRequest, "a picture cannot be \(request.area.size) pixels")
        }
        guard let message = try? JSONEncoder().encode(request) else {
            throw ImagingError(.invalidRequest, "the arguments of a filter give a number that is not finite")
        }
        guard message.count <= longestRequest else {
            throw ImagingError(.invalidRequest, "the tables of its filters take more than 15 MB")
        }
    }

    /// A job has one file, so several inputs are put one after another in a file in memory.
    private static func pack(_ inputs: [FilterInput], into sources: inout [FilterRequest.Source]) throws -> ImageSource
    {
        sources = inputs.map { FilterRequest.Source(size: $0.size, bitmap: $0.bitmap) }
        // A worker refuses an empty file.
        guard inputs.count > 1 else { return inputs.first?.bytes ?? .bytes(Data([0])) }
        let packed = try MemoryFile.empty()
        var offset = 0
        for (index, input) in inputs.enumerated() {
            let bytes =
                switch input.bytes {
                case .file(let file): try file.readAll()
                case .bytes(let bytes): bytes
                }
            try packed.write(bytes, at: offset)
            sources[index].range = offset..<offset + bytes.count
            offset += bytes.count
        }
        return .file(packed)
    }
}
