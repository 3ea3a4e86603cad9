import Foundation
import PhotosCore
import PhotosFormats

extension S3Store {
    /// How long an object stays readable once it has been restored.
    private static let restoredDays = 7

    package func restore(_ key: ObjectKey) throws {
        guard let headers = try head(of: key)?.headers else { return }
        // An object of Intelligent-Tiering moves back for good, and a number of days would be refused.
        let days = headers["x-amz-archive-status"] == nil ? "<Days>\(Self.restoredDays)</Days>" : ""
        let order = "<RestoreRequest xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\">\(days)</RestoreRequest>"
        let body = try ObjectBody(Data(order.utf8))
        var request = S3Request("POST", root + key.description, query: ["restore": ""], body: body)
        request.expectedErrors = ["RestoreAlreadyInProgress"]
        try client.send(request)
    }

    package func discardUnfinishedUploads(where isAbandoned: (ObjectKey, Date) -> Bool) throws {
        // MinIO finds nothing by a prefix, so the uploads of the whole bucket are listed.
        var query = ["uploads": ""]
        while true {
            let page = MarkupElement(answer: try client.send(S3Request("GET", nil, query: query)).body)
            guard page.hasWhole("ListMultipartUploadsResult") else {
                throw unexpectedResponseError(to: "its unfinished uploads")
            }
            for upload in page.descendants("Upload") {
                let started = upload["Initiated"].flatMap { try? Date($0, strategy: .iso8601) } ?? client.settings.now()
                guard let name = upload["Key"], let id = upload["UploadId"], let key = key(named: name),
                    isAbandoned(key, started)
                else { continue }
                try client.send(S3Request.abort(upload: id, of: name))
            }
            let next = query.merging([
                "key-marker": page["NextKeyMarker"] ?? "", "upload-id-marker": page["NextUploadIdMarker"] ?? "",
            ]) { $1 }
            guard page["IsTruncated"] == "true", next != query else { return }
            query = next
        }
    }
}

extension S3Request {
    /// Ends an upload in parts, and frees the parts. One that has ended already is no error.
    static func abort(upload: String, of key: String) -> S3Request {
        var request = S3Request("DELETE", key, query: ["uploadId": upload])
        request.expectedErrors = ["NoSuchUpload"]
        return request
    }
}
