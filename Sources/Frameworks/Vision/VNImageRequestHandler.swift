import Foundation
import PhotosCore
import PhotosImaging

/// The key of an option for a handler. Apple's options describe a camera, and the requests here need none.
public struct VNImageOption: Hashable, RawRepresentable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }
}

/// Performs requests on one picture. A file is turned upright as it states, unless an orientation is given.
open class VNImageRequestHandler: NSObject {
    private let decode: () throws -> PixelBuffer
    private lazy var picture = Result(catching: decode)

    private init(decode: @escaping () throws -> PixelBuffer) { self.decode = decode }

    /// Makes a handler for pixels.
    public convenience init(
        cgImage image: CGImage, orientation: CGImagePropertyOrientation = .up, options: [VNImageOption: Any] = [:]
    ) {
        self.init { try image.pixelBuffer().upright(from: Orientation(orientation)) }
    }

    /// Makes a handler for an image of Core Image.
    public convenience init(
        ciImage image: CIImage, orientation: CGImagePropertyOrientation = .up, options: [VNImageOption: Any] = [:]
    ) {
        self.init {
            guard let decoded = image.decoded() else { throw VNErrorCode.invalidImage.error("the image has no pixels") }
            return try decoded.pixelBuffer().upright(from: Orientation(orientation))
        }
    }

    /// Makes a handler for the bytes of a file.
    public convenience init(
        data imageData: Data, orientation: CGImagePropertyOrientation? = nil, options: [VNImageOption: Any] = [:]
    ) {
        self.init { try Self.decode(.bytes(imageData), orientation: orientation) }
    }

    /// Makes a handler for a file.
    public convenience init(
        url imageURL: URL, orientation: CGImagePropertyOrientation? = nil, options: [VNImageOption: Any] = [:]
    ) {
        self.init { try Self.decode(.file(FileSystem().open(FilePath(imageURL))), orientation: orientation) }
    }

    /// Performs each request and calls its handler. It returns when all have ended, and throws the first error.
    open func perform(_ requests: [VNRequest]) throws {
        if let error = requests.compactMap({ $0.perform(on: picture) }).first { throw error }
    }

    private static func decode(_ source: ImageSource, orientation: CGImagePropertyOrientation?) throws -> PixelBuffer {
        guard let pixels = try WorkerPool.shared.render(source, RenderRequest(upright: orientation == nil)).pixels
        else {
            throw VNErrorCode.invalidImage.error("the file has no pixels")
        }
        return try pixels.upright(from: orientation.map(Orientation.init) ?? .up)
    }
}

extension Orientation {
    fileprivate init(_ orientation: CGImagePropertyOrientation) {
        self = Self(rawValue: Int(orientation.rawValue)) ?? .up
    }
}
