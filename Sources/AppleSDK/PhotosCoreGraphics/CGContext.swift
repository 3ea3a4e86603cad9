import Foundation

/// The quality of interpolation that a context is asked to use when it scales an image.
public enum CGInterpolationQuality: Int32, Sendable {
    case `default`, none, low, high, medium
}

/// A bitmap on which images and rectangles can be drawn. As on Apple's platforms, the origin is at the bottom left.
///
/// There are no paths and no text.
public final class CGContext {
    struct State {
        var transform = CGAffineTransform.identity
        /// Drawing is limited to what lies in all of these.
        var clips: [PlacedRect] = []
        var shouldAntialias = true
        var fill = CGColor.black
        var alpha: Float = 1
        var quality = CGInterpolationQuality.default
    }

    public let width: Int
    public let height: Int
    public let bytesPerRow: Int
    public let bitmapInfo: CGBitmapInfo
    public let colorSpace: CGColorSpace?
    let layout: PixelLayout
    let pixels: UnsafeMutablePointer<UInt8>
    var state = State()
    private var allowsAntialiasing = true
    private var savedStates: [State] = []
    private let ownsPixels: Bool

    /// Nil unless the pixels are 8-bit grey or 32-bit RGB. Pass nil for `data` to start with a clear bitmap, and 0 for
    /// `bytesPerRow` to have rows without padding.
    public init?(
        data: UnsafeMutableRawPointer?, width: Int, height: Int, bitsPerComponent: Int, bytesPerRow: Int,
        space: CGColorSpace, bitmapInfo: UInt32
    ) {
        let info = CGBitmapInfo(rawValue: bitmapInfo)
        let sides = 1...Int(Int32.max)
        guard bitsPerComponent == 8, sides.contains(width), sides.contains(height),
            let layout = PixelLayout(bitsPerPixel: space.model == .rgb ? 32 : 8, space: space, info: info)
        else { return nil }
        let rowLength = bytesPerRow == 0 ? width * layout.bytes : bytesPerRow
        guard rowLength >= width * layout.bytes, let memory = data ?? calloc(height, rowLength) else { return nil }
        self.width = width
        self.height = height
        self.bytesPerRow = rowLength
        self.bitmapInfo = info
        colorSpace = space
        self.layout = layout
        ownsPixels = data == nil
        pixels = memory.assumingMemoryBound(to: UInt8.self)
    }

    deinit { if ownsPixels { free(pixels) } }

    /// The first row is the top one.
    public var data: UnsafeMutableRawPointer? { UnsafeMutableRawPointer(pixels) }
    public var bitsPerComponent: Int { 8 }
    public var bitsPerPixel: Int { layout.bytes * 8 }
    public var ctm: CGAffineTransform { state.transform }

    /// With `none`, an image is drawn from its nearest pixels. Every other quality is smooth.
    public var interpolationQuality: CGInterpolationQuality {
        get { state.quality }
        set { state.quality = newValue }
    }

    /// A copy of the bitmap as it is now.
    public func makeImage() -> CGImage? {
        CGImage(
            width: width, height: height, bytesPerRow: bytesPerRow, bitmapInfo: bitmapInfo, space: colorSpace,
            layout: layout, bytes: Data(bytes: pixels, count: bytesPerRow * height))
    }

    public func saveGState() { savedStates.append(state) }
    public func restoreGState() { state = savedStates.popLast() ?? state }
    public func concatenate(_ transform: CGAffineTransform) { state.transform = transform.concatenating(ctm) }
    public func translateBy(x: CGFloat, y: CGFloat) { state.transform = ctm.translatedBy(x: x, y: y) }
    public func scaleBy(x: CGFloat, y: CGFloat) { state.transform = ctm.scaledBy(x: x, y: y) }
    public func rotate(by angle: CGFloat) { state.transform = ctm.rotated(by: angle) }
    public func setAlpha(_ alpha: CGFloat) { state.alpha = Float(CGColor(gray: 0, alpha: alpha).alpha) }
    public func setFillColor(_ color: CGColor) { state.fill = color }
    public func setFillColor(gray: CGFloat, alpha: CGFloat) { setFillColor(CGColor(gray: gray, alpha: alpha)) }

    public func setFillColor(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
        setFillColor(CGColor(red: red, green: green, blue: blue, alpha: alpha))
    }

    /// Limits later drawing to a rectangle.
    public func clip(to rect: CGRect) { state.clips.append(place(rect)) }

    /// Whether a pixel that an edge crosses is covered in part. Otherwise its centre decides. It is on at first.
    public func setShouldAntialias(_ shouldAntialias: Bool) { state.shouldAntialias = shouldAntialias }

    /// With false, ``setShouldAntialias(_:)`` has no effect. Unlike that, it is no part of the state that is saved.
    public func setAllowsAntialiasing(_ allowsAntialiasing: Bool) { self.allowsAntialiasing = allowsAntialiasing }

    /// Where a rectangle lies on the bitmap, under the present transform.
    func place(_ rect: CGRect) -> PlacedRect {
        PlacedRect(rect, transform: ctm, isAntialiased: allowsAntialiasing && state.shouldAntialias)
    }
}
