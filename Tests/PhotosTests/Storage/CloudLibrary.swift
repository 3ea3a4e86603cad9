import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosRemote
import PhotosTestSupport
import Testing

/// A library with a folder for its remote, whose downloads a test can watch, hold up and break.
struct CloudLibrary {
    /// Passes originals on in small pieces, and shows the offset of each to `before`.
    struct Tap: ObjectStore {
        let store: any ObjectStore
        /// The offset at which each read of an original began.
        let reads: Locked<[Int]>
        let before: Locked<@Sendable (Int) throws -> Void>

        var description: String { store.description }

        func get(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void) throws {
            guard let start = range?.lowerBound else { return try store.get(key, range: nil, receive: receive) }
            reads.withLock { $0.append(start) }
            let bytes = try store.data(at: key, limit: .max)
            for offset in stride(from: start, to: bytes.count, by: 500) {
                try before.current(offset)
                try bytes[offset...].prefix(500).withUnsafeBytes(receive)
            }
        }

        func put(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws {
            try store.put(body, at: key, progress: progress)
        }
        func size(of key: ObjectKey) throws -> Int? { try store.size(of: key) }
        func list(prefix: String, after: String?, limit: Int) throws -> ObjectPage {
            try store.list(prefix: prefix, after: after, limit: limit)
        }
        func delete(_ key: ObjectKey) throws { try store.delete(key) }
    }

    let media: MediaLibrary
    let reads = Locked<[Int]>([])
    let before = Locked<@Sendable (Int) throws -> Void>({ _ in })

    init() throws {
        media = try MediaLibrary()
        try media.engine.setRemote(StoreAddress(media.scratch.url("remote").path))
        try watch(media.engine)
    }

    func watch(_ engine: Library) throws {
        try engine.remote().wrap.withLock { [reads, before] in $0 = { Tap(store: $0, reads: reads, before: before) } }
    }

    func upload(_ assets: [PHAsset]) throws {
        let engine = media.engine
        let store = try media.engine.remote().connect()
        for asset in assets {
            for blob in try engine.read({ try $0.resources(of: asset.record.id) }).compactMap(\.blob) {
                let path = try #require(blob.location.flatMap(engine.layout.path))
                try store.put(Data(contentsOf: path.url), at: ObjectKey("test/\(blob.hash)"))
                let location = BlobLocation(.remote, FilePath("test/\(blob.hash)"))
                try engine.write { try $0.addBlob(blob.hash, byteCount: blob.byteCount, at: location) }
            }
        }
    }

    /// Leaves the asset only in the remote, and the library without a budget.
    func evicted(_ asset: PHAsset) async throws -> PHAsset {
        try upload([asset])
        try await optimize(keeping: 0) { locations([asset]).allSatisfy { $0 == .remote } }
        try media.library.optimizeStorage(keeping: nil)
        return asset
    }

    /// A request may keep its file for a moment after its answer.
    func optimize(keeping bytes: Int, until isDone: () throws -> Bool) async throws {
        try await eventually {
            try media.library.optimizeStorage(keeping: bytes)
            return try isDone()
        }
    }

    func remoteCopy(of asset: PHAsset) throws -> URL {
        media.scratch.url("remote/test/\(try media.blob(of: asset).hash)")
    }

    func locations(_ assets: [PHAsset]) -> [PHAssetResource.Location] {
        assets.flatMap(PHAssetResource.assetResources).map(\.location)
    }

    /// Downloads stand still after their first piece, until the result is left.
    func hold() -> DispatchGroup {
        let gate = DispatchGroup()
        gate.enter()
        before.withLock { $0 = { if $0 > 0 { gate.wait() } } }
        return gate
    }
}
