import Foundation
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Makes a caching manager's images a few at a time, and pins them in its memory. `queue` protects every variable.
final class Prefetcher: @unchecked Sendable {
    private final class Item: @unchecked Sendable {
        enum State {
            case waiting
            case running(Renditions.Cancel)
            case pinned(MemoryCache.Key)
            case finished
        }

        let asset: PHAsset
        let specification: ImageSpecification
        let memory: MemoryCache
        var state = State.waiting
        var mayDownload: Bool

        init(_ asset: PHAsset, _ specification: ImageSpecification, _ memory: MemoryCache) {
            self.asset = asset
            self.specification = specification
            self.memory = memory
            mayDownload = specification.allowsNetwork
        }
    }

    /// Enough to keep every worker busy. More would only be wasted when memory turns out to be full.
    private static let runningLimit = 2 * WorkerPool.shared.workerCount

    private let queue = DispatchQueue(label: "Photos.prefetch")
    private let running = DispatchGroup()
    private var items: [PHAsset: Item] = [:]
    /// Oldest first. An item that was stopped stays until it comes up.
    private var waiting: ArraySlice<Item> = []
    private var runningCount = 0
    private var isFull = false

    func start(_ assets: [PHAsset], as specification: ImageSpecification, in memory: MemoryCache) {
        updateAndStartNext { [self] in
            for asset in assets where items[asset] == nil {
                let item = Item(asset, specification, memory)
                items[asset] = item
                waiting.append(item)
            }
        }
    }

    func stop(_ assets: [PHAsset], as specification: ImageSpecification) {
        updateAndStartNext { [self] in
            for asset in assets {
                guard let item = items[asset], item.specification.framing == specification.framing,
                    item.specification.version == specification.version
                else { continue }
                items[asset] = nil
                end(item)
            }
        }
    }

    func stopAll() {
        updateAndStartNext { [self] in
            for item in items.values { end(item) }
            items = [:]
            waiting = []
        }
    }

    func waitUntilIdle() {
        while queue.sync(execute: { runningCount > 0 }) { running.wait() }
    }

    private func updateAndStartNext(_ edit: @escaping @Sendable () -> Void) {
        queue.async { [self] in
            edit()
            while !isFull, runningCount < Self.runningLimit, let item = waiting.popFirst() {
                if case .waiting = item.state { begin(item) }
            }
            if waiting.isEmpty { waiting = [] }
        }
    }

    private func begin(_ item: Item) {
        item.state = .finished
        guard let job = try? ImageJob(item.specification, of: AssetMedia(item.asset), memory: item.memory) else {
            return
        }
        if let cached = job.cached { return pin(cached, of: job, for: item) }
        let cancel = job.media.renditions.render(job.request, priority: .prefetch) { [self] result in
            updateAndStartNext { [self] in
                guard case .running = item.state else { return }
                markFinished(of: item)
                switch result {
                case .success(let rendition): pin(rendition, of: job, for: item)
                case .failure(let error) where error.code == .networkAccessRequired && item.mayDownload:
                    download(job, for: item)
                case .failure: break
                }
            }
        }
        markRunning(of: item, cancel)
    }

    /// Downloads an item's file and then renders it again. It does so only once for each item, since the file may be
    /// evicted again before it is read.
    private func download(_ job: ImageJob, for item: Item) {
        item.mayDownload = false
        let downloads = job.media.renditions.resourceFiles.downloads
        let cancel = downloads.start(
            job.request.resource, progress: { _ in },
            completion: { [self] error in
                updateAndStartNext { [self] in
                    guard case .running = item.state else { return }
                    markFinished(of: item)
                    if error == nil { begin(item) }
                }
            })
        markRunning(of: item, cancel)
    }

    private func markRunning(of item: Item, _ cancel: @escaping Renditions.Cancel) {
        item.state = .running(cancel)
        runningCount += 1
        running.enter()
    }

    /// Pins an item's image in the cache. If there is no room, the item waits for some, unless the whole budget would
    /// be too small.
    private func pin(_ rendition: Rendition, of job: ImageJob, for item: Item) {
        let key = job.key(isDegraded: rendition.isDegraded)
        let budget = job.media.memoryBudget
        if item.memory.keep(rendition, for: key, budget: budget, pinned: true) {
            item.state = .pinned(key)
        } else if rendition.pixels.bytes.count <= budget {
            item.state = .waiting
            isFull = true
            waiting.insert(item, at: waiting.startIndex)
        }
    }

    /// Cancels an item's work, or unpins its image.
    private func end(_ item: Item) {
        switch item.state {
        case .running(let cancel):
            cancel()
            markFinished(of: item)
        case .pinned(let key):
            item.memory.unpin(key)
            isFull = false
        // If this item was waiting for room in the cache, the others can now go ahead.
        case .waiting: if waiting.first === item { isFull = false }
        case .finished: break
        }
        item.state = .finished
    }

    private func markFinished(of item: Item) {
        item.state = .finished
        runningCount -= 1
        running.leave()
    }
}
