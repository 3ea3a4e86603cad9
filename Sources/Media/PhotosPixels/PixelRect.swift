import PhotosCore

/// A rectangle of whole pixels, measured from the top left.
package struct PixelRect: Hashable, Sendable, Codable, CustomStringConvertible {
    package var x: Int
    package var y: Int
    package var width: Int
    package var height: Int

    package init(x: Int, y: Int, width: Int, height: Int) {
        self.x = x
        self.y = y
        self.width = width
        self.height = height
    }

    package init(_ size: PixelSize) { self.init(x: 0, y: 0, width: size.width, height: size.height) }

    package var size: PixelSize { PixelSize(width: width, height: height) }
    package var description: String { "\(size) at \(x),\(y)" }

    /// The part that lies inside a picture of `bounds`, if any does.
    package func clipped(to bounds: PixelSize) -> PixelRect? {
        guard !size.isEmpty else { return nil }
        /// Returns where a span ends, but no further than `limit`, even if the sum overflows.
        func end(_ start: Int, _ length: Int, _ limit: Int) -> Int {
            let (sum, overflowed) = start.addingReportingOverflow(length)
            return overflowed ? limit : min(sum, limit)
        }
        let left = max(x, 0)
        let top = max(y, 0)
        let right = end(x, width, bounds.width)
        let bottom = end(y, height, bounds.height)
        guard left < right, top < bottom else { return nil }
        return PixelRect(x: left, y: top, width: right - left, height: bottom - top)
    }

    /// Where this rectangle of the upright picture lies among pixels stored at `size`.
    package func stored(in size: PixelSize, orientation: Orientation) -> PixelRect {
        var rect = orientation.swapsSides ? PixelRect(x: y, y: x, width: height, height: width) : self
        if [.upMirrored, .down, .rightMirrored, .left].contains(orientation) {
            rect.x = size.width - rect.x - rect.width
        }
        if [.down, .downMirrored, .right, .rightMirrored].contains(orientation) {
            rect.y = size.height - rect.y - rect.height
        }
        return rect
    }
}

extension PixelSize {
    /// The most pixels that a picture may have: half as many again as a 200 MP photo.
    package static let pixelLimit = 300_000_000

    /// Whether a picture can have this size.
    package var isRenderable: Bool { !isEmpty && width <= Self.pixelLimit / height }

    /// Throws unless a picture can have this size. Use it on a size that a file states.
    package func checkLimit() throws(ImagingError) {
        guard isRenderable else {
            throw ImagingError(.undecodable, "it claims \(self) pixels, and the limit is \(Self.pixelLimit)")
        }
    }
}
