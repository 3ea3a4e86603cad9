import PhotosCore

extension SIMD2<Double> {
    package init(_ size: PixelSize) { self.init(size.width, size.height) }
    package init(_ x: Int, _ y: Int) { self.init(x: Double(x), y: Double(y)) }
}

extension PixelSize {
    /// The nearest size in whole pixels, and at least one pixel.
    package init(nearest sides: SIMD2<Double>) {
        self.init(width: max(1, Int(sides.x.rounded())), height: max(1, Int(sides.y.rounded())))
    }
}
