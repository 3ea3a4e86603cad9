import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// Feeds pixel buffers to a video input.
open class AVAssetWriterInputPixelBufferAdaptor: NSObject, @unchecked Sendable {
    public let assetWriterInput: AVAssetWriterInput
    public let sourcePixelBufferAttributes: [String: Any]?
    /// Makes buffers with those attributes, of the input's size unless they state another. Nil without a pixel format.
    public let pixelBufferPool: CVPixelBufferPool?

    public init(assetWriterInput input: AVAssetWriterInput, sourcePixelBufferAttributes: [String: Any]? = nil) {
        assetWriterInput = input
        self.sourcePixelBufferAttributes = sourcePixelBufferAttributes
        pixelBufferPool = CVPixelBufferPool(
            attributes: sourcePixelBufferAttributes ?? [:], defaultSize: input.outputSettings?.videoSize)
    }

    /// The buffer may be used again as soon as this returns. Each time must be later than the last.
    @discardableResult
    open func append(_ pixelBuffer: CVPixelBuffer, withPresentationTime presentationTime: CMTime) -> Bool {
        assetWriterInput.append(CMSampleBuffer(pixelBuffer, at: presentationTime))
    }
}

/// Feeds groups of timed metadata to an input whose format hint lists their identifiers.
open class AVAssetWriterInputMetadataAdaptor: NSObject, @unchecked Sendable {
    public let assetWriterInput: AVAssetWriterInput

    public init(assetWriterInput input: AVAssetWriterInput) { assetWriterInput = input }

    /// Groups must come in the order of their times. One with no duration lasts until the next.
    @discardableResult
    open func append(_ timedMetadataGroup: AVTimedMetadataGroup) -> Bool {
        assetWriterInput.append {
            guard let hint = assetWriterInput.sourceFormatHint, let format = hint.timedMetadata else {
                throw ExportError(
                    .unsupported, "a metadata input needs a format hint that was made from specifications")
            }
            let values = try timedMetadataGroup.items.map { item in
                let name = item.identifier?.rawValue ?? "an item with no identifier"
                guard let key = format.key(for: name), let bytes = MetadataType(of: key).bytes(of: item) else {
                    throw ExportError(.unsupported, "the format hint does not list \(name) with the type of its value")
                }
                return (key: key, bytes: bytes)
            }
            let range = timedMetadataGroup.timeRange
            return CMSampleBuffer(
                .stored(Data(format.sample(of: values)), isSync: true, shown: .invalid), format: hint,
                time: range.start,
                duration: range.duration)
        }
    }
}
