import Foundation
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Makes a caching manager's images a few at a time, and pins them in its memory. `queue` protects every variable.
final class Prefetcher: @unchecked Sendable {
    private final class Wish: @unchecked Sendable {
        enum State {
            case waiting
            case running(Renditions.Cancel)
            case pinned(MemoryCache.Key)
            case over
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
    private var wishes: [PHAsset: Wish] = [:]
    /// Oldest first. A wish that was stopped stays until it comes up.
    private var waiting: ArraySlice<Wish> = []
    private var runningCount = 0
    private var isFull = false

    func start(_ assets: [PHAsset], as specification: ImageSpecification, in memory: MemoryCache) {
        change { [self] in
            for asset in assets where wishes[asset] == nil {
                let wish = Wish(asset, specification, memory)
                wishes[asset] = wish
                waiting.append(wish)
            }
        }
    }

    func stop(_ assets: [PHAsset], as specification: ImageSpecification) {
        change { [self] in
            for asset in assets {
                guard let wish = wishes[asset], wish.specification.framing == specification.framing,
                    wish.specification.version == specification.version
                else { continue }
                wishes[asset] = nil
                end(wish)
            }
        }
    }

    func stopAll() {
        change { [self] in
            for wish in wishes.values { end(wish) }
            wishes = [:]
            waiting = []
        }
    }

    func waitUntilIdle() {
        while queue.sync(execute: { runningCount > 0 }) { running.wait() }
    }

    private func change(_ edit: @escaping @Sendable () -> Void) {
        queue.async { [self] in
            edit()
            while !isFull, runningCount < Self.runningLimit, let wish = waiting.popFirst() {
                if case .waiting = wish.state { begin(wish) }
            }
            if waiting.isEmpty { waiting = [] }
        }
    }

    private func begin(_ wish: Wish) {
        wish.state = .over
        guard let order = try? ImageOrder(wish.specification, of: AssetMedia(wish.asset), memory: wish.memory) else {
            return
        }
        if let remembered = order.remembered { return pin(remembered, of: order, for: wish) }
        let cancel = order.media.renditions.render(order.request, priority: .prefetch) { [self] result in
            change { [self] in
                guard case .running = wish.state else { return }
                noteEnd(of: wish)
                switch result {
                case .success(let rendition): pin(rendition, of: order, for: wish)
                case .failure(let error) where error.code == .networkAccessRequired && wish.mayDownload:
                    download(order, for: wish)
                case .failure: break
                }
            }
        }
        noteStart(of: wish, cancel)
    }

    /// Only once for each wish, since the file may be evicted again before it is read.
    private func download(_ order: ImageOrder, for wish: Wish) {
        wish.mayDownload = false
        let downloads = order.media.renditions.resourceFiles.downloads
        let cancel = downloads.start(
            order.request.resource, progress: { _ in },
            completion: { [self] error in
                change { [self] in
                    guard case .running = wish.state else { return }
                    noteEnd(of: wish)
                    if error == nil { begin(wish) }
                }
            })
        noteStart(of: wish, cancel)
    }

    private func noteStart(of wish: Wish, _ cancel: @escaping Renditions.Cancel) {
        wish.state = .running(cancel)
        runningCount += 1
        running.enter()
    }

    /// An image that finds no room waits for some, unless the whole budget would be too small.
    private func pin(_ rendition: Rendition, of order: ImageOrder, for wish: Wish) {
        let key = order.key(isDegraded: rendition.isDegraded)
        let budget = order.media.memoryBudget
        if wish.memory.keep(rendition, for: key, budget: budget, pinned: true) {
            wish.state = .pinned(key)
        } else if rendition.pixels.bytes.count <= budget {
            wish.state = .waiting
            isFull = true
            waiting.insert(wish, at: waiting.startIndex)
        }
    }

    private func end(_ wish: Wish) {
        switch wish.state {
        case .running(let cancel):
            cancel()
            noteEnd(of: wish)
        case .pinned(let key):
            wish.memory.unpin(key)
            isFull = false
        // It may be the one that found no room.
        case .waiting: if waiting.first === wish { isFull = false }
        case .over: break
        }
        wish.state = .over
    }

    private func noteEnd(of wish: Wish) {
        wish.state = .over
        runningCount -= 1
        running.leave()
    }
}
