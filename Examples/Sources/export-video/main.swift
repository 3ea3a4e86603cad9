// Prepares a library's newest video for upload: an upright MP4 that plays while it downloads, without its place.
import Photos

func fail(_ message: String, status: Int32 = 1) -> Never {
    FileHandle.standardError.write(Data("export-video: \(message)\n".utf8))
    exit(status)
}

func newestVideo() -> PHAsset? {
    let options = PHFetchOptions()
    options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
    options.fetchLimit = 1
    return PHAsset.fetchAssets(with: .video, options: options).firstObject
}

func exportSession(for video: PHAsset, preset: String) async throws -> AVAssetExportSession {
    let options = PHVideoRequestOptions()
    options.isNetworkAccessAllowed = true
    return try await withCheckedThrowingContinuation { continuation in
        PHImageManager.default().requestExportSession(forVideo: video, options: options, exportPreset: preset) {
            let error = $1?[PHImageErrorKey] as? any Error ?? CancellationError()
            continuation.resume(with: $0.map(Result.success) ?? .failure(error))
        }
    }
}

let arguments = CommandLine.arguments.dropFirst()
let preset = "AVAssetExportPreset" + (arguments.dropFirst().first ?? "1280x720")
guard let output = arguments.first, !output.hasPrefix("-"), arguments.count <= 2,
    AVAssetExportSession.allExportPresets().contains(preset)
else {
    fail("usage: export-video OUTPUT.mp4 [1280x720|Passthrough|…], for the library in PHOTOKIT_LIBRARY", status: 2)
}

let status = await PHPhotoLibrary.requestAuthorization(for: .readWrite)
guard status == .authorized || status == .limited else { fail("this program may not read the library") }
guard let video = newestVideo() else { fail("the library has no videos") }

do {
    let session = try await exportSession(for: video, preset: preset)
    session.shouldOptimizeForNetworkUse = true
    session.metadataItemFilter = .forSharing()
    Task {
        for await case .exporting(let progress) in session.states(updateInterval: 1) {
            FileHandle.standardError.write(Data("\(Int(progress.fractionCompleted * 100))%\n".utf8))
        }
    }
    try await session.export(to: URL(fileURLWithPath: output), as: .mp4)
    print("Wrote \(output)")
} catch {
    fail(error.localizedDescription)
}
