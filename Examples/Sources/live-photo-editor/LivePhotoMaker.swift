import AVFoundation
import ImageIO
import Photos
import UniformTypeIdentifiers

/// Makes a Live Photo from any still and any video, by giving both one identifier. It is the same code as on an iPhone.
struct LivePhotoMaker {
    private static let stillImageTime = "mdta/com.apple.quicktime.still-image-time"

    private let identifier = UUID().uuidString

    /// Adds the Live Photo to the library, and returns its local identifier.
    func add(still: URL, video: URL) async throws -> String? {
        let stem = FileManager.default.temporaryDirectory.appendingPathComponent(identifier)
        let pairedStill = stem.appendingPathExtension("jpg")
        let pairedVideo = stem.appendingPathExtension("mov")
        defer { for url in [pairedStill, pairedVideo] { try? FileManager.default.removeItem(at: url) } }
        try writeStill(still, to: pairedStill)
        try await writeVideo(video, to: pairedVideo)

        var placeholder: PHObjectPlaceholder?
        try await PHPhotoLibrary.shared().performChanges {
            let request = PHAssetCreationRequest.forAsset()
            request.addResource(with: .photo, fileURL: pairedStill, options: nil)
            request.addResource(with: .pairedVideo, fileURL: pairedVideo, options: nil)
            placeholder = request.placeholderForCreatedAsset
        }
        return placeholder?.localIdentifier
    }

    private func writeStill(_ url: URL, to output: URL) throws {
        guard let source = CGImageSourceCreateWithURL(url as CFURL, nil),
            let destination = CGImageDestinationCreateWithURL(
                output as CFURL, UTType.jpeg.identifier as CFString, 1, nil)
        else { throw CocoaError(.fileReadNoSuchFile) }
        let properties = [kCGImagePropertyMakerAppleDictionary: ["17": identifier]]
        CGImageDestinationAddImageFromSource(destination, source, 0, properties as CFDictionary)
        guard CGImageDestinationFinalize(destination) else { throw CocoaError(.fileReadCorruptFile) }
    }

    /// Copies the picture and the sound as they are, and marks the middle as the time of the still.
    private func writeVideo(_ url: URL, to output: URL) async throws {
        let asset = AVURLAsset(url: url)
        let reader = try AVAssetReader(asset: asset)
        let writer = try AVAssetWriter(outputURL: output, fileType: .mov)
        var copies: [(AVAssetReaderOutput, AVAssetWriterInput)] = []
        for track in try await asset.load(.tracks) where [.video, .audio].contains(track.mediaType) {
            let trackOutput = AVAssetReaderTrackOutput(track: track, outputSettings: nil)
            let input = AVAssetWriterInput(mediaType: track.mediaType, outputSettings: nil)
            input.transform = try await track.load(.preferredTransform)
            reader.add(trackOutput)
            writer.add(input)
            copies.append((trackOutput, input))
        }
        let marker = makeMarker()
        writer.add(marker.assetWriterInput)
        writer.metadata = [
            item(.quickTimeMetadataContentIdentifier, identifier as NSString, kCMMetadataBaseDataType_UTF8)
        ]
        guard reader.startReading(), writer.startWriting() else {
            throw reader.error ?? writer.error ?? CancellationError()
        }
        writer.startSession(atSourceTime: .zero)

        let middle = CMTimeMultiplyByFloat64(try await asset.load(.duration), multiplier: 0.5)
        let mark = item(AVMetadataIdentifier(Self.stillImageTime), 0 as NSNumber, kCMMetadataBaseDataType_SInt8)
        let range = CMTimeRange(start: middle, duration: CMTime(value: 1, timescale: 30))
        marker.append(AVTimedMetadataGroup(items: [mark], timeRange: range))
        marker.assetWriterInput.markAsFinished()
        await copySamples(copies)
        if let error = reader.error {
            writer.cancelWriting()
            throw error
        }
        await writer.finishWriting()
        if let error = writer.error { throw error }
    }

    private func copySamples(_ copies: [(AVAssetReaderOutput, AVAssetWriterInput)]) async {
        let group = DispatchGroup()
        for (output, input) in copies {
            group.enter()
            input.requestMediaDataWhenReady(on: DispatchQueue(label: "copy")) {
                while input.isReadyForMoreMediaData {
                    guard let sample = output.copyNextSampleBuffer(), input.append(sample) else {
                        input.markAsFinished()
                        return group.leave()
                    }
                }
            }
        }
        await withCheckedContinuation { continuation in group.notify(queue: .global()) { continuation.resume() } }
    }

    private func makeMarker() -> AVAssetWriterInputMetadataAdaptor {
        let specification = [
            kCMMetadataFormatDescriptionMetadataSpecificationKey_Identifier as String: Self.stillImageTime,
            kCMMetadataFormatDescriptionMetadataSpecificationKey_DataType as String: kCMMetadataBaseDataType_SInt8
                as String,
        ]
        var format: CMFormatDescription?
        CMMetadataFormatDescriptionCreateWithMetadataSpecifications(
            allocator: kCFAllocatorDefault, metadataType: kCMMetadataFormatType_Boxed,
            metadataSpecifications: [specification] as CFArray, formatDescriptionOut: &format)
        let input = AVAssetWriterInput(mediaType: .metadata, outputSettings: nil, sourceFormatHint: format)
        return AVAssetWriterInputMetadataAdaptor(assetWriterInput: input)
    }

    private func item(_ identifier: AVMetadataIdentifier, _ value: NSCopying & NSObjectProtocol, _ type: CFString)
        -> AVMetadataItem
    {
        let item = AVMutableMetadataItem()
        item.identifier = identifier
        item.value = value
        item.dataType = type as String
        return item
    }
}
