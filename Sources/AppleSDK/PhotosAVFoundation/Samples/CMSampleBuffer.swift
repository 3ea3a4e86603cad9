import Foundation
import PhotosCore
@_exported import PhotosCoreVideo
import PhotosFormats
import PhotosImaging

/// A count of samples.
public typealias CMItemCount = Int

/// How the samples of a track are stored in a movie.
struct StoredFormat: Equatable {
    /// The box that tells a decoder how to read them.
    let sampleEntry: [UInt8]
    /// The size at which a video is shown.
    var size = PixelSize.zero
}

/// A frame, a stretch of sound or some timed metadata, on its way from a reader to a writer.
public final class CMSampleBuffer: @unchecked Sendable {
    enum Content {
        case frame(CVPixelBuffer)
        case sound(Data, RawSound)
        /// Samples as they lie in a file. `shown` is the part of their track that the movie plays.
        case stored(Data, isSync: Bool, shown: CMTimeRange)
    }

    let content: Content
    public let formatDescription: CMFormatDescription?
    public let numSamples: CMItemCount
    public let presentationTimeStamp: CMTime
    /// Invalid for what has been decoded.
    public let decodeTimeStamp: CMTime
    /// Of all its samples. Invalid for a decoded frame, which lasts until the next one.
    public let duration: CMTime

    init(
        _ content: Content, format: CMFormatDescription?, count: Int = 1, time: CMTime, decodeTime: CMTime = .invalid,
        duration: CMTime = .invalid
    ) {
        self.content = content
        formatDescription = format
        numSamples = count
        presentationTimeStamp = time
        decodeTimeStamp = decodeTime
        self.duration = duration
    }

    convenience init(_ frame: CVPixelBuffer, at time: CMTime) {
        self.init(.frame(frame), format: CMFormatDescription(.video, frame.formatType, size: frame.size), time: time)
    }

    /// The pixels of a decoded frame.
    public var imageBuffer: CVImageBuffer? { if case .frame(let frame) = content { frame } else { nil } }

    /// The bytes of anything but a decoded frame.
    public var dataBuffer: CMBlockBuffer? {
        switch content {
        case .frame: nil
        case .sound(let bytes, _), .stored(let bytes, _, _): CMBlockBuffer(bytes: bytes)
        }
    }
}

/// The bytes of some samples.
public final class CMBlockBuffer: Sendable {
    fileprivate let bytes: Data

    fileprivate init(bytes: Data) { self.bytes = bytes }

    public var dataLength: Int { bytes.count }

    public func dataBytes() throws -> Data { bytes }
}

public func CMSampleBufferGetImageBuffer(_ buffer: CMSampleBuffer) -> CVImageBuffer? { buffer.imageBuffer }
public func CMSampleBufferGetDataBuffer(_ buffer: CMSampleBuffer) -> CMBlockBuffer? { buffer.dataBuffer }
public func CMSampleBufferGetNumSamples(_ buffer: CMSampleBuffer) -> CMItemCount { buffer.numSamples }
public func CMSampleBufferGetDuration(_ buffer: CMSampleBuffer) -> CMTime { buffer.duration }
public func CMSampleBufferGetDecodeTimeStamp(_ buffer: CMSampleBuffer) -> CMTime { buffer.decodeTimeStamp }
public func CMSampleBufferGetPresentationTimeStamp(_ buffer: CMSampleBuffer) -> CMTime { buffer.presentationTimeStamp }

public func CMSampleBufferGetFormatDescription(_ buffer: CMSampleBuffer) -> CMFormatDescription? {
    buffer.formatDescription
}

public func CMBlockBufferGetDataLength(_ buffer: CMBlockBuffer) -> Int { buffer.dataLength }

extension CMTime {
    init(ticks: Int, timescale: Int) {
        self.init(value: CMTimeValue(ticks), timescale: CMTimeScale(clamping: timescale))
    }

    /// The nearest number of ticks, within bounds that leave room to add them up. Zero for what is no number.
    func ticks(of timescale: Int) -> Int {
        isNumeric ? Int(Swift.min(Swift.max((seconds * Double(timescale)).rounded(), -1e12), 1e12)) : 0
    }
}
