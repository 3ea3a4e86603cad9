import Foundation
import PhotosImaging

extension CGRect {
    /// Arithmetic on an infinite rectangle leaves its sides huge, but no longer equal to those of `infinite`.
    var isEndless: Bool { width > 1e300 && height > 1e300 }

    /// Whether an image can have this extent.
    var isUsable: Bool {
        isNull || isEndless || [origin.x, origin.y, size.width, size.height].allSatisfy { Double($0).isReasonable }
    }

    /// The whole pixels that the rectangle touches. An edge that is whole but for rounding errors stays where it is.
    var wholePixels: CGRect {
        guard !isNull, !isEndless, isUsable else { return self }
        let slack = 0.001
        let left = (minX + slack).rounded(.down)
        let bottom = (minY + slack).rounded(.down)
        return CGRect(
            x: left, y: bottom, width: Swift.max(0, (maxX - slack).rounded(.up) - left),
            height: Swift.max(0, (maxY - slack).rounded(.up) - bottom))
    }

    /// The same in integers. Nil if the rectangle has no end, or is not usable.
    var pixelRect: PixelRect? {
        guard !isNull else { return PixelRect(.zero) }
        guard !isEndless, isUsable else { return nil }
        let whole = wholePixels
        return PixelRect(x: Int(whole.minX), y: Int(whole.minY), width: Int(whole.width), height: Int(whole.height))
    }

    /// Like `intersection`, but exact when one of the two has no end.
    func overlap(with other: CGRect) -> CGRect {
        let shared = isEndless ? other : other.isEndless ? self : intersection(other)
        return shared.isEmpty ? .null : shared.standardized
    }

    /// Like `union`, but exact when one of the two has no end.
    func joined(with other: CGRect) -> CGRect {
        if isEndless || other.isEndless { return .infinite }
        return isEmpty ? other : other.isEmpty ? self : union(other)
    }

    func grown(by margin: Double) -> CGRect { isNull || isEndless ? self : insetBy(dx: -margin, dy: -margin) }
}

extension Double {
    /// Whether it is a number, and within the limit for a filter's arguments.
    var isReasonable: Bool { abs(self) <= FilterLimits.magnitude }
}

extension SIMD2<Double> {
    init(_ point: CGPoint) { self.init(Double(point.x), Double(point.y)) }
}
