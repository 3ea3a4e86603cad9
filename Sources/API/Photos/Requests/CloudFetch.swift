import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The downloads of one request that allows network access. While it lives, their files are not evicted.
///
/// Progress and the outcome pass through one private serial queue, so no progress follows the outcome.
final class CloudFetch: Sendable {
    /// Takes the fraction and any failure, and returns true to stop.
    typealias Report = (Double, PhotoError?) -> Bool
    typealias Completion = @Sendable (PhotoError?) -> Void

    private struct State {
        var isCancelled = false
        var pins: [FileUses.Pin] = []
        /// These describe the downloads under way, if `completion` is set.
        var completion: Completion?
        var stoppers: [Renditions.Cancel] = []
        var received: [Int] = []
        var unfinished = 0
        var fraction = 0.0
    }

    /// A handler hears of every step of this size, and not of every packet.
    private static let step = 0.01

    private let report: Handoff<Report>
    private let queue = DispatchQueue(label: "Photos.download")
    private let state = Locked(State())

    /// Nil when the request does not allow network access.
    init?(isAllowed: Bool?, library: PHPhotoLibrary?, report: @escaping Report) {
        guard isAllowed == true else { return nil }
        self.report = Handoff { fraction, error in library?.use { report(fraction, error) } ?? report(fraction, error) }
    }

    /// For the progress handler of images, videos and Live Photos.
    convenience init?(isAllowed: Bool?, for asset: PHAsset, id: PHImageRequestID, handler: PHAssetImageProgressHandler?)
    {
        self.init(isAllowed: isAllowed, library: asset.library) { fraction, error in
            var stops = ObjCBool(false)
            handler?(
                fraction, error.map { PHPhotosError($0) }, &stops, [PHImageResultRequestIDKey: NSNumber(value: id)])
            return stops.boolValue
        }
    }

    /// Downloads those resources that are only in the remote, then calls `completion` once: at once if there are none.
    func start(_ resources: [ResourceRecord], from files: ResourceFiles, then completion: @escaping Completion) {
        let pin = files.uses.pin(resources.compactMap(\.blob?.hash))
        let wanted = resources.filter(files.isRemote)
        let isCancelled = state.withLock { state in
            state.pins.append(pin)
            if state.isCancelled || wanted.isEmpty { return state.isCancelled }
            state.completion = completion
            state.unfinished = wanted.count
            state.fraction = 0
            state.received = wanted.map { _ in 0 }
            send(0)
            return false
        }
        guard !isCancelled, !wanted.isEmpty else { return completion(isCancelled ? .requestCancelled : nil) }
        let total = max(1, wanted.compactMap(\.blob?.byteCount).reduce(0, +))
        for (index, resource) in wanted.enumerated() {
            let stop = files.downloads.start(
                resource, progress: { self.advance(index, to: $0, of: total) }, completion: finishOne)
            let isOver = state.withLock { state in
                if state.completion != nil { state.stoppers.append(stop) }
                return state.completion == nil
            }
            if isOver { return stop() }
        }
    }

    /// Downloads those resources that are only in the remote, and blocks until that has ended.
    func wait(for resources: [ResourceRecord], from files: ResourceFiles) throws(PhotoError) {
        let failure = Locked<PhotoError?>(nil)
        let done = DispatchSemaphore(value: 0)
        start(resources, from: files) { error in
            failure.withLock { $0 = error }
            done.signal()
        }
        done.wait()
        if let error = failure.current { throw error }
    }

    @Sendable func cancel() {
        state.withLock { $0.isCancelled = true }
        queue.async { self.end(.requestCancelled) }
    }

    /// Records the bytes received for one download, and reports the overall progress if it has grown by a step.
    private func advance(_ index: Int, to bytes: Int, of total: Int) {
        state.withLock { state in
            guard state.completion != nil, state.received.indices.contains(index) else { return }
            state.received[index] = bytes
            // Progress of 1 is reported only after the hashes have been checked.
            let fraction = Double(state.received.reduce(0, +)) / Double(total)
            guard fraction >= state.fraction + Self.step, fraction < 1 else { return }
            state.fraction = fraction
            send(fraction)
        }
    }

    /// Notes that one download has ended. The last one, or the first failure, ends the whole fetch.
    @Sendable private func finishOne(_ error: PhotoError?) {
        state.withLock { state in
            guard state.unfinished > 0 else { return }
            state.unfinished = error == nil ? state.unfinished - 1 : 0
            guard state.unfinished == 0 else { return }
            send(error == nil ? 1 : state.fraction, error)
            queue.async { self.end(error) }
        }
    }

    /// Reports progress on the queue, and cancels the fetch if the handler asks for that.
    private func send(_ fraction: Double, _ error: PhotoError? = nil) {
        queue.async { [self] in
            guard state.withLock({ $0.completion != nil && !$0.isCancelled }), report.value(fraction, error) else {
                return
            }
            state.withLock { $0.isCancelled = true }
            end(error)
        }
    }

    /// Stops the remaining downloads and calls the completion handler, if that has not happened yet.
    private func end(_ error: PhotoError?) {
        let last = state.withLock { state in
            defer {
                state.completion = nil
                state.stoppers = []
            }
            return state
        }
        for stop in last.stoppers { stop() }
        last.completion?(error ?? (last.isCancelled ? .requestCancelled : nil))
    }
}

extension PendingRequest {
    /// Runs `work` once the resources are here, or at once without network access. A failure finishes the request.
    func download(
        _ resources: [ResourceRecord], of media: AssetMedia?, with cloud: CloudFetch?,
        then work: @escaping @Sendable () -> Void
    ) {
        guard let cloud, let media else { return work() }
        // This also keeps the files for as long as the request lives.
        onCancel(cloud.cancel)
        cloud.start(resources, from: media.renditions.resourceFiles) { error in
            if let error { self.finish(.failure(error)) } else { work() }
        }
    }
}
