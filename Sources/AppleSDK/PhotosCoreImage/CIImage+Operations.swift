import Foundation
import PhotosCore
import PhotosImaging

// Each of these returns at once. With an absurd argument, it gives an image that a context refuses to render.
extension CIImage {
    /// The extent grows to whole pixels.
    public func transformed(by matrix: CGAffineTransform) -> CIImage {
        replacing(contents.node.transformed(by: matrix, sampling: contents.sampling))
    }

    /// The same as ``transformed(by:)``, which always averages the pixels that it shrinks.
    public func transformed(by matrix: CGAffineTransform, highQualityDownsample: Bool) -> CIImage {
        transformed(by: matrix)
    }

    /// The part inside a rectangle, which stays where it is on the plane.
    public func cropped(to rect: CGRect) -> CIImage { replacing(contents.node.cropped(to: rect)) }

    /// The image with its edges repeated outwards without end, so that a blur does not fade them.
    public func clampedToExtent() -> CIImage { clamped(to: extent) }

    /// The part inside a rectangle, with its edges repeated outwards without end.
    public func clamped(to rect: CGRect) -> CIImage { replacing(contents.node.clamped(to: rect)) }

    /// This image over another. The result has the properties of this one, or else of the other.
    public func composited(over background: CIImage) -> CIImage {
        (properties.isEmpty ? background : self).replacing(
            contents.node.composited(over: background.contents.node, mode: .sourceOver))
    }

    /// The extent grows by three times `sigma` on each side.
    public func applyingGaussianBlur(sigma: Double) -> CIImage { replacing(contents.node.blurred(sigma: sigma)) }

    /// The part inside a rectangle, made opaque.
    public func settingAlphaOne(in extent: CGRect) -> CIImage {
        let opaque = RGBAMatrix(rows: [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], .zero], bias: [0, 0, 0, 1])
        return replacing(ImageNode(.kernel(.matrix(opaque)), of: contents.node, extent: .infinite).cropped(to: extent))
    }

    /// The same image, which the next transform reads without interpolating, as for enlarging a bar code.
    public func samplingNearest() -> CIImage { sampling(.nearest) }

    /// The same image, which the next transform interpolates. That is the default.
    public func samplingLinear() -> CIImage { sampling(.linear) }

    /// The result of a built-in filter. For an unknown filter or key, it is an image that cannot be rendered.
    public func applyingFilter(_ filterName: String, parameters params: [String: Any] = [:]) -> CIImage {
        guard let definition = FilterDefinition.all[filterName] else {
            return replacing(contents.node.refused("there is no filter named \(filterName)"))
        }
        if let key = params.keys.first(where: { !definition.keys.contains($0) }) {
            return replacing(contents.node.refused("\(filterName) has no input named \(key)"))
        }
        let values = definition.defaults.merging(params) { $1 }.merging([kCIInputImageKey: self]) { $1 }
        return replacing(definition.output(for: values))
    }

    /// The transform that ``oriented(_:)`` applies.
    public func orientationTransform(for orientation: CGImagePropertyOrientation) -> CGAffineTransform {
        orientationTransform(forExifOrientation: Int32(orientation.rawValue))
    }

    public func orientationTransform(forExifOrientation orientation: Int32) -> CGAffineTransform {
        CGAffineTransform(uprighting: extent, Orientation(rawValue: Int(orientation)) ?? .up)
    }

    private func sampling(_ sampling: Sampling) -> CIImage {
        var changed = contents
        changed.sampling = sampling
        return CIImage(changed)
    }
}
