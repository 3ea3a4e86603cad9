import PhotosCore

extension PixelSize {
    /// Nil unless both sides are there and believable.
    init?(_ width: Int?, _ height: Int?) {
        // With this limit, a count of pixels or of their bytes cannot overflow.
        let sides = 1...(1 << 24)
        guard let width, let height, sides.contains(width), sides.contains(height) else { return nil }
        self.init(width: width, height: height)
    }
}
