import Photos
import PhotosCore
import PhotosImaging

/// What this editor starts from for an asset, with its own last recipe for that.
struct EditedContent {
    let input: PHContentEditingInput
    /// Empty unless the asset's last edit was this editor's.
    let recipe: Recipe
    private let name: String

    /// Blocks until the files are there.
    init(of asset: PHAsset, allowsNetwork: Bool) throws {
        try asset.requireEditable()
        let options = PHContentEditingInputRequestOptions()
        options.canHandleAdjustmentData = { Recipe($0) != nil }
        options.isNetworkAccessAllowed = allowsNetwork
        options.skipsDisplaySizeImage = true
        let done = DispatchSemaphore(value: 0)
        var result = PHContentEditingInput?.none
        var failure = (any Error)?.none
        asset.requestContentEditingInput(with: options) { input, info in
            result = input
            failure = info[PHContentEditingInputErrorKey] as? any Error
            done.signal()
        }
        done.wait()
        guard let result else { throw failure ?? EditError("cannot read \(asset.filename)") }
        input = result
        recipe = result.adjustmentData.flatMap(Recipe.init) ?? Recipe()
        name = asset.filename
    }

    var isRAW: Bool { input.contentType?.conforms(to: .rawImage) == true }

    /// Has a worker render the still, or the poster of a video.
    func render(_ request: RenderRequest) throws -> RenderResult {
        guard let url = input.fullSizeImageURL ?? (input.audiovisualAsset as? AVURLAsset)?.url else {
            throw EditError("\(name) has no picture")
        }
        return try naming { try WorkerPool.shared.render(.file(FileSystem().open(FilePath(url))), request) }
    }

    /// Renders the still as a file with its metadata.
    func file(_ request: RenderRequest) throws -> Data {
        guard let source = input.fullSizeImageURL.flatMap({ CGImageSourceCreateWithURL($0, nil) }) else {
            throw EditError("cannot read \(name)")
        }
        let result = try render(request)
        return try naming { try source.addingMetadata(to: result, isPNG: request.output == .png) }
    }

    /// Whether any of the still can be seen through.
    func isTransparent() throws -> Bool {
        guard input.contentType != .jpeg, !isRAW else { return false }
        return try render(RenderRequest(target: .fit(PixelSize(width: 240, height: 240)))).hasAlpha
    }

    private func naming<Value>(_ body: () throws -> Value) throws -> Value {
        do { return try body() } catch let error as ImagingError {
            throw EditError("cannot edit \(name): \(error)")
        }
    }
}

extension PHAsset {
    var filename: String { extendedMetadata.originalFilename ?? localIdentifier }

    func requireEditable() throws {
        guard extendedMetadata.trashedDate == nil, canPerform(.content) else {
            throw EditError("\(filename) cannot be edited: it is a sound, or is deleted, shared or synced")
        }
    }
}
