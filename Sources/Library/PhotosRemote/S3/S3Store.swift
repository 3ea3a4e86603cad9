import Foundation
import PhotosCore
import PhotosFormats

/// Objects in a bucket of Amazon S3, or of any server that speaks its protocol.
package struct S3Store: PacedStore {
    var client: S3Client
    /// Empty, or with a slash at its end.
    let root: String
    /// Whether the server refuses bytes that lack their hash. Nil until the first upload.
    let checksPayloads = Locked<Bool?>(nil)

    /// - Parameter prefix: With no slash at either end.
    package init(prefix: String, settings: S3Settings) {
        root = prefix.isEmpty ? "" : prefix + "/"
        client = S3Client(
            settings: settings, name: StoreAddress.s3(bucket: settings.bucket, prefix: prefix).description)
    }

    package var description: String { client.name }
    package var server: S3Server { client.settings.server }
    package var pace: Pace {
        get { client.pace }
        set { client.pace = newValue }
    }

    package func get(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void) throws {
        try client.read(root + key.description, range: range ?? 0..<Int.max, receive: receive)
    }

    package func size(of key: ObjectKey) throws -> Int? {
        guard let response = try head(of: key) else { return nil }
        guard let size = response.headers["content-length"].flatMap({ Int($0) }) else {
            throw unexpectedResponseError(to: "the size of \(key)")
        }
        return size
    }

    /// Returns an object's strong ETag, if the server checks uploads. An ETag is no checksum that a client can work
    /// out, since parts and encryption change it. So it is only compared with an earlier one.
    package func entityTag(of key: ObjectKey) throws -> String? {
        try checksUploads() ? Self.strongTag(head(of: key)?.headers["etag"]) : nil
    }

    /// An ETag without its quotes, which some servers leave out of XML. Nil for a weak one, which may stay the same
    /// when the bytes change.
    static func strongTag(_ stated: String?) -> String? {
        guard let tag = stated?.filter({ $0 != "\"" }), !tag.isEmpty, !tag.hasPrefix("W/") else { return nil }
        return tag
    }

    /// Requests an object's headers, which works in cold storage too. Nil if the object is missing.
    func head(of key: ObjectKey) throws -> HTTPResponse? {
        let request = S3Request("HEAD", root + key.description)
        if case let response = try client.send(request), response.isSuccess { return response }
        // A HEAD cannot tell a missing object from a missing bucket or a wrong key. The error of a GET can.
        do { try client.read(root + key.description, range: 0..<1) { _ in } } catch let error as StoreError
            where error.kind == .missing
        {
            return nil
        }
        // The object has arrived between the two.
        let response = try client.send(request)
        guard response.isSuccess else { throw unexpectedResponseError(to: "the size of \(key)") }
        return response
    }

    package func list(prefix: String, after: String?, limit: Int) throws -> ObjectPage {
        var query = ["list-type": "2", "prefix": root + prefix]
        query["start-after"] = after.map { root + $0 }
        var objects: [(key: ObjectKey, byteCount: Int)] = []
        // A server may send fewer than were asked for, and some of those may not be ours.
        while objects.count < limit {
            query["max-keys"] = String(limit - objects.count)
            let page = MarkupElement(answer: try client.send(S3Request("GET", nil, query: query)).body)
            guard page.hasWhole("ListBucketResult") else { throw unexpectedResponseError(to: "a listing") }
            objects += page.descendants("Contents").compactMap(object)
            guard page["IsTruncated"] == "true" else { return ObjectPage(objects: objects, next: nil) }
            guard let token = page["NextContinuationToken"], token != query["continuation-token"] else {
                throw unexpectedResponseError(to: "a listing")
            }
            query["continuation-token"] = token
        }
        return ObjectPage(objects: objects, next: objects.last?.key.description)
    }

    package func delete(_ key: ObjectKey) throws {
        do { try client.send(S3Request("DELETE", root + key.description)) } catch let error as StoreError
            where error.kind == .missing
        {}
    }

    func unexpectedResponseError(to request: String) -> StoreError {
        StoreError(.refused, "\(self) did not answer as S3 does when asked for \(request): check AWS_ENDPOINT_URL")
    }

    /// Returns the key and size in one entry of a listing. Nil when it is not a valid object of this store.
    private func object(_ entry: MarkupElement) -> (key: ObjectKey, byteCount: Int)? {
        guard let key = entry["Key"].flatMap(key(named:)), let size = entry["Size"].flatMap({ Int($0) }) else {
            return nil
        }
        return (key, size)
    }

    /// Returns the key of a name in the bucket. Nil when it is not a valid key of this store.
    func key(named name: String) -> ObjectKey? {
        name.hasPrefix(root) ? try? ObjectKey(String(name.dropFirst(root.count))) : nil
    }
}
