import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

extension Library {
    /// Makes an empty store this library's remote, or joins one that is. A library with nothing in it adopts any.
    package func setRemote(_ address: StoreAddress, setup: RemoteSetup = RemoteSetup()) throws {
        let lock = try lockSync(TransferMeter())
        defer { lock.unlock() }
        try adopt(RemotePlace(address, for: self, setup: setup), at: address, reopening: setup.reopens)
    }

    /// Makes a place the library's remote. The caller holds the sync lock.
    func adopt(_ place: RemotePlace, at address: StoreAddress, reopening: Bool) throws {
        var link = place.link
        let reopens = reopening && link.marker.state == .moved
        if !reopens { try link.marker.requireCurrent(link.store) }
        if try link.marker.library == identifier() {
            // A place with another key has been emptied and filled again, even if its address is the same.
            let hasSameKey = try link.marker.fingerprint == read { try $0.setting(Remote.fingerprintKey) }
            if !place.isPresentAddress || place.isEmpty || !hasSameKey { try prepareToLeaveRemote(for: link.store) }
        } else {
            try read { try $0.requireEmpty(toJoin: link.store) }
        }
        try link.identity.map(remote().keyring.add)
        if place.isEmpty { try place.claim(as: .current) }
        if reopens { try link.updateMarker { $0.state = .current } }
        try write { transaction in
            if try link.marker.library != transaction.setting(Self.identifierKey) {
                try transaction.requireEmpty(toJoin: link.store)
                try transaction.setSetting(Self.identifierKey, to: link.marker.library)
            }
            if try transaction.setting(Catalog.remoteKey) == nil { try transaction.addEverythingToOutbox() }
            try transaction.setRemote(address, link: link)
        }
    }

    /// Prepares for a change to another store. It throws if that store lacks a file that is only in the old one. It
    /// also has the remote copies checked again, so that nothing is evicted on the strength of a copy that the new
    /// store might not have.
    private func prepareToLeaveRemote(for store: any ObjectStore) throws {
        guard try remote().address() != nil else { return }
        var sizes: [ContentHash?: Set<Int>] = [:]
        for object in try store.objects(prefix: RemoteLayout.blobPrefix) {
            sizes[RemoteLayout.hash(inBlobKey: object.key), default: []].insert(object.byteCount)
        }
        try write { transaction in
            let stranded = try transaction.evictedFiles().filter { sizes[$0.hash]?.contains($0.byteCount) != true }
            guard stranded.isEmpty else {
                throw StoreError(
                    .refused,
                    "\(store) lacks files that are only in the old remote, of \(try transaction.names(of: stranded)). "
                        + "`photokit remote move` copies them there. If they are gone, delete and purge those photos")
            }
            try transaction.distrustRemote()
        }
    }
}

extension CatalogReader {
    fileprivate func requireEmpty(toJoin store: any ObjectStore) throws {
        guard try assetCounts().isEmpty, try syncCursors().isEmpty else {
            throw StoreError(.refused, "\(store) is the remote of another library: only an empty one can join")
        }
    }

    /// The first few assets that have these files, for a message.
    fileprivate func names(of files: [EvictedFile]) throws -> String {
        let shown = files.prefix(20)
        let assets = try shown.compactMap { try blob($0.hash) }.flatMap(uses).compactMap { try asset($0.asset) }
        let names = assets.map { "\($0.filename) (\($0.uuid))" }.withoutRepeats.sorted().joined(separator: ", ")
        return files.count > shown.count ? "\(names) and \(files.count - shown.count) more" : names
    }
}
