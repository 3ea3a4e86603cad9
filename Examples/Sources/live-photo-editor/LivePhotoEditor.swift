import CoreImage
import Photos

/// Makes a Live Photo black and white, with dark corners and half its volume. It is the same code as on an iPhone.
struct LivePhotoEditor {
    /// Returns the time of the still, and the length of the movie.
    func edit(_ asset: PHAsset) async throws -> (photoTime: CMTime, duration: CMTime) {
        let input = try await editingInput(for: asset)
        guard let context = PHLivePhotoEditingContext(livePhotoEditingInput: input) else {
            throw CocoaError(.fileReadCorruptFile)
        }
        context.audioVolume = 0.5
        context.frameProcessor = { frame, _ in
            frame.image.applyingFilter("CIPhotoEffectNoir")
                .applyingFilter("CIVignette", parameters: [kCIInputIntensityKey: 1])
        }
        let output = PHContentEditingOutput(contentEditingInput: input)
        output.adjustmentData = PHAdjustmentData(
            formatIdentifier: "com.example.live-photo-editor", formatVersion: "1", data: Data("noir".utf8))
        try await context.saveLivePhoto(to: output)
        try await PHPhotoLibrary.shared().performChanges {
            PHAssetChangeRequest(for: asset).contentEditingOutput = output
        }
        return (context.photoTime, context.duration)
    }

    private func editingInput(for asset: PHAsset) async throws -> PHContentEditingInput {
        try await withCheckedThrowingContinuation { continuation in
            asset.requestContentEditingInput(with: nil) { input, info in
                let error = info[PHContentEditingInputErrorKey] as? Error ?? CancellationError()
                continuation.resume(with: input.map(Result.success) ?? .failure(error))
            }
        }
    }
}
