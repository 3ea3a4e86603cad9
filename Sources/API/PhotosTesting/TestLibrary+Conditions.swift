import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosRemote

extension TestLibrary {
    /// Decides for the code under test, such as `.denied` or `.limited(to: assets)`. It starts undetermined, and is
    /// granted when it asks.
    public func setAuthorization(_ decision: ProgramAccess.Decision) throws {
        try owner.setAccess(decision, forProgram: Self.program)
    }

    /// While true, every change to the library fails with `notEnoughSpace`.
    public var isDiskFull: Bool {
        get { conditions.state.current.isDiskFull }
        set { conditions.state.withLock { $0.isDiskFull = newValue } }
    }

    /// While true, the person answers no when asked, so a block that deletes assets fails with `userCancelled`.
    public var refusesDeletion: Bool {
        get { conditions.state.current.refusesDeletion }
        set { conditions.state.withLock { $0.refusesDeletion = newValue } }
    }

    /// It also applies to downloads that are under way.
    public var downloads: Downloads {
        get { conditions.downloads }
        set { conditions.downloads = newValue }
    }

    /// Makes changes as another app would, through a connection of its own and with full access.
    public func changeFromAnotherApp(_ changes: @escaping () -> Void) throws {
        try PHPhotoLibrary(url: library.url).performChangesAndWait(changes)
    }

    /// Moves an asset's files to a remote, and leaves its thumbnail. Assets with the same bytes go with it.
    public func makeCloudOnly(_ asset: PHAsset) throws {
        let remote = try engine.remote()
        if try remote.address() == nil { try engine.setRemote(StoreAddress((folder / "remote").description)) }
        remote.wrap.withLock { $0 = { [conditions] in ConditionedStore(store: $0, conditions: conditions) } }
        let store = try remote.connect()
        for case let blob? in try engine.read({ try $0.resources(of: asset.record.id) }).map(\.blob) {
            guard let local = blob.location, let path = engine.layout.path(of: local), engine.files.exists(path) else {
                continue
            }
            let key = try ObjectKey(ConditionedStore.prefix + blob.hash.description)
            try store.put(ObjectBody(engine.files.open(path), byteCount: blob.byteCount, hash: blob.hash), at: key) {
                _ in
            }
            try engine.write {
                try $0.addBlob(
                    blob.hash, byteCount: blob.byteCount, at: BlobLocation(.remote, FilePath(key.description)))
                try $0.forget(local, of: blob)
            }
            try engine.files.remove(path)
        }
    }
}
