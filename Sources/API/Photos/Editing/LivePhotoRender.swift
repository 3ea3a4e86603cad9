import Foundation
import PhotosCore
import PhotosEngine
import PhotosImaging

/// A context's settings at the moment it starts, and the making of the still and the movie that they ask for.
struct LivePhotoRender {
    /// The result, which is removed with its folder.
    struct Files: Sendable {
        let folder: TemporaryFolder

        var still: URL { (folder.path / "FullSizeRender.jpg").url }
        var movie: URL { (folder.path / "FullSizeRender.mov").url }
    }

    private struct Frame: PHLivePhotoFrame {
        let image: CIImage
        let time: CMTime
        let type: PHLivePhotoFrameType
        let renderScale: CGFloat
    }

    /// Carries a frame processor's own error past the place that words ours.
    private struct ProcessorFailure: Error {
        let error: any Error
    }

    private static let jpegQuality = 0.95

    let source: LivePhotoSource
    let processor: PHLivePhotoFrameProcessingBlock?
    let volume: Float
    /// What the pictures must fit in. Zero leaves them at their full size.
    let box: CGSize
    let ticket: WorkTicket

    private var renderer: ImageRenderer { ImageRenderer(ticket: ticket) }

    /// Renders into the library's staging folder, and returns what `use` makes of the files.
    func run<Value>(in library: PHPhotoLibrary, _ use: (Files) throws -> Value) throws -> Value {
        do {
            guard !volume.isNaN else { throw ExportError(.unsupported, "the volume is not a number") }
            let files = Files(folder: try TemporaryFolder(in: library.engine()))
            try writeStill(to: files.still)
            try writeMovie(to: files.movie)
            if ticket.isCancelled { throw ExportError.cancelled }
            return try use(files)
        } catch let failure as ProcessorFailure {
            throw failure.error
        } catch {
            if ticket.isCancelled { throw PHPhotosError(.aborted, "the editing of \(source.name) was cancelled") }
            throw PHPhotosError(Self.code(of: error), "cannot edit \(source.name): \(error)")
        }
    }

    private func writeStill(to url: URL) throws {
        let upright = source.still.oriented(source.orientation)
        var properties = upright.properties
        var note = properties[kCGImagePropertyMakerAppleDictionary] as? [String: Any] ?? [:]
        note[LivePhotoSource.identifierTag] = source.contentIdentifier
        properties[kCGImagePropertyMakerAppleDictionary] = note
        properties[kCGImageDestinationLossyCompressionQuality] = Self.jpegQuality
        let edited = try process(upright, at: source.photoTime, as: .photo).settingProperties(properties)
        try renderer.file(of: edited, as: .jpeg, space: source.still.colorSpace ?? .standard, options: [:]).write(
            to: url)
    }

    private func writeMovie(to url: URL) throws {
        let movie = try LivePhotoMovie(source, volume: volume, to: url)
        // The transform is for frames whose y grows downwards.
        let flip = CGAffineTransform(scaleX: 1, y: -1)
        let turn = flip.concatenating(source.videoTrack.preferredTransform).concatenating(flip)
        var canvas: CVPixelBuffer?
        while let (frame, time) = try movie.nextFrame() {
            let edited = try process(CIImage(cvPixelBuffer: frame).transformed(by: turn).atOrigin, at: time, as: .video)
            let buffer = try canvas ?? Self.canvas(for: edited)
            canvas = buffer
            try renderer.draw(edited, in: .infinite, space: frame.colorSpace, to: buffer)
            try movie.append(buffer, at: time)
        }
        try movie.finish()
    }

    /// Fits an upright picture in the box, and has the processor edit it. The result starts at the origin.
    private func process(_ upright: CIImage, at time: CMTime, as type: PHLivePhotoFrameType) throws -> CIImage {
        if ticket.isCancelled { throw ExportError.cancelled }
        let scale = min(box.width / upright.extent.width, box.height / upright.extent.height)
        let image =
            scale > 0 && scale < 1
            ? upright.applyingFilter("CILanczosScaleTransform", parameters: [kCIInputScaleKey: scale]) : upright
        guard let processor else { return image }
        let renderScale = image.extent.longestSide / source.still.extent.longestSide
        var reason: NSError?
        guard let edited = processor(Frame(image: image, time: time, type: type, renderScale: renderScale), &reason)
        else {
            let unexplained = PHPhotosError(.unknown, "cannot edit \(source.name): the frame processor returned nil")
            throw ProcessorFailure(error: reason.map { $0 as any Error } ?? unexplained)
        }
        // A blur or a clamp spreads beyond every edge, and is not meant to make the picture larger.
        let spreads = edited.extent.contains(image.extent.insetBy(dx: -0.5, dy: -0.5))
        return (spreads ? edited.cropped(to: image.extent) : edited).atOrigin
    }

    /// A buffer for every frame, whose size is that of the first. Players need even sides.
    private static func canvas(for image: CIImage) throws -> CVPixelBuffer {
        let size = PixelSize(rounding: image.extent.size).map {
            PixelSize(width: $0.width & ~1, height: $0.height & ~1)
        }
        guard let buffer = size.flatMap({ CVPixelBuffer(size: $0, formatType: kCVPixelFormatType_32BGRA) }) else {
            throw ExportError(.unsupported, "the frame processor gave a frame that is empty or too large")
        }
        return buffer
    }

    private static func code(of error: any Error) -> PHPhotosError.Code {
        if (error as? AVError)?.code == .diskFull { return .notEnoughSpace }
        return error is AVError || error is ExportError || error is ImagingError
            ? .invalidResource : PHPhotosError(error).code
    }
}

extension CIImage {
    /// The same picture, moved by whole pixels to start at the origin.
    fileprivate var atOrigin: CIImage {
        guard !extent.isNull else { return self }
        return transformed(
            by: CGAffineTransform(translationX: -extent.minX.rounded(.down), y: -extent.minY.rounded(.down)))
    }
}

extension CGRect {
    fileprivate var longestSide: CGFloat { max(width, height) }
}
