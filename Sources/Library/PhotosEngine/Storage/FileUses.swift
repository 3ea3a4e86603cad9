import Foundation
import PhotosCatalog
import PhotosCore

/// Knows which originals are in use, and when each was last read, so that eviction takes the right ones.
///
/// An open original has a shared `flock`, which other processes see and the kernel clears if this one dies.
package final class FileUses: LibraryPart {
    /// While it lives, this process evicts none of its files. Unlike a lock, it costs no descriptor.
    package final class Pin: Sendable {
        fileprivate let release: @Sendable () -> Void

        fileprivate init(release: @escaping @Sendable () -> Void) { self.release = release }

        deinit { release() }
    }

    /// A use is recorded at most this often, since recording every use would turn reads into writes.
    private static let resolution: TimeInterval = 60
    /// Nothing says when a client is done with a URL, so the latest few stay open for this long.
    private static let loanSeconds: TimeInterval = 3600
    private static let loanLimit = 32

    private let catalog: Catalog
    private let now: @Sendable () -> Date
    private let pins = Locked<[ContentHash: Int]>([:])
    private let loans = Locked<[(hash: ContentHash, file: File, end: DispatchTime)]>([])
    private let unwritten = Locked<[BlobRecord: Date]>([:])
    private let writing = DispatchQueue(label: "Photos.uses")

    package init(library: Library) {
        catalog = library.catalog
        now = library.now
    }

    /// Protects files from eviction by this process for as long as the returned pin lives.
    package func pin(_ hashes: [ContentHash]) -> Pin {
        pins.withLock { for hash in hashes { $0[hash, default: 0] += 1 } }
        return Pin { [pins] in
            pins.withLock { for hash in hashes { $0[hash] = $0[hash].flatMap { $0 > 1 ? $0 - 1 : nil } } }
        }
    }

    func isPinned(_ hash: ContentHash) -> Bool { pins.withLock { $0[hash] != nil } }

    /// Keeps a file open, and so locked against eviction, for a client that got its path.
    func lend(_ file: File, hash: ContentHash) {
        let end = DispatchTime.now() + Self.loanSeconds
        let wasEmpty = loans.withLock { loans in
            defer { loans = loans.filter { $0.hash != hash }.suffix(Self.loanLimit - 1) + [(hash, file, end)] }
            return loans.isEmpty
        }
        if wasEmpty { endLoans(at: end) }
    }

    /// Drops the loans of a file without waiting for their time to be up.
    func endLoan(of hash: ContentHash) { loans.withLock { $0.removeAll { $0.hash == hash } } }

    /// Records that a file was read now. The write happens on another thread, since a reader must not wait for the
    /// catalog's lock.
    func note(_ blob: BlobRecord) {
        let date = now()
        let isFirst = unwritten.withLock { $0.updateValue(date, forKey: blob) == nil && $0.count == 1 }
        if isFirst { writing.async { [weak self] in try? self?.write() } }
    }

    /// Writes the noted uses to the catalog, and waits until that is done.
    func flush() throws { try writing.sync(execute: write) }

    /// Stores the noted uses that are later than the recorded ones by more than `resolution`, if there is a remote.
    private func write() throws {
        let uses = unwritten.withLock { uses in
            defer { uses = [:] }
            return uses
        }
        let due = try catalog.read { reader in
            guard try reader.setting(Catalog.remoteKey) != nil else { return [BlobRecord: Date]() }
            return try uses.filter { try reader.lastUse(of: $0.key) ?? $0.value < $0.value - Self.resolution }
        }
        guard !due.isEmpty else { return }
        try catalog.write(at: now()) { for (blob, date) in due { try $0.noteUse(of: blob, at: date) } }
    }

    /// At `time`, closes the files whose time is up, and schedules itself again for the next one.
    private func endLoans(at time: DispatchTime) {
        writing.asyncAfter(deadline: time) { [weak self] in
            let next = self?.loans.withLock { loans in
                loans.removeAll { $0.end <= .now() }
                return loans.first?.end
            }
            if let next { self?.endLoans(at: next) }
        }
    }
}
