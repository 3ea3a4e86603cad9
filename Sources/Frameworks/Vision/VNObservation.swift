import Foundation
import PhotosCore
import PhotosModels

/// How sure a model is, from 0 to 1.
public typealias VNConfidence = Float

/// Something that a request has found.
open class VNObservation: NSObject {
    /// Different for each observation.
    public let uuid = UUID()
    /// From 0 to 1.
    public let confidence: VNConfidence

    init(confidence: VNConfidence) { self.confidence = confidence }
}

/// Something that has a place in the picture.
open class VNDetectedObjectObservation: VNObservation {
    /// In fractions of the picture, from its bottom left.
    public let boundingBox: CGRect

    /// Makes an observation by hand, as for a test.
    public convenience init(boundingBox: CGRect) { self.init(boundingBox, confidence: 1) }

    init(_ boundingBox: CGRect, confidence: VNConfidence) {
        self.boundingBox = boundingBox
        super.init(confidence: confidence)
    }
}

/// A face.
open class VNFaceObservation: VNDetectedObjectObservation {
    convenience init(_ face: DetectedFace) {
        let region = face.region
        let box = CGRect(x: region.x, y: 1 - region.y - region.height, width: region.width, height: region.height)
        self.init(box, confidence: face.confidence)
    }
}

/// Something with four corners, which are in fractions of the picture from its bottom left.
open class VNRectangleObservation: VNDetectedObjectObservation {
    /// The corner where reading begins.
    public let topLeft: CGPoint
    /// The next corner clockwise.
    public let topRight: CGPoint
    /// The corner opposite the top left one.
    public let bottomRight: CGPoint
    /// The last corner clockwise.
    public let bottomLeft: CGPoint

    /// - Parameter corners: From the top left clockwise, in fractions from the picture's top left.
    init(corners: [Point], confidence: VNConfidence) {
        let inside = corners.map { Point($0.x, 1 - $0.y).clamped(lowerBound: .zero, upperBound: .one) }
        let points = inside.map { CGPoint(x: Double($0.x), y: Double($0.y)) }
        topLeft = points[0]
        topRight = points[1]
        bottomRight = points[2]
        bottomLeft = points[3]
        let lowest = inside.reduce(Point.one, pointwiseMin)
        let size = inside.reduce(Point.zero, pointwiseMax) - lowest
        let box = CGRect(x: Double(lowest.x), y: Double(lowest.y), width: Double(size.x), height: Double(size.y))
        super.init(box, confidence: confidence)
    }
}

/// One reading of a line of text.
open class VNRecognizedText: NSObject {
    /// The line's characters.
    public let string: String
    /// From 0 to 1.
    public let confidence: VNConfidence

    init(_ line: RecognizedLine) {
        string = line.text
        confidence = line.confidence
    }
}

/// A line of text.
open class VNRecognizedTextObservation: VNRectangleObservation {
    private let reading: VNRecognizedText

    init(_ line: RecognizedLine) {
        reading = VNRecognizedText(line)
        super.init(corners: line.corners, confidence: line.confidence)
    }

    /// The likeliest readings. There is never more than one.
    open func topCandidates(_ maxCandidateCount: Int) -> [VNRecognizedText] { maxCandidateCount > 0 ? [reading] : [] }
}

/// The type of a feature print's numbers.
public enum VNElementType: UInt, Sendable {
    case unknown, float, double
}

/// 768 numbers that stand for what a picture shows. They are not Apple's, and cannot be compared with those.
open class VNFeaturePrintObservation: VNObservation {
    private let vector: [Float]

    init(_ vector: [Float]) {
        self.vector = vector
        super.init(confidence: 1)
    }

    /// Always `float`.
    open var elementType: VNElementType { .float }
    /// How many numbers there are.
    open var elementCount: Int { vector.count }
    /// The numbers' bytes.
    open var data: Data { vector.withUnsafeBytes { Data($0) } }

    /// Gives the distance between two prints, from 0 for the same picture to 2.
    open func computeDistance(_ outDistance: UnsafeMutablePointer<Float>, to featurePrint: VNFeaturePrintObservation)
        throws
    {
        outDistance.pointee = zip(vector, featurePrint.vector).reduce(0) { $0 + ($1.0 - $1.1) * ($1.0 - $1.1) }
            .squareRoot()
    }
}
