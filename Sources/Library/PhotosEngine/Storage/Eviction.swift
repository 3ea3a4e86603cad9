import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

package struct EvictionReport: Sendable {
    package var files = 0
    package var bytes = 0
    /// Of the managed files that are left.
    package var remainingBytes = 0
    /// Why some files stayed: their remote copies are missing or damaged.
    package var problems: [String] = []
}

extension Library {
    /// It belongs to this machine, and does not sync.
    private static let budgetKey = "originals-budget"

    /// How many bytes of originals to keep. Nil for all.
    package func storageBudget() throws -> Int? { try read { try $0.setting(Self.budgetKey) }.flatMap { Int($0) } }

    package func setStorageBudget(_ bytes: Int?) throws {
        try write { try $0.setSetting(Self.budgetKey, to: bytes.map(String.init)) }
    }

    /// Evicts the least recently used originals until the rest fit the budget, or no more can go.
    ///
    /// - Parameter progress: Gets the bytes freed, and the bytes to free.
    package func optimizeStorage(progress: (Int, Int) throws -> Void = { _, _ in }) throws -> EvictionReport {
        guard let budget = try storageBudget() else { return EvictionReport() }
        // Two at once would each free the whole excess.
        let lockedMarker = try files.open(layout.marker)
        try lockedMarker.lock()
        defer { lockedMarker.unlock() }
        var report = EvictionReport(remainingBytes: try read { try $0.storage(.managed).bytes })
        if report.remainingBytes > budget { try Eviction(library: self).run(to: budget, &report, progress: progress) }
        return report
    }
}

private struct Eviction: Sendable {
    /// Each batch costs one transaction, and holds a descriptor for each file.
    private static let batchSize = 64

    let library: Library
    let uses: FileUses
    let renditions: Renditions

    init(library: Library) throws {
        self.library = library
        uses = try library.part()
        renditions = try library.renditions()
    }

    /// Evicts the least recently used files until the rest fit the budget, checking their remote copies first.
    func run(to budget: Int, _ report: inout EvictionReport, progress: (Int, Int) throws -> Void) throws {
        try uses.flush()
        var candidates = try library.read { try $0.mirroredBlobsByUse() }[...]
        let excess = report.remainingBytes - budget
        while case let batch = try take(from: &candidates, freeing: excess - report.bytes), !batch.isEmpty {
            let (safe, lost) = try checkRemoteCopies(of: batch)
            report.problems += lost
            try renditions.thumbnails.flush()
            for file in try evict(safe) {
                report.files += 1
                report.bytes += file.blob.byteCount
                report.remainingBytes -= file.blob.byteCount
            }
            try progress(min(report.bytes, excess), excess)
        }
    }

    /// Takes the next batch of files that may be evicted, up to `wanted` bytes.
    private func take(from candidates: inout ArraySlice<Int>, freeing wanted: Int) throws -> [MirroredFile] {
        var batch = [MirroredFile]()
        var bytes = 0
        while bytes < wanted, batch.count < Self.batchSize, let id = candidates.popFirst() {
            guard let file = try library.read({ try $0.mirroredFile(blobID: id) }), !uses.isPinned(file.blob.hash),
                try staysBrowsable(without: file.blob)
            else { continue }
            batch.append(file)
            bytes += file.blob.byteCount
        }
        return batch
    }

    /// Whether each asset with these bytes has its thumbnail, which is made now if the cache lacks it.
    private func staysBrowsable(without blob: BlobRecord) throws -> Bool {
        let pictures = try library.read { reader in
            try reader.uses(of: blob).map { use -> ResourceRecord? in
                // A recipe is tiny, and every edit starts by reading it.
                guard use.role != .adjustmentData, let asset = try reader.asset(use.asset) else { return nil }
                return AssetFiles(try reader.resources(of: asset.id), traits: asset.traits).picture(.current)
            }
        }
        return pictures.allSatisfy { picture in
            guard let picture, let hash = picture.blob?.hash else { return false }
            return renditions.thumbnails.record(of: hash) != nil || (try? renditions.thumbnail(of: picture)) != nil
        }
    }

    /// Picks the files whose remote copies are sound. Each of the others gets a message, and a lost one is sent again.
    private func checkRemoteCopies(of batch: [MirroredFile]) throws -> (safe: [MirroredFile], problems: [String]) {
        let link = try library.remote().link()
        try link.marker.requireCurrent(link.store)
        let checks = try batch.parallelMap(width: Remote.transferWidth) { try check($0, in: link.store) }
        var safe: [MirroredFile] = []
        var verified: [VerifiedCopy] = []
        var problems: [String] = []
        for (file, check) in zip(batch, checks) {
            switch check {
            case .sound(let newlyVerified):
                safe.append(file)
                if let newlyVerified { verified.append(newlyVerified) }
            case .lost: problems.append(uploadAgain(file, in: link.store))
            case .archived(let error):
                problems.append("\(file.local.path) stays, since its copy cannot be checked: \(error)")
            }
        }
        try library.record(verified)
        return (safe, problems)
    }

    private enum CopyCheck {
        case sound(newlyVerified: VerifiedCopy?)
        case lost
        case archived(StoreError)
    }

    /// Checks a file's remote copy. An object that still has the entity tag of its upload is sound. Any other is read
    /// and hashed: one of another device or of an older library, one that has been written since, and every object of a
    /// store without tags.
    private func check(_ file: MirroredFile, in store: any ObjectStore) throws -> CopyCheck {
        let key = try ObjectKey(file.remote.path.description)
        let tag = try store.entityTag(of: key)
        if try tag != nil && tag == library.read({ try $0.entityTag(of: file.blob, at: key.description) }) {
            return .sound(newlyVerified: nil)
        }
        do { guard try store.holds(file.blob, at: file.remote, readingBack: true) else { return .lost } } catch let
            error as StoreError where error.kind == .archived
        {
            return .archived(error)
        }
        return .sound(newlyVerified: tag.map { VerifiedCopy(hash: file.blob.hash, key: key, tag: $0) })
    }

    /// Sends a file again, since other devices may count on that copy. Returns a message that says what happened.
    private func uploadAgain(_ file: MirroredFile, in store: any ObjectStore) -> String {
        let problem = "\(file.local.path) stays, since its copy \(file.remote.path) in \(store) was missing or damaged"
        do {
            try library.replace(
                file.remote, of: file.blob, with: library.files.open(library.layout.root / file.local.path), in: store)
            return "\(problem). It has been sent again"
        } catch {
            return "\(problem). It cannot be sent again: \(error)"
        }
    }

    /// Removes the local copies that nobody is using, and returns those. The catalog changes first, and lists the files
    /// as garbage, so that the next write finishes the job after a crash.
    private func evict(_ batch: [MirroredFile]) throws -> [MirroredFile] {
        let files = library.files
        let root = library.layout.root
        var locked: [File] = []
        // A reader may wait for one of these locks during a write of its own, so none is held while waiting to write.
        let evicted = try library.catalog.write(at: library.now()) { transaction in
            try batch.filter { file in
                guard !uses.isPinned(file.blob.hash) else { return false }
                do throws(FileError) {
                    let original = try files.open(root / file.local.path)
                    guard original.tryLock() else { return false }
                    locked.append(original)
                } catch {
                    guard error.code == ENOENT else { throw error }
                }
                return try transaction.evict(file)
            }
        }
        for file in evicted {
            try files.remove(root / file.local.path)
            try renditions.resourceFiles.removeLinks(to: file.blob.hash)
        }
        for original in locked { original.unlock() }
        if !evicted.isEmpty { try library.collectGarbage() }
        return evicted
    }
}
