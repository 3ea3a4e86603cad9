import Foundation
import PhotosCore

/// What to make of a video or a sound.
package struct ExportSettings: Sendable {
    package enum Container: Sendable, CaseIterable {
        case mov, mp4, m4v, m4a
    }

    package enum Codec: Sendable {
        case h264, hevc
    }

    package enum Encoding: Sendable, Equatable {
        /// The streams as they are.
        case passthrough
        case soundOnly
        /// Encodes the video again. `box` limits its size, and is rotated to be landscape or portrait like the picture.
        /// `rateFactor` is the constant rate factor of x264 and x265: lower is better.
        case video(Codec, box: PixelSize?, rateFactor: Int)
    }

    package var encoding: Encoding
    package var container: Container
    /// Seconds. The end may lie beyond the source's.
    package var range = 0..<Double.infinity
    /// A part of the upright picture, in unit coordinates from the top left.
    package var crop: CGRect?
    /// Clockwise, after the crop.
    package var quarterTurns = 0
    /// Applied after the crop and the turn.
    package var retouching: Retouching?
    /// Puts the index first, so that the file plays while it downloads.
    package var startsFast = false
    package var stamp = ExportStamp()

    package init(_ encoding: Encoding, in container: Container) {
        self.encoding = encoding
        self.container = container
    }

    var turns: Int { (quarterTurns % 4 + 4) % 4 }
    package var changesFrames: Bool { crop != nil || turns != 0 || retouching != nil }
}

/// When, where and with what a video was made.
package struct ExportStamp: Sendable, Equatable {
    package var instant: Date?
    /// The clock on the wall, and how many seconds east of UTC it was if that is known.
    package var clock: ClockTime?
    package var offset: Int?
    package var location: Coordinate?
    package var camera = Camera()

    package init() {}

    /// Under FFmpeg's names. `location` and `creation_time` go where most programs look, the rest where Apple's do.
    var tags: [(name: String, value: String)] {
        let apple = "com.apple.quicktime."
        let all: [(String, String?)] = [
            ("creation_time", instant.map { Self.text(ClockTime(secondsSince1970: $0.timeIntervalSince1970)) + "Z" }),
            (apple + "creationdate", clock.map { Self.text($0) + (offset.map(Self.offsetText) ?? "") }),
            ("location", place), (apple + "location.ISO6709", place),
            (apple + "make", camera.make), (apple + "model", camera.model), (apple + "camera.lens_model", camera.lens),
        ]
        return all.compactMap { name, value in value.map { (name, $0) } }
    }

    /// The location as ISO 6709 text.
    private var place: String? {
        location.map {
            String(format: "%+010.6f%+011.6f", $0.latitude, $0.longitude)
                + ($0.altitude.map { String(format: "%+.3f", $0) } ?? "") + "/"
        }
    }

    /// Formats a clock time as ISO 8601, in whole seconds and without a zone.
    private static func text(_ clock: ClockTime) -> String {
        String(Date(timeIntervalSince1970: clock.secondsSince1970.rounded(.down)).formatted(.iso8601).dropLast())
    }

    /// Formats seconds east of UTC as `+0130`.
    private static func offsetText(_ offset: Int) -> String {
        (offset < 0 ? "-" : "+") + String(format: "%02ld%02ld", abs(offset) / 3600, abs(offset) / 60 % 60)
    }
}

/// Why an export failed. The description is the cause alone.
package struct ExportError: Error, Sendable, CustomStringConvertible {
    package enum Kind: Sendable {
        case cancelled, diskFull, fileExists, damagedSource, noDecoder, unsupported, failed
    }

    package let kind: Kind
    package let description: String

    package static let cancelled = ExportError(.cancelled, "the export was cancelled")

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }

    package init(_ error: FileError) {
        self.init(error.isDiskFull ? .diskFull : error.code == EEXIST ? .fileExists : .failed, error.description)
    }
}
