import Photos
import PhotosCore
import PhotosImaging

/// How an edit frames the picture that it starts from, which is mirrored, turned, straightened and cropped, in that
/// order.
public struct Frame: Equatable, Sendable, Codable {
    /// The most that a picture can be straightened by, either way.
    public static let steepestAngle = Geometry.steepestAngle

    /// Whether left and right change places.
    public var mirrored = false
    /// Clockwise, from 0 to 3.
    public var quarterTurns = 0
    /// In degrees clockwise. What is kept is the largest part of the picture's own shape that has no empty corner.
    public var angle = 0.0
    /// The left edge of the crop. The four edges run from 0 to 1, across and down what straightening has kept.
    public var left = 0.0
    /// The top edge of the crop.
    public var top = 0.0
    /// The right edge of the crop.
    public var right = 1.0
    /// The bottom edge of the crop.
    public var bottom = 1.0

    /// The whole picture, as it is.
    public init() {}

    /// Whether each number is in its range, and the crop is not empty.
    public var isSound: Bool { geometry.isSound }

    var geometry: Geometry {
        var geometry = Geometry()
        geometry.isMirrored = mirrored
        geometry.quarterTurns = quarterTurns
        geometry.angle = angle
        geometry.cropStart = cropStart
        geometry.cropEnd = cropEnd
        return geometry
    }

    private var cropStart: SIMD2<Double> { SIMD2(left, top) }
    private var cropEnd: SIMD2<Double> { SIMD2(right, bottom) }

    /// Turns the result so far.
    mutating func turn(by turns: Int) {
        for _ in 0..<(turns % 4 + 4) % 4 {
            quarterTurns = (quarterTurns + 1) % 4
            (left, top, right, bottom) = (1 - bottom, left, 1 - top, right)
        }
    }

    /// Mirrors the result so far, from left to right.
    mutating func flip() {
        mirrored.toggle()
        quarterTurns = (4 - quarterTurns) % 4
        angle = 0 - angle
        (left, right) = (1 - right, 1 - left)
    }

    /// Crops further. `part` is a part of the result so far, in unit coordinates.
    mutating func crop(to part: CGRect) {
        let size = cropEnd - cropStart
        setCrop(start: cropStart + SIMD2(part.minX, part.minY) * size, size: SIMD2(part.width, part.height) * size)
    }

    /// Changes the angle. A crop stays on the same part of the picture, and keeps its pixels as far as they fit.
    ///
    /// - Parameter shown: The size of the result so far.
    mutating func straighten(to newAngle: Double, shown: SIMD2<Double>) {
        let before = shown / (cropEnd - cropStart)
        let change = (newAngle - angle) * .pi / 180
        let oldShare = geometry.keptShare(ofShape: before)
        angle = newAngle
        guard geometry.isCropped else { return }
        let after = before * geometry.keptShare(ofShape: before) / oldShare
        let offset = ((cropStart + cropEnd) / 2 - 0.5) * before
        let turned = SIMD2(
            offset.x * cos(change) - offset.y * sin(change), offset.x * sin(change) + offset.y * cos(change))
        let size = shown / after / max((shown / after).max(), 1)
        setCrop(start: turned / after + 0.5 - size / 2, size: size)
    }

    /// Sets the crop, and moves it inside the picture.
    private mutating func setCrop(start: SIMD2<Double>, size: SIMD2<Double>) {
        let inside = pointwiseMax(pointwiseMin(start, 1 - size), .zero)
        left = inside.x
        top = inside.y
        right = min(inside.x + size.x, 1)
        bottom = min(inside.y + size.y, 1)
    }
}
