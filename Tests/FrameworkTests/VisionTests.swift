import Foundation
import Testing
import Vision

/// scripts/check-models runs these with the models, and says where its pictures are.
private let data = ProcessInfo.processInfo.environment["PHOTOKIT_ANALYSIS_DATA"].map { URL(fileURLWithPath: $0) }

@Suite struct VisionTests {
    private func handler(_ name: String, _ orientation: CGImagePropertyOrientation = .up) throws
        -> VNImageRequestHandler
    {
        VNImageRequestHandler(url: try #require(data).appending(path: name), orientation: orientation)
    }

    @Test func aFailureReachesTheHandlerAndTheCaller() {
        var codes: [Int] = []
        let request = VNRecognizeTextRequest { request, error in
            #expect(request.results == nil)
            codes.append((error as NSError?)?.code ?? 0)
        }
        #expect(throws: NSError.self) { try VNImageRequestHandler(data: Data("no picture".utf8)).perform([request]) }
        request.cancel()
        #expect(throws: NSError.self) { try VNImageRequestHandler(data: Data()).perform([request]) }
        #expect(codes == [VNErrorCode.invalidImage.rawValue, VNErrorCode.requestCancelled.rawValue])
    }

    @Test(.enabled(if: data != nil)) func aFaceIsMeasuredFromTheBottomLeft() throws {
        let request = VNDetectFaceRectanglesRequest()
        try handler("faces/s1/1.png").perform([request])
        let box = try #require(request.results?.first).boundingBox
        // The hair takes the top of these portraits, and the chin touches the bottom.
        #expect(request.results?.count == 1 && box.width > 0.5 && box.minY < 1 - box.maxY)
    }

    @Test(.enabled(if: data != nil)) func linesComeFromTheTopAndARegionLimitsThem() throws {
        var all: [VNRecognizedTextObservation] = []
        let request = VNRecognizeTextRequest { request, _ in
            all = request.results as? [VNRecognizedTextObservation] ?? []
        }
        try handler("text/screen0.png").perform([request])
        #expect(all.first?.topCandidates(1).first?.string == "celery platter while")
        #expect(all.map(\.boundingBox.minY) == all.map(\.boundingBox.minY).sorted(by: >))

        let lower = VNRecognizeTextRequest()
        lower.regionOfInterest = CGRect(x: 0, y: 0, width: 1, height: try #require(all.first).boundingBox.minY)
        try handler("text/screen0.png").perform([lower])
        #expect(lower.results?.first?.topCandidates(1).first?.string == "tubing times below")
    }

    @Test(.enabled(if: data != nil)) func aMirroredPhotoIsNearerThanAnother() throws {
        let handlers = try [
            handler("coco/000000000139.jpg"), handler("coco/000000000139.jpg", .upMirrored),
            handler("coco/000000022892.jpg"),
        ]
        let prints = try handlers.map { handler in
            let request = VNGenerateImageFeaturePrintRequest()
            try handler.perform([request])
            return try #require(request.results?.first)
        }
        var toMirrored = Float(0)
        var toOther = Float(0)
        try prints[0].computeDistance(&toMirrored, to: prints[1])
        try prints[0].computeDistance(&toOther, to: prints[2])
        #expect(toMirrored > 0 && toMirrored < 0.4 && toOther > 0.7)
    }
}
