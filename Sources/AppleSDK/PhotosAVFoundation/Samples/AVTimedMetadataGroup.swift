import Foundation

/// Values that hold for a stretch of a movie, such as the mark of a Live Photo's still.
open class AVTimedMetadataGroup: NSObject, @unchecked Sendable {
    public let items: [AVMetadataItem]
    public let timeRange: CMTimeRange

    public init(items: [AVMetadataItem], timeRange: CMTimeRange) {
        self.items = items
        self.timeRange = timeRange
    }

    /// Nil unless the sample comes from a track of timed metadata.
    public convenience init?(sampleBuffer: CMSampleBuffer) {
        guard case .stored(let bytes, _, _) = sampleBuffer.content,
            let format = sampleBuffer.formatDescription?.timedMetadata
        else { return nil }
        let items = format.values(in: Array(bytes)).map { key, bytes in
            let item = AVMutableMetadataItem()
            item.identifier = AVMetadataIdentifier(key.identifier)
            item.value = MetadataType(of: key).value(of: bytes)
            return item
        }
        self.init(
            items: items,
            timeRange: CMTimeRange(start: sampleBuffer.presentationTimeStamp, duration: sampleBuffer.duration))
    }
}

extension AVMetadataItem {
    /// Joins a key, as a string or an `AVMetadataKey`, and its key space. Nil for any other key.
    public class func identifier(forKey key: Any, keySpace: AVMetadataKeySpace) -> AVMetadataIdentifier? {
        (key as? AVMetadataKey ?? (key as? String).map(AVMetadataKey.init(rawValue:))).map {
            AVMetadataIdentifier(keySpace, $0)
        }
    }
}
