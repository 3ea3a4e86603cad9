import Foundation
import PhotosCore
import PhotosImaging

/// A face in a picture.
package struct DetectedFace: Sendable {
    /// In fractions of the picture.
    package let region: PictureRegion
    /// From 0 to 1.
    package let confidence: Float
    /// In pixels: the two eyes, the tip of the nose and the two corners of the mouth, each pair from left to right.
    package let landmarks: [Point]

    fileprivate var eyeDistance: Float { (landmarks[1] - landmarks[0]).length }
}

/// Finds faces with YuNet, and describes each with dlib's network. It belongs to one thread at a time.
package final class FaceModel {
    package static let vectorLength = 128
    static let detectorName = "detector.onnx"
    static let describerName = "describer.onnx"
    /// A face is described from an upright square of this side.
    static let chipSide = 150

    private static let detectorSide = 640
    private static let leastConfidence: Float = 0.7
    /// Two boxes that overlap more than this are one face.
    private static let greatestOverlap = 0.3
    /// Smaller faces and those seen from the side all get much the same vector, and would join different people.
    private static let leastEyeDistance: Float = 14
    private static let leastEyeShare: Float = 0.25
    private static let mostFaces = 200
    /// Where the landmarks lie in the square that dlib's network was trained on.
    private static let chipLandmarks: [Point] = [
        [47.5, 46.6], [100.6, 46.6], [74, 76.6], [50.4, 103], [97.6, 103],
    ]

    private let worker: InferenceWorker

    package init(in models: ModelFolder) throws {
        worker = try InferenceWorker(
            networks: [Self.detectorName, Self.describerName].map { try models.open($0, of: .faces) })
    }

    /// The faces in an upright picture, the surest first.
    package func faces(in picture: PixelBuffer) throws -> [DetectedFace] {
        let box = PixelSize(width: Self.detectorSide, height: Self.detectorSide)
        let small = try picture.flattenedOnWhite().resized(to: picture.size.fitting(box))
        let scaling = PixelScaling(colors: [2, 1, 0], means: [0, 0, 0], divisor: 1)
        let outputs = try worker.run(0, on: Tensor(small, as: scaling, paddedTo: box))
        let candidates = Self.candidates(in: outputs, seenAt: small.size, of: picture.size)
        var faces: [DetectedFace] = []
        for face in candidates.sorted(by: { $0.confidence > $1.confidence }) where faces.count < Self.mostFaces {
            if faces.allSatisfy({ $0.region.overlap(with: face.region) < Self.greatestOverlap }) { faces.append(face) }
        }
        return faces
    }

    /// The numbers by which faces are compared. Nil for a face that is too small or too far turned to be told apart.
    package func vector(of face: DetectedFace, in picture: PixelBuffer) throws -> [Float]? {
        let width = Float(face.region.width) * Float(picture.size.width)
        guard face.eyeDistance >= max(Self.leastEyeDistance, Self.leastEyeShare * width) else { return nil }
        let (corner, step) = Self.chipPlacement(for: face.landmarks)
        let size = PixelSize(width: Self.chipSide, height: Self.chipSide)
        let chip = try picture.flattenedOnWhite().cutout(size, corner: corner, step: step)
        let scaling = PixelScaling(colors: [0, 1, 2], means: [122.782, 117.001, 104.298], divisor: 256)
        return try worker.run(1, on: Tensor(chip, as: scaling))[0].values
    }

    /// Reads the detector's outputs. It looks through three grids of cells, and for each cell gives two scores, a box
    /// and five landmarks, measured in cells from that one.
    private static func candidates(in outputs: [Tensor], seenAt seen: PixelSize, of full: PixelSize) -> [DetectedFace] {
        var faces: [DetectedFace] = []
        for (grid, cellSide) in [8, 16, 32].enumerated() {
            let columns = detectorSide / cellSide
            let boxes = outputs[6 + grid].values
            let landmarks = outputs[9 + grid].values
            let toFraction = Float(cellSide) / Point(seen)
            for cell in 0..<columns * columns {
                let confidence = (outputs[grid].values[cell] * outputs[3 + grid].values[cell]).squareRoot()
                guard confidence >= leastConfidence else { continue }
                let origin = Point(Float(cell % columns), Float(cell / columns))
                let centre = (origin + Point(boxes[4 * cell], boxes[4 * cell + 1])) * toFraction
                let size = Point(exp(boxes[4 * cell + 2]), exp(boxes[4 * cell + 3])) * toFraction
                guard let region = PictureRegion(from: centre - size / 2, to: centre + size / 2) else { continue }
                let points = stride(from: 10 * cell, to: 10 * cell + 10, by: 2).map { place in
                    (origin + Point(landmarks[place], landmarks[place + 1])) * toFraction * Point(full)
                }
                faces.append(DetectedFace(region: region, confidence: confidence, landmarks: points))
            }
        }
        return faces
    }

    /// The turn, scale and shift that bring the square's landmarks nearest to a face's, by least squares.
    static func chipPlacement(for landmarks: [Point]) -> (corner: Point, step: Point) {
        let chipCentre = chipLandmarks.reduce(.zero, +) / Float(chipLandmarks.count)
        let faceCentre = landmarks.reduce(.zero, +) / Float(landmarks.count)
        var step = Point.zero
        var spread: Float = 0
        for (inChip, inFace) in zip(chipLandmarks, landmarks) {
            let from = inChip - chipCentre
            let to = inFace - faceCentre
            step += Point((from * to).sum(), (from.turned * to).sum())
            spread += (from * from).sum()
        }
        step /= spread
        return (faceCentre - step * chipCentre.x - step.turned * chipCentre.y, step)
    }
}

extension PictureRegion {
    /// The part of the picture between two corners, which are in fractions of it.
    init?(from topLeft: Point, to bottomRight: Point) {
        let size = bottomRight - topLeft
        self.init(x: Double(topLeft.x), y: Double(topLeft.y), width: Double(size.x), height: Double(size.y))
    }
}
