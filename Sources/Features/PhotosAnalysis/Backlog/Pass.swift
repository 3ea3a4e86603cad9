import PhotosCatalog
import PhotosCore
import PhotosImaging
import PhotosModels

// What differs between the three passes over a library. They run in the order of `allCases`.
extension ModelKind {
    /// A video gets one frame for each of these seconds, up to `mostFrames`.
    private static let secondsPerFrame = 10.0
    private static let mostFrames = 6
    /// A face that is this many pixels wide is as good a cover as any.
    private static let coverSide = 300.0

    var subject: AnalysisDatabase.Subject {
        switch self {
        case .content: .content
        case .faces: .faces
        case .text: .text
        }
    }

    /// The pictures of a file that the model looks at. Faces and text are looked for in a video's poster alone.
    func renderRequests(for resource: ResourceRecord) -> [RenderRequest] {
        switch self {
        case .faces: return [RenderRequest(target: .fit(PixelSize(width: 1600, height: 1600)))]
        // A long screenshot must keep the width of its letters.
        case .text: return [RenderRequest(target: .fit(Self.textBox(for: resource.size)))]
        case .content:
            let square = RenderRequest.Target.exact(PixelSize(width: PictureModel.side, height: PictureModel.side))
            guard resource.role == .video || resource.role == .fullSizeVideo, resource.duration > 0 else {
                return [RenderRequest(target: square)]
            }
            let count = Int(min((resource.duration / Self.secondsPerFrame).rounded(.up), Double(Self.mostFrames)))
            return (0..<count).map {
                RenderRequest(target: square, time: resource.duration * (Double($0) + 0.5) / Double(count))
            }
        }
    }

    private static func textBox(for size: PixelSize) -> PixelSize {
        let isLong = max(size.width, size.height) > 2 * min(size.width, size.height)
        let side = isLong ? 4096 : 2048
        return PixelSize(width: side, height: side)
    }

    /// Runs the model on a file's pictures, of which there is at least one.
    func findings(in pictures: [PixelBuffer], models: ModelFolder) throws -> AnalysisDatabase.Findings {
        switch self {
        case .content:
            try LoadedModels.pictures.use(in: models) { model in
                .vectors(try pictures.map { QuantizedVector(try model.vector(of: $0)[...]).values })
            }
        case .faces:
            try LoadedModels.faces.use(in: models) {
                .faces(try Self.faces(in: pictures[0].flattenedOnWhite(), model: $0))
            }
        case .text:
            try LoadedModels.text.use(in: models) { .lines(try $0.lines(in: pictures[0]).map(\.text)) }
        }
    }

    /// Ends the workers of the other passes, so that only one holds memory.
    func dropOtherModels() {
        if self != .content { LoadedModels.pictures.drop() }
        if self != .faces { LoadedModels.faces.drop() }
        if self != .text { LoadedModels.text.drop() }
    }

    private static func faces(in picture: PixelBuffer, model: FaceModel) throws -> [FoundFace] {
        try model.faces(in: picture).map { face in
            let width = face.region.width * Double(picture.size.width)
            return FoundFace(
                region: face.region, quality: Double(face.confidence) * min(width, coverSide),
                vector: try model.vector(of: face, in: picture).map(FaceGroups.quantized))
        }
    }
}
