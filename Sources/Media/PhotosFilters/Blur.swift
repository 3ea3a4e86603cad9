import Foundation

/// A blur that can be applied across and then down.
///
/// A wide one is computed on a smaller copy of the picture, so its cost does not grow with its radius.
package enum Blur: Sendable, Codable {
    case gaussian(sigma: Double)
    /// The average of a square whose side is an odd number of pixels.
    case box(side: Int)

    /// How far a pixel spreads.
    package var reach: Double {
        switch self {
        case .gaussian(let sigma): (3 * sigma).rounded(.up)
        case .box(let side): Double(side / 2)
        }
    }

    /// The factor by which to shrink the picture first.
    package var reduction: Int {
        switch self {
        case .gaussian(let sigma): max(1, Int(sigma / 2))
        case .box(let side): max(1, side / 16)
        }
    }

    /// The weights of a row of pixels of the shrunken picture. Their number is odd, and their sum is 1.
    package var weights: [Double] {
        let factor = Double(reduction)
        let half = Int((reach / factor).rounded(.up))
        let raw = (-half...half).map { weight(at: Double($0), shrunkBy: factor) }
        let sum = raw.reduce(0, +)
        return raw.map { $0 / sum }
    }

    private func weight(at distance: Double, shrunkBy factor: Double) -> Double {
        switch self {
        case .gaussian(let sigma):
            // Shrinking and enlarging blur a little themselves: by the variance of a box and that of a triangle.
            let incidental = factor > 1 ? (factor * factor - 1) / 12 + factor * factor / 6 : 0
            let variance = (sigma * sigma - incidental) / (factor * factor)
            return distance == 0 ? 1 : exp(-distance * distance / (2 * variance))
        case .box(let side):
            return min(max(Double(side) / factor / 2 + 0.5 - abs(distance), 0), 1)
        }
    }
}
