import Photos
import PhotosManagement

/// Lists the changes that can be undone, and takes the newest back.
struct UndoRequests {
    private struct Change: Encodable {
        let id: Int
        let date: String
        let summary: String

        init(_ change: UndoableChange) {
            id = change.id
            date = change.date.ISO8601Format()
            summary = change.summary
        }
    }

    private struct UndoReport: Encodable {
        let change: Change
        let left: Int
    }

    private static let mostListed = 20

    let library: PHPhotoLibrary

    func list() throws -> Response {
        try Response(json: ["changes": library.undoableChanges().prefix(Self.mostListed).map(Change.init)])
    }

    func undo(_ body: Data) throws -> Response {
        let expected = body.isEmpty ? nil : try Fields(body, known: "id").number("id")
        guard let result = try library.undoLastChange(expecting: expected) else {
            throw HTTPError(409, "there is nothing to undo")
        }
        return try Response(json: UndoReport(change: Change(result.change), left: result.leftCount))
    }
}
