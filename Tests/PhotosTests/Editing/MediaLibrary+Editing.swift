import Photos
import PhotosCatalog
import PhotosCore
import PhotosTestSupport
import Testing

extension MediaLibrary {
    func refreshed(_ asset: PHAsset) throws -> PHAsset { try fetch(asset.localIdentifier) }

    func fetch(_ identifier: String) throws -> PHAsset {
        try #require(library.use { PHAsset.fetchAssets(withLocalIdentifiers: [identifier], options: nil).firstObject })
    }

    func input(_ asset: PHAsset, _ configure: (PHContentEditingInputRequestOptions) -> Void = { _ in }) async throws
        -> PHContentEditingInput
    {
        let options = PHContentEditingInputRequestOptions()
        configure(options)
        return try await withCheckedThrowingContinuation { continuation in
            asset.requestContentEditingInput(with: options) { input, info in
                let error = info[PHContentEditingInputErrorKey] as? any Error ?? CancellationError()
                continuation.resume(with: input.map(Result.success) ?? .failure(error))
            }
        }
    }

    /// An output whose render is a picture of this width and half that height.
    func output(_ input: PHContentEditingInput, width: Int, editor: String = "one") throws -> PHContentEditingOutput {
        let output = PHContentEditingOutput(contentEditingInput: input)
        try fill(output, width: width, editor: editor)
        return output
    }

    func fill(_ output: PHContentEditingOutput, width: Int, editor: String = "one") throws {
        let render = try Quadrants.write("render.jpg", in: scratch, width: width, height: width / 2)
        try FileManager.default.moveItem(at: render, to: output.renderedContentURL)
        output.adjustmentData = PHAdjustmentData(
            formatIdentifier: editor, formatVersion: "2", data: Data("\(width)".utf8))
    }

    @discardableResult
    func save(_ output: PHContentEditingOutput, to asset: PHAsset) throws -> PHAsset {
        try library.performChangesAndWait { PHAssetChangeRequest(for: asset).contentEditingOutput = output }
        return try refreshed(asset)
    }

    @discardableResult
    func revert(_ asset: PHAsset) throws -> PHAsset {
        try library.performChangesAndWait { PHAssetChangeRequest(for: asset).revertAssetContentToOriginal() }
        return try refreshed(asset)
    }

    /// Each resource's role and width, such as `photo:1200`.
    func roles(_ asset: PHAsset) -> String {
        PHAssetResource.assetResources(for: asset).map {
            "\(ResourceRole(rawValue: $0.type.rawValue) ?? .photoProxy):\($0.pixelWidth)"
        }.joined(separator: " ")
    }

    /// Returns how many assets were there.
    func emptyRecentlyDeleted() throws -> Int {
        try engine.write { transaction in
            let trashed = try transaction.assetIDs(trashedBefore: .distantFuture)
            for id in trashed { try transaction.purgeAsset(id) }
            return trashed.count
        }
    }

    func fileCount(in folder: FilePath) -> Int {
        (FileManager.default.subpaths(atPath: folder.description) ?? []).count {
            (try? FileSystem().status(of: folder / $0).kind) == .file
        }
    }
}
