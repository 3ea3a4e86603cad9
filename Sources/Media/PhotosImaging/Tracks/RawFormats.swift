import PhotosCore

/// Frames of four bytes a pixel, with no padding.
package struct RawVideo: Sendable, Equatable {
    package var size: PixelSize
    package var order: BitmapFormat.Order

    package init(size: PixelSize, order: BitmapFormat.Order) {
        self.size = size
        self.order = order
    }

    /// FFmpeg's name for the pixels.
    var pixelFormat: String { "\(order)" }
}

/// Uncompressed, interleaved, little-endian sound: 16-bit integers or 32-bit floats.
package struct RawSound: Sendable, Equatable {
    package var sampleRate: Int
    package var channelCount: Int
    package var isFloat: Bool

    package init(sampleRate: Int, channelCount: Int, isFloat: Bool) {
        self.sampleRate = sampleRate
        self.channelCount = channelCount
        self.isFloat = isFloat
    }

    package var bytesPerFrame: Int { channelCount * (isFloat ? 4 : 2) }
    package var isPossible: Bool { (8000...192_000).contains(sampleRate) && (1...8).contains(channelCount) }

    var arguments: [String] { ["-f", isFloat ? "f32le" : "s16le", "-ar", "\(sampleRate)", "-ac", "\(channelCount)"] }
}
