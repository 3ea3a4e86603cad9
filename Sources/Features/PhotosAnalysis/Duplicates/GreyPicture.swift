import Foundation
import PhotosCore
import PhotosImaging

/// A picture squashed to a small square of grey values, which is enough to tell whether two look alike.
struct GreyPicture {
    /// How two pictures differ, in steps of 8 bits. `correlation` and `worstCell` leave brightness and contrast aside.
    struct Difference {
        let brightness: Double
        /// The greater contrast divided by the lesser.
        let contrast: Double
        let correlation: Double
        let worstCell: Double
    }

    private let side: Int
    /// Row by row, each less their mean.
    private let values: [Double]
    private let mean: Double
    /// The standard deviation of the values.
    private let contrast: Double

    /// The side at which pictures are compared. A cell then covers a few pixels of a thumbnail, which evens out the
    /// noise of compression and still shows a changed word.
    static let comparedSide = 48

    init(_ pixels: PixelBuffer, side: Int) throws {
        let small = try pixels.flattenedOnWhite().resized(to: PixelSize(width: side, height: side))
        let greys = small.bytes.withUnsafeBytes { bytes in
            stride(from: 0, to: bytes.count, by: PixelBuffer.channelCount).map { start -> Double in
                let red = 0.299 * Double(bytes[start])
                let green = 0.587 * Double(bytes[start + 1])
                return red + green + 0.114 * Double(bytes[start + 2])
            }
        }
        let mean = greys.reduce(0, +) / Double(greys.count)
        self.side = side
        self.mean = mean
        values = greys.map { $0 - mean }
        contrast = (values.reduce(0) { $0 + $1 * $1 } / Double(values.count)).squareRoot()
    }

    /// Whether it shows next to nothing, such as a black frame. Such pictures all look alike.
    var isBlank: Bool { contrast < 2 }

    /// Both must have the same side, and neither may be blank.
    func difference(from other: GreyPicture) -> Difference {
        let gain = other.contrast / contrast
        var product = 0.0
        var worstCell = 0.0
        for (own, theirs) in zip(values, other.values) {
            product += own * theirs
            worstCell = max(worstCell, abs(own * gain - theirs))
        }
        return Difference(
            brightness: abs(mean - other.mean), contrast: max(gain, 1 / gain),
            correlation: product / Double(values.count) / (contrast * other.contrast), worstCell: worstCell)
    }
}

// A perceptual hash: one bit for each of the 64 lowest frequencies of the discrete cosine transform, which is set where
// that frequency is stronger than their median. Scaling and compression change few of the bits.
extension GreyPicture {
    private static let hashedSide = 32
    private static let frequencies = 8
    private static let cosines = (0..<frequencies).map { frequency in
        (0..<hashedSide).map { cos(.pi * (Double($0) + 0.5) * Double(frequency) / Double(hashedSide)) }
    }

    static func perceptualHash(of pixels: PixelBuffer) throws -> UInt64 {
        let picture = try GreyPicture(pixels, side: hashedSide)
        func transform(_ line: some Sequence<Double>) -> [Double] {
            cosines.map { wave in zip(line, wave).reduce(0) { $0 + $1.0 * $1.1 } }
        }
        let rows = (0..<picture.side).map { transform(picture.values[$0 * picture.side..<($0 + 1) * picture.side]) }
        // The first strength is the mean, which has been taken out.
        let strengths = (0..<frequencies).flatMap { column in transform(rows.map { $0[column] }) }.dropFirst()
        let median = strengths.sorted()[strengths.count / 2]
        return strengths.reduce(0) { $0 << 1 | ($1 > median ? 1 : 0) }
    }
}
