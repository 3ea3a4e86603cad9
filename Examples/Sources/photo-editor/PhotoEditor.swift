import CoreImage
import CoreImage.CIFilterBuiltins
import Photos

/// Gives photos a sepia tone that can be changed or taken off later. It is the same code as on an iPhone.
struct PhotoEditor {
    private static let format = "com.example.photo-editor"

    private let context = CIContext()

    /// Replaces this editor's last edit, if the photo has one. Returns the intensity that it had.
    func applySepia(to asset: PHAsset, intensity: Float) async throws -> Float? {
        let input = try await editingInput(for: asset)
        guard let url = input.fullSizeImageURL, let original = CIImage(contentsOf: url) else {
            throw CocoaError(.fileReadCorruptFile)
        }
        let sepia = CIFilter.sepiaTone()
        sepia.inputImage = original.oriented(forExifOrientation: input.fullSizeImageOrientation)
        sepia.intensity = intensity
        guard let edited = sepia.outputImage else { throw CocoaError(.formatting) }

        let output = PHContentEditingOutput(contentEditingInput: input)
        output.adjustmentData = PHAdjustmentData(
            formatIdentifier: Self.format, formatVersion: "1", data: try JSONEncoder().encode(intensity))
        try context.writeJPEGRepresentation(
            of: edited, to: output.renderedContentURL, colorSpace: original.colorSpace ?? CGColorSpaceCreateDeviceRGB())
        try await PHPhotoLibrary.shared().performChanges {
            PHAssetChangeRequest(for: asset).contentEditingOutput = output
        }
        return try input.adjustmentData.map { try JSONDecoder().decode(Float.self, from: $0.data) }
    }

    func revert(_ asset: PHAsset) async throws {
        try await PHPhotoLibrary.shared().performChanges {
            PHAssetChangeRequest(for: asset).revertAssetContentToOriginal()
        }
    }

    private func editingInput(for asset: PHAsset) async throws -> PHContentEditingInput {
        let options = PHContentEditingInputRequestOptions()
        options.isNetworkAccessAllowed = true
        options.canHandleAdjustmentData = { $0.formatIdentifier == Self.format }
        return try await withCheckedThrowingContinuation { continuation in
            asset.requestContentEditingInput(with: options) { input, info in
                let error = info[PHContentEditingInputErrorKey] as? Error ?? CancellationError()
                continuation.resume(with: input.map(Result.success) ?? .failure(error))
            }
        }
    }
}
