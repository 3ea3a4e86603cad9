import Photos
import PhotosImaging

extension Recipe {
    private static let jpegQuality = 95

    func render(_ content: EditedContent, exporting run: AssetEdit.Exporter) throws -> PHContentEditingOutput {
        let input = content.input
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
        let (file, type) = try renderStill(of: content)
        try file.write(to: output.renderedContentURL(for: type))
        if let movie = input.livePhoto?.videoURL {
            try export(AVURLAsset(url: movie), to: output.renderedPairedVideoURL, as: .mov, mayCopy: true, run)
        }
        return output
    }

    /// Renders a JPEG, or a PNG for a PNG or a transparent picture. It keeps the source's colours and gain map.
    private func renderStill(of content: EditedContent) throws -> (file: Data, type: UTType) {
        let needsPNG = try content.input.contentType == .png || content.isTransparent()
        var request = RenderRequest(
            output: needsPNG ? .png : .jpeg(quality: Self.jpegQuality), range: needsPNG ? .deep : .hdr)
        request.geometry = frame.geometry
        request.adjustments = adjustments
        request.previews = usesSensorData ? .never : .good
        return (try content.file(request), needsPNG ? .png : .jpeg)
    }

    /// Exports a video with the edit. It copies the streams where `mayCopy` and the edit allow that, and otherwise
    /// encodes them.
    private func export(_ video: AVAsset, to url: URL, as type: AVFileType, mayCopy: Bool, _ run: AssetEdit.Exporter)
        throws
    {
        if mayCopy, !changesPicture {
            do {
                return try export(video, to: url, as: type, preset: AVAssetExportPresetPassthrough, run)
            } catch let error as AVError where error.code == .operationNotSupportedForAsset {
                // The container cannot hold these streams as they are.
            }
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
        session.retouching = changesPicture ? Retouching(geometry: frame.geometry, adjustments: adjustments) : nil
        run(session)
        guard session.status == .completed else {
            throw session.error ?? EditError("stopped: nothing was changed", isInterruption: true)
        }
    }
}
