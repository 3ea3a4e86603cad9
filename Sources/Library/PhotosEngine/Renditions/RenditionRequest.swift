import PhotosCatalog
import PhotosCore
import PhotosImaging

/// One picture that is wanted. Equal requests share their work.
package struct RenditionRequest: Hashable, Sendable {
    package let resource: ResourceRecord
    package let framing: Framing
    /// Whether the best cached picture will do, when it is too small.
    package var acceptsDegraded: Bool
    package var allowsNetwork: Bool
    package var color = ColorRequest.standard

    package init(
        _ resource: ResourceRecord, _ framing: Framing, acceptsDegraded: Bool = false, allowsNetwork: Bool = false
    ) {
        self.resource = resource
        self.framing = framing
        self.acceptsDegraded = acceptsDegraded
        self.allowsNetwork = allowsNetwork
    }

    /// Nil when the catalog does not know the picture's size.
    var plan: Framing.Plan? { resource.size.isEmpty ? nil : framing.plan(for: resource.size) }
}

/// How much of a picture's colour and light is wanted.
package struct ColorRequest: Hashable, Sendable {
    package static let standard = ColorRequest(range: .standard)

    package let range: ColorRange
    /// How many times brighter than white the screen can go. Nil takes all that the picture has.
    package let headroom: Float?

    package init(range: ColorRange, headroom: Float? = nil) {
        self.range = range
        self.headroom = headroom
    }

    /// Takes from a picture what is more than was asked for.
    func applied(to pixels: PixelBuffer) throws(ImagingError) -> PixelBuffer {
        var result = try pixels.limited(to: range)
        if let headroom { result.gainMap = result.gainMap?.limited(toHeadroom: headroom) }
        return result
    }
}

/// An upright picture.
package struct Rendition: Sendable {
    package let pixels: PixelBuffer
    /// It is the whole picture, and smaller than was asked.
    package let isDegraded: Bool

    package init(pixels: PixelBuffer, isDegraded: Bool) {
        self.pixels = pixels
        self.isDegraded = isDegraded
    }
}
