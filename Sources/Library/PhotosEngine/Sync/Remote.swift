import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// A library's link to the store that holds its originals and its devices' logs.
package final class Remote: LibraryPart {
    /// Enough requests in flight to hide a distant store's latency.
    static let transferWidth = 8

    private let catalog: Catalog
    private let files: FileSystem
    /// Kept between calls, since a store may hold connections open.
    private let opened = Locked<(address: StoreAddress, store: any ObjectStore)?>(nil)
    /// Tests wrap the store here, to count its requests or fail them.
    package let wrap = Locked<@Sendable (any ObjectStore) -> any ObjectStore>({ $0 })

    package init(library: Library) {
        catalog = library.catalog
        files = library.files
    }

    /// Returns the address of the library's remote. Nil when the library has no remote.
    package func address() throws -> StoreAddress? {
        try catalog.read { try $0.setting(Catalog.remoteKey) }.map { try StoreAddress($0) }
    }

    /// Returns the store, once its marker shows that it is this library's and of a format that this version knows.
    ///
    /// It costs one request. Throws a `StoreError`, or a `PhotoError` when no remote is set.
    package func connect() throws -> any ObjectStore {
        guard let address = try address() else {
            throw PhotoError(.libraryUnavailable, "the library has no remote: set one with 'photokit remote set'")
        }
        do {
            let known = opened.current.flatMap { $0.address == address ? $0.store : nil }
            let plain = try known ?? address.open(files: files)
            let store = wrap.current(plain)
            guard let marker = try RemoteMarker(in: store) else {
                throw StoreError(.offline, "\(store) does not hold the library's remote: is its disk mounted?")
            }
            guard try marker.library == catalog.read({ try $0.setting(Library.identifierKey) }) else {
                throw StoreError(.refused, "\(store) is the remote of another library")
            }
            opened.withLock { $0 = (address, plain) }
            return store
        } catch {
            opened.withLock { $0 = nil }
            throw error
        }
    }
}

extension Library {
    package func remote() throws -> Remote { try part() }

    /// Makes an empty store this library's remote, or joins one that is. A library with nothing in it adopts any.
    package func setRemote(_ address: StoreAddress) throws {
        let lock = try lockSync(TransferMeter())
        defer { lock.unlock() }
        if case .folder(let path) = address, try isInside(path) {
            throw StoreError(.refused, "\(path) is inside the library: a remote needs a place of its own")
        }
        let store = try address.open(files: files, creating: true)
        let found = try RemoteMarker(in: store)
        if try address != remote().address() || found == nil {
            try prepareToLeaveRemote(for: store, isEmpty: found == nil)
        }
        let marker = try found ?? RemoteMarker(library: identifier()).claim(store)
        try write { transaction in
            if try marker.library != transaction.setting(Self.identifierKey) {
                guard try transaction.assetCounts().isEmpty, try transaction.syncCursors().isEmpty else {
                    throw StoreError(.refused, "\(store) is the remote of another library: only an empty one can join")
                }
                try transaction.setSetting(Self.identifierKey, to: marker.library)
            }
            if try transaction.setting(Catalog.remoteKey) == nil { try transaction.addEverythingToOutbox() }
            try transaction.setSetting(Catalog.remoteKey, to: address.description)
        }
    }

    /// Whether a folder is inside the library. A remote must not be, or evicted originals could be deleted with the
    /// cache, or be taken for stray files.
    private func isInside(_ folder: FilePath) throws -> Bool {
        guard let existing = [folder, folder.parent].first(where: files.exists) else { return false }
        return try files.resolve(existing).isWithin(layout.root)
    }

    /// Prepares for a change to another store. It throws if that store lacks a file that is only in the old one. It
    /// also has the remote copies checked again, so that nothing is evicted on the strength of a copy that the new
    /// store might not have.
    private func prepareToLeaveRemote(for store: any ObjectStore, isEmpty: Bool) throws {
        guard try remote().address() != nil, try isEmpty || RemoteMarker(in: store)?.library == identifier() else {
            return
        }
        var sizes: [ContentHash?: Set<Int>] = [:]
        for object in isEmpty ? [] : try store.objects(prefix: RemoteLayout.blobPrefix) {
            sizes[RemoteLayout.hash(inBlobKey: object.key), default: []].insert(object.byteCount)
        }
        try write { transaction in
            let stranded = try transaction.evictedFiles().filter { sizes[$0.hash]?.contains($0.byteCount) != true }
            guard stranded.isEmpty else {
                throw StoreError(
                    .refused,
                    "\(store) lacks files that are only in the old remote, of \(try transaction.names(of: stranded)). "
                        + "Copy them there or download them first. If they are gone, delete and purge those photos"
                )
            }
            try transaction.distrustRemote()
        }
    }
}

extension CatalogReader {
    /// The first few assets that have these files, for a message.
    fileprivate func names(of files: [EvictedFile]) throws -> String {
        let shown = files.prefix(20)
        let assets = try shown.compactMap { try blob($0.hash) }.flatMap(uses).compactMap { try asset($0.asset) }
        let names = assets.map { "\($0.filename) (\($0.uuid))" }.withoutRepeats.sorted().joined(separator: ", ")
        return files.count > shown.count ? "\(names) and \(files.count - shown.count) more" : names
    }
}
