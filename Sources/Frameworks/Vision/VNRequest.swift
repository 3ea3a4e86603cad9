import Foundation
import PhotosCore
import PhotosImaging
import PhotosModels

/// Called when a request has been performed, with its error if it failed.
public typealias VNRequestCompletionHandler = (VNRequest, (any Error)?) -> Void

/// Something to look for in a picture.
open class VNRequest: NSObject {
    /// What was found. Nil before the request has been performed, and after a failure.
    open var results: [VNObservation]? { found }
    /// The handler that the request was made with.
    public let completionHandler: VNRequestCompletionHandler?
    /// Every request runs on the processor, so this makes no difference.
    open var usesCPUOnly = false
    /// Requests run one at a time, so this makes no difference.
    open var preferBackgroundProcessing = false

    private var found: [VNObservation]?
    private let isCancelled = Locked(false)

    /// Makes a request whose results are read after it has been performed.
    public override convenience init() { self.init(completionHandler: nil) }

    /// Makes a request that calls a handler when it has been performed.
    public init(completionHandler: VNRequestCompletionHandler? = nil) { self.completionHandler = completionHandler }

    /// Makes the request fail with `requestCancelled`, unless it has ended.
    open func cancel() { isCancelled.withLock { $0 = true } }

    /// Looks at an upright picture.
    func observations(in picture: PixelBuffer) throws -> [VNObservation] {
        throw VNErrorCode.unsupportedRequest.error("\(type(of: self)) cannot be performed")
    }

    /// Sets the results, calls the handler, and returns the error if there was one.
    func perform(on picture: Result<PixelBuffer, any Error>) -> (any Error)? {
        var failure: (any Error)?
        do {
            let seen = isCancelled.current ? [] : try observations(in: picture.get())
            if isCancelled.current { throw VNErrorCode.requestCancelled.error("the request was cancelled") }
            found = seen
        } catch {
            found = nil
            failure = VNErrorCode.error(for: error)
        }
        completionHandler?(self, failure)
        return failure
    }
}

/// A request that can be limited to a part of the picture.
open class VNImageBasedRequest: VNRequest {
    /// The part to look at, in fractions from the bottom left. The results are in fractions of this part.
    open var regionOfInterest = VNNormalizedIdentityRect

    /// Looks at the part of a picture that is of interest.
    func observations(inRegion picture: PixelBuffer) throws -> [VNObservation] { try super.observations(in: picture) }

    override func observations(in picture: PixelBuffer) throws -> [VNObservation] {
        guard !regionOfInterest.isEmpty,
            VNNormalizedIdentityRect.insetBy(dx: -1e-6, dy: -1e-6).contains(regionOfInterest)
        else {
            throw VNErrorCode.invalidOption.error(
                "the region of interest \(regionOfInterest) is not inside the picture")
        }
        let area = VNImageRectForNormalizedRect(regionOfInterest, picture.size.width, picture.size.height).integral
        let rect = PixelRect(
            x: Int(area.minX), y: picture.size.height - Int(area.maxY), width: Int(area.width), height: Int(area.height)
        )
        return try observations(inRegion: picture.cropped(to: rect))
    }
}

/// Finds faces. It needs the faces model of `photokit models install`.
///
/// ```swift
/// let request = VNDetectFaceRectanglesRequest()
/// try VNImageRequestHandler(cgImage: image).perform([request])
/// print(request.results?.map(\.boundingBox) ?? [])
/// ```
open class VNDetectFaceRectanglesRequest: VNImageBasedRequest {
    /// What was found. Nil before the request has been performed, and after a failure.
    open override var results: [VNFaceObservation]? { super.results as? [VNFaceObservation] }

    override func observations(inRegion picture: PixelBuffer) throws -> [VNObservation] {
        try LoadedModels.faces.use { try $0.faces(in: picture) }.map(VNFaceObservation.init)
    }
}

/// How much care the reading of text takes. There is one model, so both read alike.
public enum VNRequestTextRecognitionLevel: Int, Sendable {
    case accurate, fast
}

/// Reads text in Latin letters, Chinese and Japanese. It needs the text model of `photokit models install`.
open class VNRecognizeTextRequest: VNImageBasedRequest {
    /// What was found. Nil before the request has been performed, and after a failure.
    open override var results: [VNRecognizedTextObservation]? { super.results as? [VNRecognizedTextObservation] }
    /// There is one model, so this makes no difference.
    open var recognitionLevel = VNRequestTextRecognitionLevel.accurate
    /// The model reads all its languages at once, so this hint makes no difference.
    open var recognitionLanguages = ["en-US"]
    /// The model reads all its languages at once, so this hint makes no difference.
    open var automaticallyDetectsLanguage = false
    /// The model has no dictionary, so this hint makes no difference.
    open var usesLanguageCorrection = true
    /// The model has no dictionary, so this hint makes no difference.
    open var customWords: [String] = []
    /// Lines that are lower than this fraction of the picture are left out.
    open var minimumTextHeight: Float = 0

    override func observations(inRegion picture: PixelBuffer) throws -> [VNObservation] {
        try LoadedModels.text.use { try $0.lines(in: picture) }.map(VNRecognizedTextObservation.init)
            .filter { Float($0.boundingBox.height) >= minimumTextHeight }
    }
}

/// How a picture is made square for a network.
public enum VNImageCropAndScaleOption: UInt, Sendable {
    /// The largest square in its middle.
    case centerCrop = 0
    /// The whole picture, squashed.
    case scaleFill = 2
}

/// Makes the numbers by which pictures are compared. It needs the content model of `photokit models install`.
open class VNGenerateImageFeaturePrintRequest: VNImageBasedRequest {
    /// What was found. Nil before the request has been performed, and after a failure.
    open override var results: [VNFeaturePrintObservation]? { super.results as? [VNFeaturePrintObservation] }
    /// The default is the whole picture.
    open var imageCropAndScaleOption = VNImageCropAndScaleOption.scaleFill

    override func observations(inRegion picture: PixelBuffer) throws -> [VNObservation] {
        let size = picture.size
        let side = min(size.width, size.height)
        let middle = PixelRect(x: (size.width - side) / 2, y: (size.height - side) / 2, width: side, height: side)
        let part = imageCropAndScaleOption == .centerCrop ? try picture.cropped(to: middle) : picture
        return [VNFeaturePrintObservation(try LoadedModels.pictures.use { try $0.vector(of: part) })]
    }
}
