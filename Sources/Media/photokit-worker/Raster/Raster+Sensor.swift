internal import CPhotosCodecs
import PhotosPixels

extension Raster {
    /// Copies what LibRaw has developed, and exposes it so that all but its brightest hundredth is below white. What is
    /// brighter is kept, so that an edit can bring it back.
    init(sensor pixels: photos_plane, isGrey: Bool) throws {
        let parts = try (0..<Int32(isGrey ? 1 : 3)).map { try Component(channel: $0, of: pixels, depth: .sixteen) }
        let mix: Mix = isGrey ? .grey(isFullRange: true) : .rgb
        let gamut: Gamut = isGrey ? .sRGB : .proPhoto
        let planes = (0..<3).map { parts[$0 % parts.count].plane }
        let unexposed = PlaneLight(planes: planes, mix: mix.weights, table: LightTable(gamut, .power(1)))
        // A frame that is all but black is not brightened without end.
        let darkestWhite: Float = 1 / 256
        let white = min(max(unexposed.nearlyBrightest, darkestWhite), 1)
        self.init(components: parts, model: .mixed(mix), color: .sensor(gamut, brightness: Double(1 / white)))
    }
}
