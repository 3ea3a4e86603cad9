import Photos

extension CropAndTrim {
    private static let jpegQuality = 0.95

    func render(_ input: PHContentEditingInput, named name: String, exporting run: AssetEdit.Exporter) throws
        -> PHContentEditingOutput
    {
        let output = PHContentEditingOutput(contentEditingInput: input)
        output.adjustmentData = try adjustmentData()
        if let video = input.audiovisualAsset {
            // A trim alone needs no encoding, where the file's index lets it start at any frame.
            let isIndexed = input.contentType == .quickTimeMovie || input.contentType == .mpeg4Movie
            let type = isIndexed ? input.contentType ?? .quickTimeMovie : .quickTimeMovie
            let url = try output.renderedContentURL(for: type)
            try export(video, to: url, as: AVFileType(type.identifier), mayCopy: isIndexed, run)
            return output
        }
        try renderStill(of: input, into: output, named: name)
        if let movie = input.livePhoto?.videoURL {
            try export(AVURLAsset(url: movie), to: output.renderedPairedVideoURL, as: .mov, mayCopy: true, run)
        }
        return output
    }

    private func renderStill(of input: PHContentEditingInput, into output: PHContentEditingOutput, named name: String)
        throws
    {
        guard let source = input.fullSizeImageURL.flatMap({ CGImageSourceCreateWithURL($0, nil) }),
            let upright = CGImageSourceCreateThumbnailAtIndex(
                source, 0, [kCGImageSourceCreateThumbnailWithTransform: true])
        else { throw EditError("cannot decode \(name)") }
        guard let image = cropped(upright).flatMap(turned) else { throw EditError("cannot crop or turn \(name)") }

        var properties = CGImageSourceCopyPropertiesAtIndex(source, 0, nil) as? [String: Any] ?? [:]
        properties[kCGImagePropertyOrientation] = CGImagePropertyOrientation.up.rawValue
        properties[kCGImageDestinationLossyCompressionQuality] = Self.jpegQuality
        let isOpaque = [.none, .noneSkipLast, .noneSkipFirst].contains(upright.alphaInfo)
        let type: UTType = isOpaque && input.contentType != .png ? .jpeg : .png
        let data = NSMutableData()
        let destination = CGImageDestinationCreateWithData(data, type.identifier, 1, nil)
        if let destination { CGImageDestinationAddImage(destination, image, properties as CFDictionary) }
        guard destination.map(CGImageDestinationFinalize) == true else { throw EditError("cannot encode \(name)") }
        try (data as Data).write(to: output.renderedContentURL(for: type))
    }

    private func cropped(_ image: CGImage) -> CGImage? {
        guard isCropped else { return image }
        let part = crop.applying(CGAffineTransform(scaleX: CGFloat(image.width), y: CGFloat(image.height)))
        return image.cropping(
            to: CGRect(
                x: part.minX.rounded(), y: part.minY.rounded(), width: max(1, part.width.rounded()),
                height: max(1, part.height.rounded())))
    }

    private func turned(_ image: CGImage) -> CGImage? {
        let shown = UIImage(cgImage: image, scale: 1, orientation: [.up, .right, .down, .left][quarterTurns])
        return shown.preparingThumbnail(of: shown.size)?.cgImage
    }

    /// Exports a video with the edit. It copies the streams where `mayCopy` and the edit allow that, and otherwise
    /// encodes them.
    private func export(_ video: AVAsset, to url: URL, as type: AVFileType, mayCopy: Bool, _ run: AssetEdit.Exporter)
        throws
    {
        if mayCopy, !isCropped, quarterTurns == 0 {
            do { return try export(video, to: url, as: type, preset: AVAssetExportPresetPassthrough, run) } catch let
                error
                as AVError where error.code == .operationNotSupportedForAsset
            {}
        }
        try export(video, to: url, as: type, preset: AVAssetExportPresetHighestQuality, run)
    }

    private func export(_ video: AVAsset, to url: URL, as type: AVFileType, preset: String, _ run: AssetEdit.Exporter)
        throws
    {
        guard let session = AVAssetExportSession(asset: video, presetName: preset) else {
            throw EditError("there is no export preset \(preset)")
        }
        func time(_ seconds: Double) -> CMTime { CMTime(seconds: seconds, preferredTimescale: 90_000) }
        session.outputURL = url
        session.outputFileType = type
        session.timeRange = CMTimeRange(start: time(start), end: end.map(time) ?? .positiveInfinity)
        session.normalizedCropRect = isCropped ? crop : .zero
        session.quarterTurns = quarterTurns
        run(session)
        guard session.status == .completed else { throw session.error ?? EditError("stopped: nothing was changed") }
    }
}
