import Foundation
import PhotosCore

/// A place that keeps bytes under keys: a folder or a bucket. Calls block, and any number of threads may make them.
///
/// Failures are ``StoreError`` values. An error that a caller's closure throws ends the call and passes through as it
/// is, which is how a transfer is cancelled. The description names the store in messages, and holds no secret.
package protocol ObjectStore: Sendable, CustomStringConvertible {
    /// Stores or replaces an object. When this returns, the object is durable and the store has checked it against
    /// the body's hash. A failure never leaves part of an object. `progress` gets the bytes sent so far.
    func put(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws

    /// Passes an object's bytes in order, each once. A range is cut short at the object's end, so `offset..<Int.max`
    /// resumes a download.
    func get(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void) throws

    /// Returns an object's size in bytes. Nil when there is no such object.
    func size(of key: ObjectKey) throws -> Int?

    /// Returns up to `limit` objects whose keys start with `prefix`, from where an earlier page's `next` says. Objects
    /// whose names are not valid keys are left out. The order is that of the stored names, which may be encrypted.
    func list(prefix: String, after: String?, limit: Int) throws -> ObjectPage

    /// Deletes an object. An object that is already gone is no error.
    func delete(_ key: ObjectKey) throws

    /// Stores an object like `put(_:at:progress:)`, and returns what `entityTag(of:)` gives for as long as the object
    /// is this one.
    func putReturningTag(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws -> String?

    /// A tag that changes whenever an object is given other bytes. Nil when there is no such object, and for a store
    /// that does not check its bytes, where an object can be verified only by reading it.
    func entityTag(of key: ObjectKey) throws -> String?

    /// Asks for an archived object to be made readable, which takes hours. Asking again is no error.
    func restore(_ key: ObjectKey) throws

    /// Frees what uploads have left that never ended. A store that cannot tell whether one is still under way asks
    /// `isAbandoned`, with its key and the time at which it began. An upload that is discarded under way only fails.
    func discardUnfinishedUploads(where isAbandoned: (ObjectKey, Date) -> Bool) throws
}

package struct ObjectPage: Sendable {
    /// The most that S3 gives at once.
    package static let largestCount = 1000

    package var objects: [(key: ObjectKey, byteCount: Int)]
    /// What to pass as `after` for the next page. Nil on the last.
    package var next: String?

    package init(objects: [(key: ObjectKey, byteCount: Int)], next: String?) {
        self.objects = objects
        self.next = next
    }
}

extension ObjectStore {
    package func putReturningTag(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws
        -> String?
    {
        try put(body, at: key, progress: progress)
        return nil
    }

    package func entityTag(of key: ObjectKey) throws -> String? { nil }

    package func restore(_ key: ObjectKey) throws {}

    package func discardUnfinishedUploads(where isAbandoned: (ObjectKey, Date) -> Bool) throws {}

    /// Reads an object like `get(_:range:receive:)`. If it is archived, this asks for it to be restored before it
    /// throws, so that a later try succeeds.
    package func getOrRestore(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void)
        throws
    {
        do { try get(key, range: range, receive: receive) } catch let archived as StoreError
            where archived.kind == .archived
        {
            do { try restore(key) } catch {
                throw StoreError(.archived, "\(archived), and cannot be restored: \(error)")
            }
            throw StoreError(.archived, "\(archived). It is being restored, which takes hours: try again then")
        }
    }

    package func put(_ bytes: Data, at key: ObjectKey) throws { try put(ObjectBody(bytes), at: key) { _ in } }

    /// Downloads a whole object. One longer than `limit` counts as corrupt, so that a remote cannot exhaust memory.
    package func data(at key: ObjectKey, limit: Int) throws -> Data {
        var data = Data()
        try getOrRestore(key, range: nil) {
            guard data.count + $0.count <= limit else {
                throw StoreError(.corrupt, "\(key) in \(self) is larger than \(limit) bytes")
            }
            data.append(contentsOf: $0)
        }
        return data
    }

    /// Reads a whole object, in constant memory. `progress` throws to stop.
    package func hash(of key: ObjectKey, progress: () throws -> Void = {}) throws -> ContentHash {
        let hasher = try SHA256()
        try get(key, range: nil) { chunk in
            try hasher.update(chunk)
            try progress()
        }
        return try hasher.finish()
    }

    /// Lists the keys that start with `prefix` and follow `after`, from every page.
    package func keys(prefix: String, after: String? = nil) throws -> [ObjectKey] {
        try objects(prefix: prefix, after: after).map(\.key)
    }

    /// Lists the objects whose keys start with `prefix` and follow `after`, from every page.
    package func objects(prefix: String, after: String? = nil) throws -> [(key: ObjectKey, byteCount: Int)] {
        var page = try list(prefix: prefix, after: after, limit: ObjectPage.largestCount)
        var objects = page.objects
        while let next = page.next {
            page = try list(prefix: prefix, after: next, limit: ObjectPage.largestCount)
            objects += page.objects
        }
        return objects
    }
}
