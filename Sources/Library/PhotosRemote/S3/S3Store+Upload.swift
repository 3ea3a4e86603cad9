import Foundation
import PhotosCore
import PhotosFormats

extension S3Store {
    /// The most that S3 takes for one object.
    private static let partLimit = 10_000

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
        var whole = S3Request("PUT", root + key.description, body: body)
        whole.headers["x-amz-storage-class"] = body.storageClass
        // SeaweedFS checks no SHA-256, and without an MD5 it keeps what has arrived of an upload that was cut off.
        if !isChecked, body.byteCount <= client.settings.partSize { _ = try whole.addMD5() }
        let tag =
            try body.byteCount > client.settings.partSize
            ? putInParts(body, at: key, progress: report)
            : client.send(whole, progress: report).headers["etag"]
        guard !isChecked else { return Self.strongTag(tag) }
        try readBack(key, expecting: body)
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
    private func readBack(_ key: ObjectKey, expecting body: ObjectBody) throws {
        guard try isIntact(key, comparedWith: body) == false else { return }
        try? delete(key)
        throw StoreError(.corrupt, "what was sent as \(key) to \(self) does not have its checksum")
    }

    /// Whether an object has a body's bytes. Nil if it went straight to cold storage, where it cannot be read.
    private func isIntact(_ key: ObjectKey, comparedWith body: ObjectBody) throws -> Bool? {
        do { return try hash(of: key) == body.hash } catch let error as StoreError where error.kind == .archived {
            return nil
        }
    }

    /// Sends an object as a multipart upload.
    ///
    /// - Returns: The ETag of the whole object. Nil if it is not certain to be that of these bytes.
    private func putInParts(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws -> String? {
        let name = root + key.description
        var start = S3Request("POST", name, query: ["uploads": ""], body: try ObjectBody(Data()))
        start.headers["content-type"] = "application/octet-stream"
        start.headers["x-amz-storage-class"] = body.storageClass
        guard let upload = MarkupElement(answer: try client.send(start).body)["UploadId"] else {
            throw unexpectedResponseError(to: "an upload in parts")
        }
        do {
            let parts = try sendParts(of: body, to: name, upload: upload, progress: progress)
            return try complete(upload, parts: parts, of: body, at: key)
        } catch {
            // Parts that are left behind cost money. A later sync frees them if the server is away now.
            var impatient = client
            impatient.pace.waiting = nil
            _ = try? impatient.send(.abort(upload: upload, of: name))
            throw error
        }
    }

    /// Has the server join the parts of an upload, and returns the ETag.
    private func complete(_ upload: String, parts: String, of body: ObjectBody, at key: ObjectKey) throws -> String? {
        let list = try ObjectBody(Data("<CompleteMultipartUpload>\(parts)</CompleteMultipartUpload>".utf8))
        var request = S3Request("POST", root + key.description, query: ["uploadId": upload], body: list)
        request.isSlow = true
        request.expectedErrors = ["NoSuchUpload"]
        let answer = MarkupElement(answer: try client.send(request).body)
        if answer.hasWhole("CompleteMultipartUploadResult") { return answer["ETag"] }
        guard answer["Code"] == "NoSuchUpload" else {
            throw unexpectedResponseError(to: "the end of an upload in parts")
        }
        // An earlier try may have succeeded, and only its answer been lost.
        let headers = try head(of: key)?.headers
        let isIntact =
            try headers?["content-length"] == String(body.byteCount) ? isIntact(key, comparedWith: body) : false
        guard isIntact != false else {
            throw StoreError(.corrupt, "the upload of \(key) to \(self) was ended by another device")
        }
        return isIntact == true ? headers?["etag"] : nil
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
            let part = try SHA256()
            try body.forEachChunk(in: range) { chunk in
                for hasher in [part, whole] { try hasher.update(chunk) }
            }
            var request = S3Request("PUT", key, query: ["partNumber": String(number), "uploadId": upload])
            request.payload = (body, range, try part.finish())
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
}
