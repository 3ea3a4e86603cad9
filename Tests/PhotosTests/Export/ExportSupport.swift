import Photos
import PhotosTestSupport
import Testing

extension MediaLibrary {
    func session(
        _ asset: PHAsset, _ preset: String = AVAssetExportPresetHighestQuality,
        version: PHVideoRequestOptionsVersion = .current
    ) async throws -> AVAssetExportSession {
        let options = PHVideoRequestOptions()
        options.version = version
        return try await withCheckedThrowingContinuation { continuation in
            manager.requestExportSession(forVideo: asset, options: options, exportPreset: preset) { session, info in
                let error = info?[PHImageErrorKey] as? any Error ?? CancellationError()
                continuation.resume(with: session.map(Result.success) ?? .failure(error))
            }
        }
    }
}

/// What `ffprobe` and `ffmpeg` make of a file.
struct Inspected {
    let url: URL

    init(_ url: URL) { self.url = url }

    func entries(_ names: String, of streams: String? = "v:0") throws -> String {
        let selection = streams.map { ["-select_streams", $0] } ?? []
        let words = ["-v", "error"] + selection + ["-show_entries", names, "-of", "default=nw=1:nk=1", url.path]
        return try Tool.run("ffprobe", words).text.split(separator: "\n").joined(separator: " ")
    }

    /// Width and height as stored, and any rotation.
    var shape: String {
        get throws {
            // Only this form gives the rotation in every version. The newer ones list a stream again in its group.
            let words = ["-v", "error", "-select_streams", "v:0", "-show_streams", url.path]
            let listed = try Tool.run("ffprobe", words).text.matches(of: /\n(?:width|height|rotation)=(.*)/)
            return listed.map(\.1).joined(separator: " ")
        }
    }
    var duration: Double { get throws { try #require(Double(entries("format=duration", of: nil))) } }
    var packetHashes: String {
        get throws { try decode(["-map", "0:v", "-map", "0:a", "-c", "copy", "-f", "streamhash"]).text }
    }
    var quadrants: String { get throws { Quadrants.read(try firstFrame(side: 8), width: 8, height: 8) } }

    /// RGBA, as a player shows it.
    func firstFrame(side: Int) throws -> Data {
        try decode(["-frames:v", "1", "-s", "\(side)x\(side)", "-pix_fmt", "rgba", "-f", "rawvideo"]).output
    }

    private func decode(_ words: [String]) throws -> Tool.Outcome {
        try Tool.run("ffmpeg", ["-v", "error", "-i", url.path] + words + ["-"])
    }
}
