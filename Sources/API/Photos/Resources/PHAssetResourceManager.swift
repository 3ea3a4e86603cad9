import Foundation
import PhotosCore
import PhotosEngine

/// Identifies a request for a resource's data, so that it can be cancelled.
public typealias PHAssetResourceDataRequestID = Int32

/// A value that no request has.
public let PHInvalidAssetResourceDataRequestID: PHAssetResourceDataRequestID = 0

/// Hands out the bytes of resources, in constant memory, and checks them against their SHA-256 on the way.
///
/// A request's handlers are called one after another, on a thread of the manager's.
///
/// ```swift
/// let resource = PHAssetResource.assetResources(for: asset)[0]
/// try await PHAssetResourceManager.default().writeData(for: resource, toFile: url, options: nil)
/// ```
open class PHAssetResourceManager: NSObject, @unchecked Sendable {
    private static let shared = PHAssetResourceManager()

    /// The requests under way, each with a closure that cancels its download.
    private let unfinished = Locked<[PHAssetResourceDataRequestID: @Sendable () -> Void]>([:])

    /// Makes a manager with requests of its own.
    public override init() {}

    /// The manager that the whole process shares.
    open class func `default`() -> PHAssetResourceManager { shared }

    /// Passes on the bytes in order, then calls `completionHandler` once. Trust them only if it gets no error.
    @discardableResult
    open func requestData(
        for resource: PHAssetResource, options: PHAssetResourceRequestOptions?,
        dataReceivedHandler: @escaping (Data) -> Void, completionHandler: @escaping ((any Error)?) -> Void
    ) -> PHAssetResourceDataRequestID {
        let id = RequestTable.nextID()
        let cloud = CloudFetch(options, for: resource)
        let receive = Handoff(resource.library.binding(dataReceivedHandler))
        unfinished.withLock { $0[id] = { cloud?.cancel() } }
        let completion = resource.library.binding { [unfinished] (error: (any Error)?) in
            unfinished.withLock { $0[id] = nil }
            completionHandler(error)
        }
        perform(on: resource, with: cloud, then: completion) { [unfinished, receive] in
            let isCancelled = { unfinished.withLock { $0[id] == nil } }
            let file = try resource.open(allowsNetwork: cloud != nil)
            try file.stream(checking: resource.record.blob?.hash, isCancelled: isCancelled) { receive.value(Data($0)) }
        }
        return id
    }

    /// No more data follows the chunk in hand. If any was left, the completion handler gets `userCancelled`.
    open func cancelDataRequest(_ requestID: PHAssetResourceDataRequestID) {
        unfinished.withLock { $0.removeValue(forKey: requestID) }?()
    }

    /// Writes a new file, which appears only when it is whole. An existing file is an error, and is left as it is.
    open func writeData(
        for resource: PHAssetResource, toFile fileURL: URL, options: PHAssetResourceRequestOptions?,
        completionHandler: @escaping @Sendable ((any Error)?) -> Void
    ) {
        let cloud = CloudFetch(options, for: resource)
        perform(on: resource, with: cloud, then: resource.library.binding(completionHandler)) {
            try resource.write(to: fileURL, allowsNetwork: cloud != nil)
        }
    }

    /// Writes a new file, and returns when it is whole. An existing file is an error, and is left as it is.
    open nonisolated(nonsending) func writeData(
        for resource: PHAssetResource, toFile fileURL: URL, options: PHAssetResourceRequestOptions?
    ) async throws {
        try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
            writeData(for: resource, toFile: fileURL, options: options) {
                continuation.resume(with: $0.map(Result.failure) ?? .success(()))
            }
        }
    }

    /// Downloads the resource if need be, runs `work` in the background, and then calls `completion` with any error.
    private func perform(
        on resource: PHAssetResource, with cloud: CloudFetch?, then completion: @escaping ((any Error)?) -> Void,
        _ work: @escaping @Sendable () throws -> Void
    ) {
        let finish: CloudFetch.Completion = { [completion = Handoff(completion)] failure in
            // The handler runs on its own queue and not on the streaming executor, so that a handler may wait for
            // another request.
            DispatchQueue(label: "Photos.resource").async { completion.value(failure.map { PHPhotosError($0) }) }
        }
        resource.download(with: cloud) { failure in
            if let failure { return finish(failure) }
            PriorityExecutor.streaming.run {
                var failure: PhotoError?
                do { try withExtendedLifetime(cloud, work) } catch { failure = PhotoError(error) }
                finish(failure)
            }
        }
    }
}

extension CloudFetch {
    fileprivate convenience init?(_ options: PHAssetResourceRequestOptions?, for resource: PHAssetResource) {
        let handler = options?.progressHandler
        self.init(isAllowed: options?.isNetworkAccessAllowed, library: resource.library) { fraction, error in
            if error == nil { handler?(fraction) }
            return false
        }
    }
}

extension PHAssetResource {
    func write(to url: URL, allowsNetwork: Bool, files: FileSystem = FileSystem()) throws {
        guard url.isFileURL else { throw PhotoError(.internalError, "cannot write \(url): it is not a file URL") }
        let source = try open(allowsNetwork: allowsNetwork)
        let path = FilePath(url)
        let draft = path.parent / ".photokit-\(UUID().uuidString).part"
        defer { try? files.remove(draft) }
        do {
            // The rename would refuse too, but only after the whole copy.
            if files.exists(path) { throw FileError(.create, path, code: EEXIST) }
            let output = try files.create(draft, mode: 0o666)
            var length = 0
            try source.stream(checking: record.blob?.hash) { chunk in
                try output.write(chunk, at: length)
                length += chunk.count
            }
            try output.sync()
            try files.rename(draft, to: path)
        } catch let error as FileError where error.path == draft {
            throw FileError(error.operation, path, code: error.code)
        }
    }
}
