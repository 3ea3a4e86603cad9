import Foundation
import PhotosCore
import PhotosPixels

extension PixelSize {
    package var isHighDefinition: Bool { max(width, height) >= 1280 }
}

/// What the codec libraries can tell about a file without decoding all of it.
package struct MediaProbe: Sendable, Equatable, Codable {
    package struct Track: Sendable, Equatable, Codable {
        package enum Kind: String, Sendable, Codable { case video, audio, subtitle, other }

        package var kind: Kind
        /// FFmpeg's number for the stream.
        package var index: Int
        /// FFmpeg's name, such as `hevc`, or the container's tag when FFmpeg does not know the codec.
        package var codec: String
        package var isDecodable = false
        package var duration: Double?
        /// Bits a second, or zero when unknown.
        package var bitRate = 0
        /// In square pixels, before `orientation` is applied.
        package var size = PixelSize.zero
        package var orientation = Orientation.up
        package var frameRate: Double?
        /// The transfer curve's number in ITU-T H.273.
        package var transferCode: Int?
        /// The matrix's number in ITU-T H.273. Nil if the track does not state one.
        package var matrixCode: Int?
        package var isInterlaced = false

        /// Nil unless the curve is PQ or HLG.
        package var hdrCurve: Curve? { transferCode.map(Curve.init(code:)).flatMap { $0.isHDR ? $0 : nil } }
        /// Players take a video that states no matrix for BT.709, once it is larger than standard definition.
        package var impliesBT709: Bool { matrixCode == nil && size.isHighDefinition }
        package var isHDR: Bool { hdrCurve != nil }

        package init(kind: Kind, index: Int, codec: String) {
            self.kind = kind
            self.index = index
            self.codec = codec
        }
    }

    /// Upright, and zero for audio.
    package var size = PixelSize.zero
    /// How the stored pixels are turned upright.
    package var orientation = Orientation.up
    /// Seconds. Nil for a still.
    package var duration: Double?
    /// Empty for a still. Cover art is not a track.
    package var tracks: [Track] = []
    package var creationTime: Date?
    /// True when `creationTime` is a reading of the camera's clock, written as if it were UTC.
    package var creationTimeIsLocal = false
    /// The container's metadata under FFmpeg's names, in lower case. A RAW file gives `make` and `model`.
    package var tags: [String: String] = [:]

    package init() {}

    package var hasVideo: Bool { tracks.contains { $0.kind == .video } }
    package var hasAudio: Bool { tracks.contains { $0.kind == .audio } }
}
