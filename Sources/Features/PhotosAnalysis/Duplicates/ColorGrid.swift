import Foundation
import PhotosCore
import PhotosImaging

/// The colours of a picture in a coarse grid, without their brightness. They tell a picture from a black-and-white or
/// tinted version of it, whose grey values are the same.
struct ColorGrid {
    /// For each cell, how much bluer and how much redder it is than grey. These are JPEG's Cb and Cr.
    private let cells: [SIMD2<Double>]

    private static let side = 12
    /// The share of a colour's strength that a copy may have lost with its colour profile.
    private static let toleratedShare = 0.35

    init(_ pixels: PixelBuffer) throws {
        let small = try pixels.flattenedOnWhite().resized(to: PixelSize(width: Self.side, height: Self.side))
        cells = small.bytes.withUnsafeBytes { bytes in
            stride(from: 0, to: bytes.count, by: PixelBuffer.channelCount).map { start in
                let red = Double(bytes[start])
                let blue = Double(bytes[start + 2])
                let grey = 0.299 * red + 0.587 * Double(bytes[start + 1]) + 0.114 * blue
                return SIMD2(0.564 * (blue - grey), 0.713 * (red - grey))
            }
        }
    }

    /// Whether compression, or a lost colour profile, can account for the difference in each cell and on average.
    func matches(_ other: ColorGrid) -> Bool {
        func strength(_ color: SIMD2<Double>) -> Double { hypot(color.x, color.y) }
        let excesses = zip(cells, other.cells).map { own, theirs in
            strength(own - theirs) - Self.toleratedShare * max(strength(own), strength(theirs))
        }
        return excesses.allSatisfy { $0 <= 8 } && excesses.reduce(0, +) / Double(excesses.count) <= 1.5
    }
}
