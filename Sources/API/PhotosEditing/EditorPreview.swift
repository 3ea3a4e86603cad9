import Photos
import PhotosCore
import PhotosImaging

/// What an editor needs to show an asset's recipe, and to follow its sliders without asking for a render.
public struct EditorPreview: Encodable {
    /// The size in pixels of the picture that the recipe starts from.
    public let width: Int
    /// Its height.
    public let height: Int
    /// The recipe's frame.
    public let frame: Frame
    /// The recipe's sliders, apart from those at zero.
    public let sliders: [Slider: Double]
    /// The recipe's look.
    public let look: Look
    /// Whether the recipe has automatic enhancement on.
    public let auto: Bool
    /// What automatic enhancement adds to the sliders when it is on.
    public let automatic: [Slider: Double]
    /// The picture without the recipe, as a JPEG or a PNG with no profile.
    public let picture: Data
    /// Whether its levels are those of Display P3, and not of sRGB.
    public let isWide: Bool
    /// By how many stops it has been darkened, so that it holds the highlights that a RAW file has beyond white.
    public let darkening: Double

    /// Blocks while the picture is made, at most `side` pixels long.
    public init(of asset: PHAsset, side: Int) throws {
        let content = try EditedContent(of: asset, allowsNetwork: false)
        darkening = content.isRAW ? 2 : 0
        var request = RenderRequest(target: .fit(PixelSize(width: side, height: side)), range: .wide)
        request.previews = .never
        request.adjustments.exposure = -Float(darkening)
        let result = try content.render(request)
        guard let pixels = result.pixels else { throw EditError("\(asset.filename) has no picture") }
        // Without a profile, a browser passes the levels on as they are.
        let levels = try PixelBuffer(size: pixels.size, hasAlpha: pixels.hasAlpha, bytes: pixels.bytes)
        picture = try pixels.hasAlpha ? levels.pngData() : levels.jpegData(quality: 95)
        isWide = pixels.format.isWide
        width = result.sourceSize.width
        height = result.sourceSize.height
        frame = content.recipe.frame
        sliders = content.recipe.sliders
        look = content.recipe.look
        auto = content.recipe.automatic != nil
        automatic = try content.recipe.automatic ?? Enhancement.settings(for: content)
    }
}
