import Foundation
import PhotosCore

/// Durations are always as precise as the file states them, so this option changes nothing.
public let AVURLAssetPreferPreciseDurationAndTimingKey = "AVURLAssetPreferPreciseDurationAndTimingKey"

/// A video or a sound in a local file.
open class AVURLAsset: AVAsset, @unchecked Sendable {
    private let location: URL

    open var url: URL { location }

    public init(url: URL, options: [String: Any]? = nil) {
        location = url
        super.init()
    }

    override func openFile() throws -> File? {
        guard url.isFileURL else { throw AVError(.unknown, "cannot open \(url): only file URLs can be read") }
        return try FileSystem().open(FilePath(url))
    }
}
