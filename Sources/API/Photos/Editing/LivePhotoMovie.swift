import Foundation
import PhotosImaging

/// Reads the frames of a Live Photo's movie, and writes the edited ones to a new movie with the same sound, content
/// identifier and time of the still. If it is dropped before ``finish()``, it leaves no file.
final class LivePhotoMovie {
    /// The values that stay true of an edited movie.
    private static let keptMetadata: Set<AVMetadataIdentifier> = [
        .quickTimeMetadataCreationDate, .quickTimeMetadataMake, .quickTimeMetadataModel, .quickTimeMetadataSoftware,
        .quickTimeMetadataLocationISO6709, .quickTimeMetadataLocationHorizontalAccuracyInMeters,
    ]

    private let source: LivePhotoSource
    private let reader: AVAssetReader
    private let writer: AVAssetWriter
    private let frames: AVAssetReaderOutput
    private var sound: (output: AVAssetReaderOutput, input: AVAssetWriterInput)?
    private let marker: AVAssetWriterInputMetadataAdaptor
    /// Made at the first frame, which decides the size.
    private var video: AVAssetWriterInputPixelBufferAdaptor?

    init(_ source: LivePhotoSource, volume: Float, to url: URL) throws {
        self.source = source
        reader = try AVAssetReader(asset: source.movie)
        writer = try AVAssetWriter(outputURL: url, fileType: .mov)
        marker = Self.makeMarker()
        frames = AVAssetReaderTrackOutput(
            track: source.videoTrack, outputSettings: [kCVPixelBufferPixelFormatTypeKey: kCVPixelFormatType_32BGRA])
        reader.add(frames)
        if volume > 0, let track = source.movie.tracks(withMediaType: .audio).first(where: \.isDecodable) {
            // Uncompressed sound, which an iPhone records too, loses nothing however often it is edited.
            let settings: [String: Any] = [AVFormatIDKey: kAudioFormatLinearPCM]
            let output = AVAssetReaderTrackOutput(track: track, outputSettings: settings)
            output.volume = min(volume, 1)
            reader.add(output)
            sound = (output, AVAssetWriterInput(mediaType: .audio, outputSettings: settings))
        }
        reader.startReading()
    }

    /// Nil after the last frame.
    func nextFrame() throws -> (CVPixelBuffer, CMTime)? {
        let sample = frames.copyNextSampleBuffer()
        try throwIfFailed()
        return sample.flatMap { sample in sample.imageBuffer.map { ($0, sample.presentationTimeStamp) } }
    }

    func append(_ frame: CVPixelBuffer, at time: CMTime) throws {
        if video == nil { startWriting(framesLike: frame) }
        video?.append(frame, withPresentationTime: time)
        try throwIfFailed()
    }

    func finish() throws {
        guard video != nil else { throw ExportError(.damagedSource, "its movie has no frames") }
        while let sample = sound?.output.copyNextSampleBuffer() { sound?.input.append(sample) }
        let mark = Self.item(LivePhotoSource.stillImageTime, NSNumber(value: -1))
        marker.append(
            AVTimedMetadataGroup(
                items: [mark],
                timeRange: CMTimeRange(start: source.photoTime, duration: CMTime(value: 1, timescale: 600))))
        try throwIfFailed()
        writer.endSession(atSourceTime: source.movie.duration)
        writer.finish()
        try throwIfFailed()
    }

    private func startWriting(framesLike frame: CVPixelBuffer) {
        let input = AVAssetWriterInput(
            mediaType: .video,
            outputSettings: [
                AVVideoCodecKey: AVVideoCodecType.h264, AVVideoWidthKey: frame.size.width,
                AVVideoHeightKey: frame.size.height,
            ])
        video = AVAssetWriterInputPixelBufferAdaptor(assetWriterInput: input)
        for case let input? in [input, sound?.input, marker.assetWriterInput] { writer.add(input) }
        writer.metadata =
            source.movie.metadata.filter { $0.identifier.map(Self.keptMetadata.contains) == true }
            + [Self.item(.quickTimeMetadataContentIdentifier, NSString(string: source.contentIdentifier))]
        writer.startWriting()
        writer.startSession(atSourceTime: .zero)
    }

    private func throwIfFailed() throws { if let error = reader.error ?? writer.error { throw error } }

    private static func makeMarker() -> AVAssetWriterInputMetadataAdaptor {
        let specification = [
            kCMMetadataFormatDescriptionMetadataSpecificationKey_Identifier: LivePhotoSource.stillImageTime.rawValue,
            kCMMetadataFormatDescriptionMetadataSpecificationKey_DataType: kCMMetadataBaseDataType_SInt8,
        ]
        var format: CMFormatDescription?
        CMMetadataFormatDescriptionCreateWithMetadataSpecifications(
            allocator: nil, metadataType: kCMMetadataFormatType_Boxed, metadataSpecifications: [specification],
            formatDescriptionOut: &format)
        return AVAssetWriterInputMetadataAdaptor(
            assetWriterInput: AVAssetWriterInput(mediaType: .metadata, outputSettings: nil, sourceFormatHint: format))
    }

    private static func item(_ identifier: AVMetadataIdentifier, _ value: any NSCopying & NSObjectProtocol)
        -> AVMetadataItem
    {
        let item = AVMutableMetadataItem()
        item.identifier = identifier
        item.value = value
        return item
    }
}
