import Foundation
import PhotosImaging

// The operations that both images and filters are made of.
extension ImageNode {
    /// Changes each pixel by itself.
    func applying(_ kernel: PixelKernel) -> ImageNode { ImageNode(.kernel(kernel), of: self, extent: extent) }

    func applying(_ mix: Matrix3, bias: Double = 0) -> ImageNode {
        applying(.matrix(RGBAMatrix(mix, bias: SIMD3(repeating: bias))))
    }

    /// Applies a change to the levels of a colour space, in place of linear light.
    func inSpace(_ encoding: ColorEncoding, _ change: (ImageNode) -> ImageNode) -> ImageNode {
        change(applying(.encode(encoding))).applying(.decode(encoding))
    }

    func cropped(to rect: CGRect) -> ImageNode {
        guard rect.isUsable else { return refused("a crop is not a number, or lies more than a billion pixels out") }
        let kept = extent.overlap(with: rect)
        guard kept != extent else { return self }
        guard kept.grown(by: 0.001).contains(kept.wholePixels) || kept.isNull else {
            let cover = PixelKernel.cover(from: SIMD2(kept.origin), to: SIMD2(CGPoint(x: kept.maxX, y: kept.maxY)))
            return ImageNode(.kernel(cover), of: self, extent: kept)
        }
        return ImageNode(.crop, of: self, extent: kept)
    }

    /// Repeats the edges of a rectangle outwards without end.
    func clamped(to rect: CGRect) -> ImageNode {
        guard rect.isUsable else { return refused("a clamp is not a number, or lies more than a billion pixels out") }
        guard let edges = rect.pixelRect else { return self }
        guard !edges.size.isEmpty else { return cropped(to: .null) }
        return ImageNode(.clamp(edges), of: self, extent: .infinite)
    }

    func transformed(by transform: CGAffineTransform, sampling: Sampling = .linear) -> ImageNode {
        guard transform.numbers.allSatisfy(\.isReasonable) else {
            return refused("a transform has a value that is not a number, or is over a billion")
        }
        guard !transform.isIdentity, !extent.isNull else { return self }
        // Two transforms in a row become one, so that the pixels are resampled only once.
        if case .transform(let earlier, sampling)? = operation {
            return inputs[0].transformed(by: CGAffineTransform(earlier).concatenating(transform), sampling: sampling)
        }
        guard transform.a * transform.d != transform.b * transform.c else { return cropped(to: .null) }
        let moved = extent.isEndless ? extent : extent.applying(transform).wholePixels
        return ImageNode(.transform(transform.map, sampling), of: self, extent: moved)
    }

    /// The result reaches as far beyond the input as the blur does.
    func blurred(_ blur: Blur) -> ImageNode {
        blur.reach < 1 ? self : ImageNode(.blur(blur), of: self, extent: extent.grown(by: blur.reach))
    }

    func blurred(sigma: Double) -> ImageNode {
        guard sigma <= FilterLimits.radius else { return refusedRadius }
        // Less than this changes no 16-bit level.
        return sigma < 0.16 ? self : blurred(.gaussian(sigma: sigma))
    }

    /// Combines each pixel with the same one of a blurred copy, whose edges do not fade.
    func combinedWithBlur(sigma: Double, by kernel: PixelKernel) -> ImageNode {
        ImageNode(.kernel(kernel), of: self, clamped(to: extent).blurred(sigma: sigma), extent: extent)
    }

    func composited(over background: ImageNode, mode: BlendMode) -> ImageNode {
        let covered =
            switch mode {
            case .sourceIn, .product, .minimum: extent.overlap(with: background.extent)
            case .sourceOut: extent
            case .sourceAtop: background.extent
            default: extent.joined(with: background.extent)
            }
        return ImageNode(.kernel(.blend(mode)), of: self, background, extent: covered)
    }

    var refusedRadius: ImageNode { refused("a radius is not a number, or is over \(Int(FilterLimits.radius)) pixels") }
}

extension CGAffineTransform {
    var numbers: [Double] { [a, b, c, d, tx, ty].map(Double.init) }

    fileprivate init(_ map: AffineMap) {
        self.init(map.xAxis.x, map.xAxis.y, map.yAxis.x, map.yAxis.y, map.offset.x, map.offset.y)
    }

    /// A quarter turn that was made from an angle is not quite exact, and would be resampled for nothing.
    fileprivate var map: AffineMap {
        let exact = numbers.map { $0.rounded() != $0 && abs($0.rounded() - $0) < 1e-11 ? $0.rounded() : $0 }
        return AffineMap(xAxis: [exact[0], exact[1]], yAxis: [exact[2], exact[3]], offset: [exact[4], exact[5]])
    }
}
