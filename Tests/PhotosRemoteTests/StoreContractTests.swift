import Foundation
import PhotosCore
import PhotosRemote
import PhotosTestSupport
import Testing

/// What every store promises.
@Suite struct StoreContractTests {
    enum Kind { case folder, s3ByPath, s3ByHost, encryptedFolder, encryptedS3 }

    struct Stop: Error {}

    static let kinds: [Kind] = plainKinds + [.encryptedFolder] + (TestS3.endpoint == nil ? [] : [.encryptedS3])
    static let plainKinds: [Kind] =
        [.folder] + (TestS3.endpoint == nil ? [] : [.s3ByPath]) + (TestS3.isMinIO ? [.s3ByHost] : [])
    /// The smallest that S3 takes.
    static let partSize = 5 << 20

    let scratch: Scratch
    let key: ObjectKey

    init() throws {
        scratch = try Scratch()
        key = try ObjectKey("blobs/a.b-c_d")
    }

    func open(_ kind: Kind) throws -> any ObjectStore {
        if kind == .encryptedFolder || kind == .encryptedS3 {
            return try EncryptedStore(open(kind == .encryptedS3 ? .s3ByPath : .folder), identity: AgeIdentity())
        }
        guard kind != .folder else { return try StoreAddress("\(scratch.path)/remote").open(creating: true) }
        let endpoint = try #require(TestS3.endpoint)
        var environment = TestS3.environment(
            endpoint: kind == .s3ByHost ? endpoint.replacingOccurrences(of: "127.0.0.1", with: "localhost") : endpoint)
        environment["PHOTOKIT_S3_STYLE"] = kind == .s3ByHost ? "host" : "path"
        var settings = try S3Settings(bucket: TestS3.bucket, environment: environment)
        settings.partSize = Self.partSize
        return S3Store(prefix: "Zoë's (old)+new & <more> 100%/\(UUID())", settings: settings)
    }

    func body(of bytes: Data, claiming claimed: Data? = nil) throws -> ObjectBody {
        let url = scratch.url(UUID().uuidString)
        try bytes.write(to: url)
        let truth = claimed ?? bytes
        return ObjectBody(try FileSystem().open(FilePath(url)), byteCount: truth.count, hash: try SHA256.hash(truth))
    }

    @Test(arguments: kinds) func putsReplacesAndDeletes(kind: Kind) throws {
        let store = try open(kind)
        #expect(try store.size(of: key) == nil)
        #expect(#expect(throws: StoreError.self) { try store.data(at: key, limit: 10) }?.kind == .missing)
        for bytes in [noise(700_000), Data(), Data([7])] {
            try store.put(bytes, at: key)
            #expect(try store.size(of: key) == bytes.count && store.data(at: key, limit: 1 << 20) == bytes)
        }
        for _ in 0..<2 { try store.delete(key) }
        #expect(try store.size(of: key) == nil && store.keys(prefix: "").isEmpty)
    }

    @Test(arguments: kinds, [1000, partSize + 1000]) func anEntityTagFollowsTheBytes(kind: Kind, size: Int) throws {
        let store = try open(kind)
        #expect(try store.entityTag(of: key) == nil)
        var bytes = noise(size)
        let tag = try store.putReturningTag(body(of: bytes), at: key) { _ in }
        let lacksTags = [.folder, .encryptedFolder].contains(kind) || !TestS3.isMinIO
        #expect(try (tag == nil) == lacksTags && store.entityTag(of: key) == tag)
        bytes[size - 1] ^= 1
        try store.put(bytes, at: key)
        #expect(try (store.entityTag(of: key) == tag) == lacksTags)
    }

    @Test(arguments: kinds) func readsRanges(kind: Kind) throws {
        let store = try open(kind)
        let bytes = noise(1000)
        try store.put(bytes, at: key)
        for range in [0..<1, 10..<20, 999..<Int.max, 0..<Int.max, 990..<2000, 1000..<Int.max, 5000..<6000, 5..<5] {
            var read = Data()
            try store.get(key, range: range) { read.append(contentsOf: $0) }
            #expect(read == bytes[range.clamped(to: bytes.indices)], "\(range)")
        }
    }

    @Test(arguments: plainKinds) func listsInPages(kind: Kind) throws {
        let store = try open(kind)
        let names = ["a/1", "a/10", "a/2", "a/b/c", "ab", "b/1", "c"]
        for name in names.reversed() { try store.put(Data(name.utf8), at: ObjectKey(name)) }
        for limit in [1, 3, 7] {
            var page = try store.list(prefix: "", after: nil, limit: limit)
            var found = page.objects
            while let next = page.next {
                #expect(page.objects.count == limit)
                page = try store.list(prefix: "", after: next, limit: limit)
                found += page.objects
            }
            #expect(found.map(\.key.description) == names && found.map(\.byteCount) == names.map(\.count))
        }
        #expect(try store.keys(prefix: "a/", after: "a/1").map(\.description) == ["a/10", "a/2", "a/b/c"])
        #expect(try store.keys(prefix: "z").isEmpty)
    }

    @Test(arguments: kinds, [1000, 2 * partSize + 1]) func onlyWholeAndRightFilesAreStored(kind: Kind, size: Int) throws
    {
        let store = try open(kind)
        let bytes = noise(size)
        var damaged = bytes
        damaged[size / 2] ^= 1
        for wrong in [damaged, bytes.dropLast()] {
            let error = #expect(throws: StoreError.self) {
                try store.put(body(of: wrong, claiming: bytes), at: key) { _ in }
            }
            #expect(error?.kind == .corrupt)
            #expect(try store.size(of: key) == nil)
        }
        #expect(throws: Stop.self) { try store.put(body(of: bytes), at: key) { if $0 > size / 2 { throw Stop() } } }
        // All of a small file has left by the first report of progress, and a server may keep it then.
        if try store.size(of: key) != nil { #expect(try size == 1000 && store.hash(of: key) == SHA256.hash(bytes)) }

        #expect(try (store as? S3Store)?.checksUploads() != !TestS3.isMinIO)

        var steps: [Int] = []
        try store.put(body(of: bytes), at: key) { steps.append($0) }
        #expect(steps == steps.sorted() && steps.last == size)
        #expect(throws: Stop.self) { try store.get(key, range: nil) { _ in throw Stop() } }
        #expect(try store.hash(of: key) == SHA256.hash(bytes))
    }

    @Test(arguments: kinds) func servesManyThreads(kind: Kind) throws {
        let store = try open(kind)
        DispatchQueue.concurrentPerform(iterations: 24) { index in
            #expect(throws: Never.self) {
                let key = try ObjectKey("k\(index)")
                let bytes = noise(1000 + index)
                try store.put(bytes, at: key)
                #expect(try store.data(at: key, limit: 2000) == bytes)
            }
        }
        #expect(try store.keys(prefix: "k").count == 24)
    }
}

/// It repeats only at a prime distance, so bytes at a wrong offset would show.
func noise(_ count: Int) -> Data {
    var random = SeededRandom(seed: UInt64(count))
    var bytes = Data((0..<min(count, 4099)).map { _ in UInt8.random(in: 0...255, using: &random) })
    while bytes.count < count { bytes += bytes }
    return bytes.prefix(count)
}
