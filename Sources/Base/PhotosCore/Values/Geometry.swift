/// A size in whole pixels.
package struct PixelSize: Hashable, Sendable, CustomStringConvertible {
    package var width: Int
    package var height: Int

    package static let zero = PixelSize(width: 0, height: 0)

    package init(width: Int, height: Int) {
        self.width = width
        self.height = height
    }

    package var isEmpty: Bool { width <= 0 || height <= 0 }
    package var transposed: PixelSize { PixelSize(width: height, height: width) }
    package var description: String { "\(width)x\(height)" }

    /// The largest size of this ratio inside `box`, never larger than this one.
    package func fitting(_ box: PixelSize) -> PixelSize { reduced(toward: box, choosing: min) }

    /// The smallest size of this ratio that covers `box`, never larger than this one.
    package func covering(_ box: PixelSize) -> PixelSize { reduced(toward: box, choosing: max) }

    /// Scales this size by the ratio to `box` that `choose` picks of the two, never enlarging it.
    private func reduced(toward box: PixelSize, choosing choose: (Double, Double) -> Double) -> PixelSize {
        guard !isEmpty else { return self }
        let scale = min(1, choose(Double(box.width) / Double(width), Double(box.height) / Double(height)))
        /// Scales one side, to at least one pixel.
        func side(_ length: Int) -> Int { max(1, Int((Double(length) * scale).rounded())) }
        return PixelSize(width: side(width), height: side(height))
    }
}

/// How stored pixels must be turned to stand upright. The raw values are EXIF's.
package enum Orientation: Int, Sendable, CaseIterable {
    case up = 1
    case upMirrored, down, downMirrored, leftMirrored
    /// Turn a quarter clockwise to show it.
    case right
    case rightMirrored
    /// Turn a quarter anticlockwise to show it.
    case left

    package var swapsSides: Bool { rawValue >= 5 }

    /// The upright size of pixels stored at `size`.
    package func upright(_ size: PixelSize) -> PixelSize { swapsSides ? size.transposed : size }
}
