/// A rectangle in fractions of a picture, from its top left corner.
package struct PictureRegion: Hashable, Sendable, Codable {
    package let x: Double
    package let y: Double
    package let width: Double
    package let height: Double

    /// Cuts a rectangle to the picture. Returns nil if none of it is left.
    package init?(x: Double, y: Double, width: Double, height: Double) {
        guard [x, y, width, height].allSatisfy(\.isFinite) else { return nil }
        // Six places are finer than a pixel, and make a rectangle the same after it was written and read again.
        func rounded(_ fraction: Double) -> Double { (fraction * 1e6).rounded() / 1e6 }
        func inside(_ fraction: Double) -> Double { min(max(fraction, 0), 1) }
        self.x = rounded(inside(x))
        self.y = rounded(inside(y))
        self.width = rounded(inside(x + width) - inside(x))
        self.height = rounded(inside(y + height) - inside(y))
        guard self.width > 0, self.height > 0 else { return nil }
    }

    /// The area that two rectangles share, as a fraction of the area that they cover together.
    package func overlap(with other: PictureRegion) -> Double {
        let across = min(x + width, other.x + other.width) - max(x, other.x)
        let down = min(y + height, other.y + other.height) - max(y, other.y)
        guard across > 0, down > 0 else { return 0 }
        return across * down / (width * height + other.width * other.height - across * down)
    }

    /// Where this rectangle of stored pixels lies once they are turned upright.
    package func upright(from orientation: Orientation) -> PictureRegion? {
        let left = [.upMirrored, .down, .rightMirrored, .left].contains(orientation) ? 1 - x - width : x
        let top = [.down, .downMirrored, .right, .rightMirrored].contains(orientation) ? 1 - y - height : y
        return orientation.swapsSides
            ? PictureRegion(x: top, y: left, width: height, height: width)
            : PictureRegion(x: left, y: top, width: width, height: height)
    }
}
