/// A smooth curve through some points, which never overshoots between two of them.
struct ToneCurve {
    private static let tableSteps = 256

    private let points: [SIMD2<Double>]

    /// Nil unless the points run from left to right. There must be two or more.
    init?(through points: [SIMD2<Double>]) {
        guard zip(points, points.dropFirst()).allSatisfy({ $0.x < $1.x }) else { return nil }
        self.points = points
    }

    /// Through results for evenly spaced values from 0 to 1.
    init(levels: [Double]) { points = levels.indices.map { SIMD2(Double($0) / Double(levels.count - 1), levels[$0]) } }

    /// The results for evenly spaced values from 0 to 1.
    var table: [Float] { (0...Self.tableSteps).map { Float(value(at: Double($0) / Double(Self.tableSteps))) } }

    /// A cubic Hermite spline, which is flat beyond the first and the last point.
    private func value(at x: Double) -> Double {
        guard let next = points.firstIndex(where: { $0.x > x }) else { return points[points.count - 1].y }
        guard next > 0 else { return points[0].y }
        let span = points[next] - points[next - 1]
        let t = (x - points[next - 1].x) / span.x
        let bend: Double = t * (1 - t) * ((1 - t) * slope(at: next - 1) - t * slope(at: next))
        return points[next - 1].y + span.y * t * t * (3 - 2 * t) + span.x * bend
    }

    /// The harmonic mean of the slopes on both sides, which keeps the curve monotonic where its points are.
    private func slope(at index: Int) -> Double {
        func secant(from start: Int) -> Double {
            let span = points[start + 1] - points[start]
            return span.y / span.x
        }
        let before = secant(from: max(index - 1, 0))
        let after = secant(from: min(index, points.count - 2))
        return before * after > 0 ? 2 * before * after / (before + after) : 0
    }
}
