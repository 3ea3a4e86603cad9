import Foundation
import PhotosCore
import PhotosFormats

extension S3Store {
    /// The most that S3 takes for one object.
    private static let partLimit = 10_000
    private static let chunkSize = 256 << 10

    package func put(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws {
        _ = try putReturningTag(body, at: key, progress: progress)
    }

    package func putReturningTag(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws
        -> String?
    {
        let isChecked = try checksUploads()
        // A retry sends bytes again, and progress must not run backwards.
        var sent = 0
        /// Reports the furthest offset sent so far, so that progress never goes back.
        func report(_ offset: Int) throws {
            sent = max(sent, offset)
            try progress(sent)
        }
        let tag =
            try body.byteCount > client.settings.partSize
            ? putInParts(body, at: root + key.description, progress: report)
            : client.send(S3Request("PUT", root + key.description, body: body), progress: report).headers["etag"]
        guard !isChecked else { return Self.strongTag(tag) }
        try readBack(key, expecting: body.hash)
        return nil
    }

    /// Whether the server checks an upload against the hash that the request states. Some do not, so the first call
    /// finds out by sending one byte with a false hash.
    package func checksUploads() throws -> Bool {
        if let known = checksPayloads.current { return known }
        let key = root + ".checksum-probe"
        var probe = S3Request("PUT", key, body: try ObjectBody(Data([0])))
        probe.payload?.hash = try SHA256.hash(Data([1]))
        var checks = false
        do {
            try client.send(probe)
            _ = try? client.send(S3Request("DELETE", key))
        } catch let error as StoreError where error.kind != .offline {
            // Only a checksum error shows that it checks. If the refusal is about access, the upload itself will meet
            // it.
            checks = error.kind == .corrupt
        }
        checksPayloads.withLock { $0 = checks }
        return checks
    }

    /// Downloads an object to check its hash. If that is wrong, it deletes the object and throws.
    private func readBack(_ key: ObjectKey, expecting hash: ContentHash) throws {
        guard try self.hash(of: key) != hash else { return }
        try? delete(key)
        throw StoreError(.corrupt, "what was sent as \(key) to \(self) does not have its checksum")
    }

    /// Sends an object as a multipart upload.
    ///
    /// - Returns: The ETag of the whole object.
    private func putInParts(_ body: ObjectBody, at key: String, progress: (Int) throws -> Void) throws -> String? {
        var start = S3Request("POST", key, query: ["uploads": ""], body: try ObjectBody(Data()))
        start.headers["content-type"] = "application/octet-stream"
        guard let upload = MarkupElement(answer: try client.send(start).body)["UploadId"] else {
            throw unexpectedResponseError(to: "an upload in parts")
        }
        do {
            let parts = try sendParts(of: body, to: key, upload: upload, progress: progress)
            let list = try ObjectBody(Data("<CompleteMultipartUpload>\(parts)</CompleteMultipartUpload>".utf8))
            let answer = try client.send(S3Request("POST", key, query: ["uploadId": upload], body: list))
            guard MarkupElement(answer: answer.body).hasWhole("CompleteMultipartUploadResult") else {
                throw unexpectedResponseError(to: "the end of an upload in parts")
            }
            return MarkupElement(answer: answer.body)["ETag"]
        } catch {
            // Parts that are left behind cost money.
            _ = try? client.send(S3Request("DELETE", key, query: ["uploadId": upload]))
            throw error
        }
    }

    /// Uploads the parts. The server checks each part against its hash, and the same reading of the file checks the
    /// whole.
    ///
    /// - Returns: The list of parts, as XML.
    private func sendParts(of body: ObjectBody, to key: String, upload: String, progress: (Int) throws -> Void) throws
        -> String
    {
        let size = max(client.settings.partSize, body.byteCount / Self.partLimit + 1)
        let whole = try SHA256()
        var list = ""
        for (number, offset) in zip(1..., stride(from: 0, to: body.byteCount, by: size)) {
            let range = offset..<min(offset + size, body.byteCount)
            var request = S3Request("PUT", key, query: ["partNumber": String(number), "uploadId": upload])
            request.payload = (body, range, try Self.hash(range, of: body, feeding: whole))
            guard let tag = try client.send(request, progress: progress).headers["etag"] else {
                throw unexpectedResponseError(to: "a part of an upload")
            }
            list += "<Part><PartNumber>\(number)</PartNumber><ETag>\(tag.escapedForXML)</ETag></Part>"
        }
        guard try whole.finish() == body.hash else {
            throw StoreError(.corrupt, "what was sent as \(key) to \(self) does not have its checksum")
        }
        return list
    }

    /// Returns the SHA-256 of a range of the body, and feeds the same bytes to `whole`.
    private static func hash(_ range: Range<Int>, of body: ObjectBody, feeding whole: SHA256) throws -> ContentHash {
        let part = try SHA256()
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: chunkSize, alignment: 64)
        defer { buffer.deallocate() }
        for offset in stride(from: range.lowerBound, to: range.upperBound, by: chunkSize) {
            let chunk = UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(range.upperBound - offset))
            try body.fill(chunk, at: offset)
            for hasher in [part, whole] { try hasher.update(UnsafeRawBufferPointer(chunk)) }
        }
        return try part.finish()
    }
}
