import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging
import PhotosModels

/// Decodes the pictures that a model is to look at. It has a worker of its own, so that browsing never waits behind it.
struct PictureLoader: Sendable {
    enum Loaded: Sendable {
        /// Another program has analysed the file, or the asset no longer shows it.
        case unneeded
        case pictures([PixelBuffer], of: ContentHash, isRough: Bool)
        case undecodable(ContentHash, reason: String)
        /// The file cannot be had now. The reason is nil if it is only that the original is not on this machine.
        case unavailable(reason: String?)
    }

    let library: Library
    let allowsNetwork: Bool
    private let pool: WorkerPool

    init(library: Library, allowsNetwork: Bool) {
        self.library = library
        self.allowsNetwork = allowsNetwork
        var configuration = WorkerPool.Configuration()
        configuration.workerCount = 1
        pool = WorkerPool(configuration)
    }

    /// Throws only for a fault that would meet every file.
    func load(_ item: Backlog.Item, for kind: ModelKind) throws -> Loaded {
        guard let resource = try library.read({ try $0.analyzedResource(of: item.asset) }),
            let file = resource.blob?.hash,
            FileKey(file) == item.file
        else { return .unneeded }
        let known = try library.analysisResults()[kind.subject].use { try $0.outcome(of: file, model: kind.version) }
        guard known == nil || known == .rough else { return .unneeded }

        let renditions = try library.renditions()
        let files = renditions.resourceFiles
        guard files.isPresent(resource) || (allowsNetwork && files.isRemote(resource)) else {
            // A thumbnail shows well enough what a picture is of, but not its faces or its text.
            guard kind == .content, known == nil, let thumbnail = renditions.thumbnailPixels(of: resource) else {
                return .unavailable(reason: nil)
            }
            return .pictures([thumbnail], of: file, isRough: true)
        }
        let source: ImageSource
        do { source = .file(try files.open(resource, allowsNetwork: allowsNetwork)) } catch {
            return .unavailable(reason: error.description)
        }
        return try decode(source, as: kind.renderRequests(for: resource), file: file)
    }

    /// One picture that decodes is enough, since the end of a video may be damaged.
    private func decode(_ source: ImageSource, as requests: [RenderRequest], file: ContentHash) throws -> Loaded {
        var pictures: [PixelBuffer] = []
        var failure: ImagingError?
        for request in requests {
            do {
                if let pixels = try pool.render(source, request).pixels { pictures.append(pixels) }
            } catch {
                guard error.isCausedByFile else { throw error }
                failure = error
            }
        }
        guard pictures.isEmpty else { return .pictures(pictures, of: file, isRough: false) }
        let reason = failure?.description ?? "the decoder gave no pixels"
        return failure?.kind == .undecodable ? .undecodable(file, reason: reason) : .unavailable(reason: reason)
    }
}
