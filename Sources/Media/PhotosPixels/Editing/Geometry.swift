import Foundation
import PhotosCore

/// How an edit frames an upright picture. It is mirrored, turned, straightened and cropped, in that order.
package struct Geometry: Hashable, Sendable, Codable {
    package static let steepestAngle = 45.0
    /// Less than a pixel of any picture, and wide enough to survive the arithmetic of later edits.
    private static let narrowestCrop = 1e-6

    /// Whether left and right change places.
    package var isMirrored = false
    /// Clockwise, from 0 to 3.
    package var quarterTurns = 0
    /// In degrees clockwise. What is kept is the largest part of the picture's own shape that has no empty corner.
    package var angle = 0.0
    /// The corner of the crop at the top left, from 0 to 1 across and down what straightening has kept.
    package var cropStart = SIMD2<Double>.zero
    /// The corner at the bottom right.
    package var cropEnd = SIMD2<Double>.one

    package init() {}

    /// Only mirrors and turns.
    package init(_ orientation: Orientation) {
        isMirrored = orientation.isMirrored
        quarterTurns = orientation.clockwiseTurns
    }

    package var orientation: Orientation { Orientation(mirrored: isMirrored, clockwiseTurns: quarterTurns) }
    package var isCropped: Bool { cropStart != .zero || cropEnd != .one }

    /// Whether each number is in its range.
    package var isSound: Bool {
        (0..<4).contains(quarterTurns) && abs(angle) <= Self.steepestAngle
            && all(cropStart .>= 0) && all(cropEnd - cropStart .>= Self.narrowestCrop) && all(cropEnd .<= 1)
    }

    /// The size of what straightening keeps of a picture.
    package func straightenedSize(of picture: PixelSize) -> PixelSize {
        let turned = SIMD2(orientation.upright(picture))
        return PixelSize(nearest: (turned * keptShare(ofShape: turned)).rounded(.down))
    }

    /// The share of each side that straightening keeps of a picture with these proportions.
    package func keptShare(ofShape sides: SIMD2<Double>) -> Double {
        let radians = abs(angle) * .pi / 180
        return 1 / (cos(radians) + sin(radians) * sides.max() / sides.min())
    }

    /// The crop in whole pixels of the straightened picture, and at least one pixel.
    package func cropRect(of picture: PixelSize) -> PixelRect {
        let frame = straightenedSize(of: picture)
        let size = PixelSize(nearest: (cropEnd - cropStart) * SIMD2(frame))
        let corner = (cropStart * SIMD2(frame)).rounded(.toNearestOrAwayFromZero)
        return PixelRect(
            x: min(Int(corner.x), frame.width - size.width), y: min(Int(corner.y), frame.height - size.height),
            width: size.width, height: size.height)
    }

    /// Says where each point of the result lies among the stored pixels of a picture.
    package func placement(inStored stored: PixelSize, orientation storedOrientation: Orientation) -> Placement {
        let picture = storedOrientation.upright(stored)
        let crop = cropRect(of: picture)
        let frameCentre = SIMD2(straightenedSize(of: picture)) / 2
        let radians = angle * .pi / 180
        let turn = storedOrientation.followed(by: orientation)
        /// Undoes the straightening, the turns and the mirroring of a step on the result.
        func storedStep(_ step: SIMD2<Double>) -> SIMD2<Double> {
            var result = SIMD2(
                step.x * cos(radians) + step.y * sin(radians), step.y * cos(radians) - step.x * sin(radians))
            for _ in 0..<turn.clockwiseTurns { result = SIMD2(result.y, -result.x) }
            return turn.isMirrored ? SIMD2(-result.x, result.y) : result
        }
        return Placement(
            origin: SIMD2(stored) / 2 + storedStep(SIMD2(crop.x, crop.y) - frameCentre), across: storedStep([1, 0]),
            down: storedStep([0, 1]))
    }
}

/// Where a grid of pixels lies on another picture.
package struct Placement: Sendable {
    /// The top left corner of the first pixel.
    package var origin: SIMD2<Double>
    /// The step from one pixel to the next in its row.
    package var across: SIMD2<Double>
    /// The step from one row to the next.
    package var down: SIMD2<Double>

    /// The same grid on a plane whose first sample lies at `corner`, and whose samples are `step` apart.
    package func onPlane(at corner: SIMD2<Double>, step: SIMD2<Double>) -> Placement {
        Placement(origin: (origin - corner) / step, across: across / step, down: down / step)
    }

    /// The same area, covered by pixels that are this many times as large.
    package func coarsened(by factor: SIMD2<Double>) -> Placement {
        Placement(origin: origin, across: across * factor.x, down: down * factor.y)
    }
}
