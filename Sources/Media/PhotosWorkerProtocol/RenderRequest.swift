import Foundation
import PhotosCore
import PhotosPixels

/// What to make of a picture or a video. Sizes and the crop speak of the upright picture.
package struct RenderRequest: Hashable, Sendable, Codable {
    /// The size of the result, measured against what the crop leaves.
    package enum Target: Hashable, Sendable, Codable {
        case full
        /// The largest size inside the box. Never enlarges.
        case fit(PixelSize)
        /// The smallest size that covers the box, with nothing cut off. Never enlarges.
        case cover(PixelSize)
        /// Just this size, stretched or enlarged if need be.
        case exact(PixelSize)
    }

    package enum Output: Hashable, Sendable, Codable {
        case pixels
        /// `quality` runs from 1 to 100. A transparent picture goes on white.
        case jpeg(quality: Int)
        case png
    }

    /// Which of the previews that a file embeds may stand in for its picture.
    package enum Previews: Hashable, Sendable, Codable {
        case any
        /// Not the thumbnail of a HEIC, which is compressed hard.
        case good
        /// None, unless the picture itself cannot be read. A RAW file is developed from its sensor data.
        case never
    }

    package var target: Target
    /// In pixels of the full upright picture. What lies outside the picture is dropped.
    package var crop: PixelRect?
    /// When false the pixels come as they are stored, and the result says how to turn them.
    package var upright: Bool
    /// For a video, the frame on show at this many seconds. Nil gives the poster.
    package var time: Double?
    package var output: Output
    /// Which frame or page of a still, as `StillDetails` counts them.
    package var page = 0
    package var range: ColorRange
    /// The frame of an edit, which takes the place of the target and the crop.
    package var geometry: Geometry?
    package var adjustments = Adjustments()
    package var previews = Previews.any

    package init(
        target: Target = .full, crop: PixelRect? = nil, upright: Bool = true, time: Double? = nil,
        output: Output = .pixels, range: ColorRange = .standard
    ) {
        self.range = range
        self.target = target
        self.crop = crop
        self.upright = upright
        self.time = time
        self.output = output
    }
}

/// What a render found out, apart from the pixels.
package struct RenderFacts: Sendable, Equatable, Codable {
    /// Of the result's pixels, as they are delivered.
    package var size: PixelSize
    /// How to turn the result upright: `.up` unless the request asked for the pixels as stored.
    package var orientation: Orientation
    /// Of the whole source, upright.
    package var sourceSize: PixelSize
    /// False when the source is known to be opaque, within the crop.
    package var hasAlpha: Bool
    /// Damage that decoding went past, such as a JPEG that ends early.
    package var warning: String?
    /// For a video, when the delivered frame starts, in seconds.
    package var time: Double?
    /// Of the result's pixels.
    package var format = PixelFormat.standard
    /// Whether the result comes from a thumbnail in the file, which a camera compresses hard.
    package var isDraft = false
    /// Set when the pixels of a gain map follow the result.
    package var gainMap: GainMapFacts?

    package init(
        size: PixelSize, orientation: Orientation, sourceSize: PixelSize, hasAlpha: Bool, warning: String?,
        time: Double?
    ) {
        self.size = size
        self.orientation = orientation
        self.sourceSize = sourceSize
        self.hasAlpha = hasAlpha
        self.warning = warning
        self.time = time
    }
}

/// All of a gain map but its levels.
package struct GainMapFacts: Sendable, Equatable, Codable {
    private let size: PixelSize
    private let format: PixelFormat
    private let curve: GainCurve
    private let isGrey: Bool

    package init(_ map: GainMap) {
        size = map.levels.size
        format = map.levels.format
        curve = map.curve
        isGrey = map.isGrey
    }

    /// Takes the map's levels from the end of a worker's answer, and returns the map.
    package func take(from answer: inout Data) throws(ImagingError) -> GainMap {
        guard size.isRenderable, curve.isSound else { throw ImagingError(.crashed, "the worker's gain map is unsound") }
        let count = min(answer.count, size.width * size.height * PixelBuffer.channelCount * format.depth.byteCount)
        // A copy, since the levels may start at any byte.
        let bytes = answer.suffix(count).withUnsafeBytes { Data($0) }
        answer = answer.dropLast(count)
        let levels = try PixelBuffer(size: size, hasAlpha: false, format: format, bytes: bytes)
        return GainMap(levels: levels, curve: curve, isGrey: isGrey)
    }
}

extension PixelSize: Codable {
    package init(from decoder: any Decoder) throws {
        var sides = try decoder.unkeyedContainer()
        self.init(width: try sides.decode(Int.self), height: try sides.decode(Int.self))
    }

    package func encode(to encoder: any Encoder) throws { try [width, height].encode(to: encoder) }
}

extension Orientation: Codable {}
