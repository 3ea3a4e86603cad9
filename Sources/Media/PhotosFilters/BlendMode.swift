/// How a picture combines with its background. The formulas are those of the W3C's Compositing and Blending Level 1.
package enum BlendMode: Sendable, Codable {
    // These work on premultiplied pixels, alpha included.
    case sourceOver, sourceIn, sourceOut, sourceAtop, addition, product, minimum, maximum
    // These blend the colours where both are opaque, and are otherwise like `sourceOver`.
    case multiply, screen, overlay, darken, lighten, hardLight, softLight, difference, exclusion, colorDodge, colorBurn

    @inline(__always)
    func composite(_ source: Pixel, over backdrop: Pixel) -> Pixel {
        switch self {
        case .sourceOver: source + backdrop * (1 - source.w)
        case .sourceIn: source * backdrop.w
        case .sourceOut: source * (1 - backdrop.w)
        case .sourceAtop: source * backdrop.w + backdrop * (1 - source.w)
        case .addition: (source + backdrop).withAlpha((source.w + backdrop.w).saturated)
        case .product: source * backdrop
        case .minimum: pointwiseMin(source, backdrop)
        case .maximum: pointwiseMax(source, backdrop)
        case .multiply: Self.blend(source, backdrop, *)
        case .screen: Self.blend(source, backdrop) { $0 + $1 - $0 * $1 }
        case .overlay: Self.blend(source, backdrop) { Self.hardLight(source: $1, backdrop: $0) }
        case .darken: Self.blend(source, backdrop) { min($0, $1) }
        case .lighten: Self.blend(source, backdrop) { max($0, $1) }
        case .hardLight: Self.blend(source, backdrop, Self.hardLight)
        case .softLight: Self.blend(source, backdrop, Self.softLight)
        case .difference: Self.blend(source, backdrop) { abs($0 - $1) }
        case .exclusion: Self.blend(source, backdrop) { $0 + $1 - 2 * $0 * $1 }
        case .colorDodge: Self.blend(source, backdrop) { ($1 / (1 - $0.saturated)).saturated }
        case .colorBurn: Self.blend(source, backdrop) { 1 - ((1 - $1) / $0.saturated).saturated }
        }
    }

    @inline(__always)
    private static func hardLight(source: Float, backdrop: Float) -> Float {
        source <= 0.5 ? 2 * source * backdrop : 1 - 2 * (1 - source) * (1 - backdrop)
    }

    @inline(__always)
    private static func softLight(source: Float, backdrop: Float) -> Float {
        guard source > 0.5 else { return backdrop - (1 - 2 * source) * backdrop * (1 - backdrop) }
        let lifted: Float = backdrop <= 0.25 ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : backdrop.squareRoot()
        return backdrop + (2 * source - 1) * (lifted - backdrop)
    }

    @inline(__always)
    private static func blend(_ source: Pixel, _ backdrop: Pixel, _ channel: (Float, Float) -> Float) -> Pixel {
        let top = source.unpremultiplied
        let bottom = backdrop.unpremultiplied
        let blended = Pixel(channel(top.x, bottom.x), channel(top.y, bottom.y), channel(top.z, bottom.z), 1)
        let alone: Pixel = source * (1 - backdrop.w) + backdrop * (1 - source.w)
        return alone + blended * (source.w * backdrop.w)
    }
}
