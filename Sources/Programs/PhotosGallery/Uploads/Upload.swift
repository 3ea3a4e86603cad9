import Photos

/// Streams one file to disk and imports it. The file is removed however that ends.
final class Upload: Exchange {
    private let desk: UploadDesk
    private let details: UploadDetails
    private let file: IncomingFile
    private var failure: (any Error)?
    private var isAdded = false

    init(_ request: Request, at desk: UploadDesk) throws {
        self.desk = desk
        details = try UploadDetails(length: request.bodyLength(atMost: Limits.uploadBytes)) { request[$0] }
        try desk.admit(details)
        do { file = try IncomingFile(at: desk.url(for: details)) } catch {
            desk.release(details)
            throw error
        }
    }

    deinit { if !isAdded { desk.release(details) } }

    func receive(_ bytes: UnsafeRawBufferPointer) {
        guard failure == nil else { return }
        do { try file.append(bytes) } catch { failure = error }
    }

    /// Imports the received file, and answers with what became of it.
    func response() -> Response {
        // A client may send the same name again as soon as it has the answer.
        defer { file.remove() }
        return Response(for: desk.caller) {
            if let failure { throw failure }
            let report = try desk.take(file, details)
            isAdded = report.isNew
            return try Response(json: report, status: report.isNew ? 201 : 200)
        }
    }
}
