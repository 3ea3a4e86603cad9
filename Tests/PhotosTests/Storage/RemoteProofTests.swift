import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosRemote
import PhotosTestSupport
import Testing

/// What proves a remote copy, before an eviction and afterwards.
@Suite struct RemoteProofTests {
    /// Passes every call on, and counts the originals that are read whole.
    private struct CountingStore: ObjectStore {
        let store: any ObjectStore
        let reads: Locked<Int>

        var description: String { store.description }

        func get(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void) throws {
            if range == nil, key.description.hasPrefix("blobs/") { reads.withLock { $0 += 1 } }
            try store.get(key, range: range, receive: receive)
        }
        func entityTag(of key: ObjectKey) throws -> String? { try store.entityTag(of: key) }
        func putReturningTag(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws -> String? {
            try store.putReturningTag(body, at: key, progress: progress)
        }
        func put(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws {
            _ = try putReturningTag(body, at: key, progress: progress)
        }
        func delete(_ key: ObjectKey) throws { try store.delete(key) }
        func size(of key: ObjectKey) throws -> Int? { try store.size(of: key) }
        func list(prefix: String, after: String?, limit: Int) throws -> ObjectPage {
            try store.list(prefix: prefix, after: after, limit: limit)
        }
    }

    let bench: ImportBench
    let reads = Locked(0)

    init() throws {
        bench = try ImportBench()
        for name in ["a.jpg", "b.jpg"] { try bench.files.jpeg("in/\(name)") }
        try bench.run(["in"])
        try bench.library.setRemote(bench.files.url("remote").path)
    }

    /// Puts a bucket behind the library's remote, since the address of one needs the process's environment.
    private func syncToBucket() throws -> S3Store {
        let environment = TestS3.environment(endpoint: try #require(TestS3.endpoint))
        let bucket = S3Store(
            prefix: UUID().uuidString, settings: try S3Settings(bucket: TestS3.bucket, environment: environment))
        let folder = try bench.engine.remote().connect()
        for key in try folder.keys(prefix: "") { try bucket.put(folder.data(at: key, limit: .max), at: key) }
        let counting = CountingStore(store: bucket, reads: reads)
        try bench.engine.remote().wrap.withLock { $0 = { _ in counting } }
        #expect(try LibrarySync(library: bench.library).run().uploadedFiles == 2)
        return bucket
    }

    private func key(of name: String) throws -> ObjectKey {
        let hash = try SHA256.hash(bench.files.bytes("in/\(name)"))
        return try ObjectKey(#require(try bench.engine.read { try $0.publishedKey(of: hash) }))
    }

    @Test(.enabled(if: TestS3.isMinIO)) func anUploadsTagSparesReadingItBack() throws {
        _ = try syncToBucket()
        #expect(try bench.library.optimizeStorage(keeping: 0).files == 2)
        #expect(reads.current == 0)
    }

    @Test(.enabled(if: TestS3.isMinIO), arguments: [true, false])
    func otherBytesOfTheSameLengthKeepTheOriginalHere(hasTags: Bool) throws {
        let bucket = try syncToBucket()
        // An older library, or a device that did not upload the files, has none.
        if !hasTags { try Tool.run("sqlite3", [bench.engine.layout.catalog.description, "DELETE FROM remote_tag"]) }
        let original = try bench.files.bytes("in/b.jpg")
        try bucket.put(Data(original.reversed()), at: key(of: "b.jpg"))

        let report = try bench.library.optimizeStorage(keeping: 0)
        #expect(report.files == 1 && report.problems.count == 1 && reads.current == (hasTags ? 1 : 2))
        #expect(try bench.bytes(of: bench.asset(named: "b.jpg")) == original)
        #expect(try Array(bucket.data(at: key(of: "b.jpg"), limit: .max)) == original)
    }

    @Test func syncsGoThroughALongListingAPageAtATime() throws {
        let sync = LibrarySync(library: bench.library)
        try sync.run()
        #expect(try bench.library.optimizeStorage(keeping: 0).files == 2)
        // These sort before the photos, and fill the first page.
        for number in 0...ObjectPage.largestCount {
            try bench.files.scratch.write("remote/blobs/00/\(String(format: "%064ld", number)).device", [0])
        }
        try bench.engine.remote().connect().delete(key(of: "a.jpg"))
        #expect(try sync.run().problems == [])
        for _ in 0..<2 { #expect(try sync.run().problems.map { $0.prefix(5) } == ["a.jpg"]) }
    }
}
