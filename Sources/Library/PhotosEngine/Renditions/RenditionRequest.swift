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

/// An upright sRGB picture.
package struct Rendition: Sendable {
    package let pixels: PixelBuffer
    /// It is the whole picture, and smaller than was asked.
    package let isDegraded: Bool

    package init(pixels: PixelBuffer, isDegraded: Bool) {
        self.pixels = pixels
        self.isDegraded = isDegraded
    }
}
