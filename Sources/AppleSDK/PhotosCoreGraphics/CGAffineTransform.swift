import Foundation
import PhotosCore

/// Takes (x, y) to (a·x + c·y + tx, b·x + d·y + ty).
public struct CGAffineTransform: Hashable, Sendable {
    public var a: CGFloat
    public var b: CGFloat
    public var c: CGFloat
    public var d: CGFloat
    public var tx: CGFloat
    public var ty: CGFloat

    public static let identity = Self(scaleX: 1, y: 1)

    public init(a: CGFloat, b: CGFloat, c: CGFloat, d: CGFloat, tx: CGFloat, ty: CGFloat) {
        self.a = a
        self.b = b
        self.c = c
        self.d = d
        self.tx = tx
        self.ty = ty
    }

    public init(_ a: CGFloat, _ b: CGFloat, _ c: CGFloat, _ d: CGFloat, _ tx: CGFloat, _ ty: CGFloat) {
        self.init(a: a, b: b, c: c, d: d, tx: tx, ty: ty)
    }

    public init(translationX x: CGFloat, y: CGFloat) { self.init(1, 0, 0, 1, x, y) }
    public init(scaleX x: CGFloat, y: CGFloat) { self.init(x, 0, 0, y, 0, 0) }
    public init(rotationAngle angle: CGFloat) { self.init(cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0) }

    public var isIdentity: Bool { self == .identity }

    /// This transform, then `next`.
    public func concatenating(_ next: Self) -> Self {
        let origin = CGPoint(x: tx, y: ty).applying(next)
        let across = CGSize(width: a, height: b).applying(next)
        let along = CGSize(width: c, height: d).applying(next)
        return Self(across.width, across.height, along.width, along.height, origin.x, origin.y)
    }

    public func translatedBy(x: CGFloat, y: CGFloat) -> Self { Self(translationX: x, y: y).concatenating(self) }
    public func scaledBy(x: CGFloat, y: CGFloat) -> Self { Self(scaleX: x, y: y).concatenating(self) }
    public func rotated(by angle: CGFloat) -> Self { Self(rotationAngle: angle).concatenating(self) }

    /// The same transform when it has no inverse.
    public func inverted() -> Self {
        let determinant = a * d - b * c
        guard determinant != 0 else { return self }
        return Self(d / determinant, -b / determinant, -c / determinant, a / determinant, 0, 0)
            .translatedBy(x: -tx, y: -ty)
    }

    /// Takes pixels stored at `size` to their upright places, with the origin at the top left.
    package init(uprighting size: CGSize, _ orientation: Orientation) {
        let width = size.width
        let height = size.height
        switch orientation {
        case .up: self = .identity
        case .upMirrored: self.init(-1, 0, 0, 1, width, 0)
        case .down: self.init(-1, 0, 0, -1, width, height)
        case .downMirrored: self.init(1, 0, 0, -1, 0, height)
        case .leftMirrored: self.init(0, 1, 1, 0, 0, 0)
        case .right: self.init(0, 1, -1, 0, height, 0)
        case .rightMirrored: self.init(0, -1, -1, 0, height, width)
        case .left: self.init(0, -1, 1, 0, 0, width)
        }
    }
}

extension CGPoint {
    public func applying(_ transform: CGAffineTransform) -> CGPoint {
        let turned = CGSize(width: x, height: y).applying(transform)
        return CGPoint(x: turned.width + transform.tx, y: turned.height + transform.ty)
    }
}

extension CGSize {
    /// Ignores the translation. A side may come out negative.
    public func applying(_ transform: CGAffineTransform) -> CGSize {
        CGSize(width: transform.a * width + transform.c * height, height: transform.b * width + transform.d * height)
    }

    package init(_ size: PixelSize) { self.init(width: size.width, height: size.height) }
}

extension CGRect {
    /// The smallest rectangle that holds the four transformed corners.
    public func applying(_ transform: CGAffineTransform) -> CGRect {
        guard !isNull else { return self }
        return [(minX, minY), (maxX, minY), (minX, maxY), (maxX, maxY)].reduce(.null) { bounds, corner in
            bounds.union(CGRect(origin: CGPoint(x: corner.0, y: corner.1).applying(transform), size: .zero))
        }
    }
}
