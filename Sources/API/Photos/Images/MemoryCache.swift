import Foundation
import PhotosCore
import PhotosEngine

/// Decoded images under a budget in bytes. Pinned ones stay, and of the rest the least recently used go first.
final class MemoryCache: Sendable {
    /// Identifies a picture by the hash of its file and its framing, so an edited asset never gets its old image.
    struct Key: Hashable {
        private let library: UUID
        private let hash: ContentHash?
        private let framing: Framing
        private let color: ColorRequest
        private let isDegraded: Bool

        init(_ request: RenditionRequest, in renditions: Renditions, isDegraded: Bool) {
            library = renditions.identity
            hash = request.resource.blob?.hash
            framing = request.framing
            color = request.color
            self.isDegraded = isDegraded
        }
    }

    private struct Entry {
        let rendition: Rendition
        var lastUse = 0
        var pins = 0

        var cost: Int { rendition.pixels.bytes.count + (rendition.pixels.gainMap?.levels.bytes.count ?? 0) }
    }

    private struct State {
        var entries: [Key: Entry] = [:]
        var clock = 0
        var bytes = 0
        var pinnedBytes = 0
    }

    private let state = Locked(State())

    var byteCount: Int { state.withLock { $0.bytes } }

    func rendition(for key: Key) -> Rendition? {
        state.withLock { state in
            state.clock += 1
            state.entries[key]?.lastUse = state.clock
            return state.entries[key]?.rendition
        }
    }

    /// Caches an image, and evicts others to fit the budget. Returns false when the pinned images leave no room for it.
    @discardableResult
    func keep(_ rendition: Rendition, for key: Key, budget: Int, pinned: Bool = false) -> Bool {
        state.withLock { state in
            let known = state.entries[key]
            var entry = known ?? Entry(rendition: rendition)
            guard entry.pins > 0 || state.pinnedBytes + entry.cost <= budget else { return false }
            if known == nil {
                if state.bytes + entry.cost > budget { Self.evict(from: &state, downTo: budget - entry.cost) }
                state.bytes += entry.cost
            }
            if pinned, entry.pins == 0 { state.pinnedBytes += entry.cost }
            state.clock += 1
            entry.lastUse = state.clock
            if pinned { entry.pins += 1 }
            state.entries[key] = entry
            return true
        }
    }

    /// Removes one pin. The image is dropped with its last pin, because the client has said that it is no longer
    /// needed.
    func unpin(_ key: Key) {
        state.withLock { state in
            state.entries[key]?.pins -= 1
            guard let entry = state.entries[key], entry.pins == 0 else { return }
            state.entries[key] = nil
            state.bytes -= entry.cost
            state.pinnedBytes -= entry.cost
        }
    }

    /// Drops the least recently used images that are not pinned. It frees a sixteenth more than it must, so that the
    /// sort is paid for once in many insertions.
    private static func evict(from state: inout State, downTo limit: Int) {
        let loose = state.entries.filter { $0.value.pins == 0 }.sorted { $0.value.lastUse < $1.value.lastUse }
        for (key, entry) in loose where state.bytes > limit - limit / 16 {
            state.entries[key] = nil
            state.bytes -= entry.cost
        }
    }
}
