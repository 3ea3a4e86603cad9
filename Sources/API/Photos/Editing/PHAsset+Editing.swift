import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

extension PHAsset {
    private static let inputRequests = RequestTable()

    func startEditingInputRequest(
        with options: PHContentEditingInputRequestOptions?,
        completionHandler: @escaping (PHContentEditingInput?, [AnyHashable: Any]) -> Void
    ) -> PHContentEditingInputRequestID {
        let job = EditingInputJob(asset: self, options: options ?? PHContentEditingInputRequestOptions())
        let queue = DispatchQueue(label: "Photos.editing")
        let pending = Self.inputRequests.open(
            RequestTable.nextID(), on: queue,
            handler: library.binding { (delivery: Delivery<PHContentEditingInput>) in
                completionHandler(delivery.value, delivery.editingInfo)
            })
        if let cloud = job.cloud { pending.onCancel(cloud.cancel) }
        // The client's closures run here, and may block or make requests of their own.
        queue.async { [work = Handoff(library.binding { pending.finish(job.result { pending.isCancelled }) })] in
            if !pending.isCancelled { work.value(()) }
        }
        return PHContentEditingInputRequestID(pending.id)
    }

    func stopEditingInputRequest(_ requestID: PHContentEditingInputRequestID) {
        if let id = Int32(exactly: requestID) { Self.inputRequests.cancel(id) }
    }
}

/// A request's options as they were when it was made.
private struct EditingInputJob {
    private static let displayBox = PixelSize(width: 2048, height: 2048)

    let asset: PHAsset
    let canHandle: (PHAdjustmentData) -> Bool
    let progress: ((Double, UnsafeMutablePointer<ObjCBool>) -> Void)?
    let allowsNetwork: Bool
    let cloud: CloudFetch?
    let wantsImage: Bool
    let choice: PHAsset.OriginalResourceChoice?

    init(asset: PHAsset, options: PHContentEditingInputRequestOptions) {
        self.asset = asset
        canHandle = options.canHandleAdjustmentData
        progress = options.progressHandler
        allowsNetwork = options.isNetworkAccessAllowed
        wantsImage = !options.skipsDisplaySizeImage
        choice = options.statedChoice
        cloud = CloudFetch(isAllowed: allowsNetwork, library: asset.library) { [progress] fraction, error in
            var stops = ObjCBool(false)
            // Progress of 1 is reported only once, when every file has arrived.
            if fraction < 1, error == nil { progress?(fraction, &stops) }
            return stops.boolValue
        }
    }

    func result(isCancelled: () -> Bool) -> Result<PHContentEditingInput, PhotoError> {
        do {
            let media = try AssetMedia(asset)
            var content = try files(of: media)
            var stops = ObjCBool(false)
            progress?(1, &stops)
            if stops.boolValue || isCancelled() { throw PhotoError.requestCancelled }
            try addImages(to: &content, from: media)
            return .success(PHContentEditingInput(content, of: asset))
        } catch {
            return .failure(PhotoError(error))
        }
    }

    /// Chooses the files that the editor starts from, and downloads them if that is needed and allowed.
    private func files(of media: AssetMedia) throws -> PHContentEditingInput.Content {
        let files = choice.map { AssetFiles(media.files.all, traits: $0 == .raw ? .prefersRAW : []) } ?? media.files
        var content = PHContentEditingInput.Content()
        if let recipe = files[.adjustmentData]?.blob?.hash { content.knownRecipes.withLock { $0 = [recipe] } }
        content.adjustmentData = try lastEdit(of: media).flatMap { canHandle($0) ? $0 : nil }
        content.base = content.adjustmentData == nil ? EditBase(current: files) : EditBase(beforeLastEdit: files)
        let main = try content.base?.main ?? files[.audio] ?? media.picture(.current)
        try cloud?.wait(for: content.base?.all ?? [main], from: media.renditions.resourceFiles)
        content.url = try url(of: main, in: media)
        return content
    }

    /// The adjustment data of the asset's last edit. Nil if there is none, and also if its recipe is lost or
    /// unreadable, since the render can still be edited.
    private func lastEdit(of media: AssetMedia) throws -> PHAdjustmentData? {
        guard let resource = media.files[.adjustmentData] else { return nil }
        try cloud?.wait(for: [resource], from: media.renditions.resourceFiles)
        let file: File
        do { file = try media.renditions.resourceFiles.open(resource, allowsNetwork: allowsNetwork) } catch {
            if [.missingResource, .invalidResource].contains(error.code) { return nil }
            throw error
        }
        return EditRecipe(plist: try file.readAll()).map {
            PHAdjustmentData(formatIdentifier: $0.formatIdentifier, formatVersion: $0.formatVersion, data: $0.data)
        }
    }

    private func addImages(to content: inout PHContentEditingInput.Content, from media: AssetMedia) throws {
        guard let base = content.base else { return }
        if wantsImage {
            let framing = Framing.exactly(Self.displayBox, fills: false)
            let request = RenditionRequest(base.main, framing, allowsNetwork: allowsNetwork)
            content.displayImage = UIImage(try media.renditions.render(request).pixels)
        }
        guard let movie = base.pairedVideo else { return }
        content.livePhoto = PHLivePhoto(
            image: content.displayImage ?? UIImage(), videoURL: try url(of: movie, in: media),
            resources: base.all.map(media.resource))
    }

    private func url(of resource: ResourceRecord, in media: AssetMedia) throws -> URL {
        try media.renditions.resourceFiles.namedPath(of: resource, allowsNetwork: allowsNetwork).url
    }
}

extension Delivery {
    fileprivate var editingInfo: [AnyHashable: Any] {
        let general = info
        return [
            PHContentEditingInputErrorKey: PHImageErrorKey, PHContentEditingInputCancelledKey: PHImageCancelledKey,
            PHContentEditingInputResultIsInCloudKey: PHImageResultIsInCloudKey,
        ].compactMapValues { general[$0] }
    }
}
