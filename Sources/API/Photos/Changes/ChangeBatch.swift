import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The requests of one change block. The block only collects them. Files are staged next, and the transaction last.
final class ChangeBatch {
    let library: PHPhotoLibrary
    private(set) var requests: [PHChangeRequest] = []

    private static let threadKey = "OpenPhotoKit.ChangeBatch"

    static var current: ChangeBatch? { Thread.current.threadDictionary[threadKey] as? ChangeBatch }

    private init(library: PHPhotoLibrary) { self.library = library }

    static func refuseNesting() {
        if current != nil { raise("Change blocks cannot be nested") }
    }

    /// Runs a change block and commits the requests that it made. Returns the error, or nil on success.
    static func perform(_ block: () -> Void, in library: PHPhotoLibrary) -> PHPhotosError? {
        let batch = ChangeBatch(library: library)
        Thread.current.threadDictionary[threadKey] = batch
        block()
        Thread.current.threadDictionary[threadKey] = nil
        defer { for request in batch.requests { request.cleanUp() } }
        do { try batch.commit() } catch { return PHPhotosError(error) }
        return nil
    }

    func add(_ request: PHChangeRequest) { requests.append(request) }

    private func commit() throws {
        let engine = try library.engine()
        try checkPermission()
        let requests = requests.filter { !$0.isAbandoned }
        if let fault = requests.compactMap(\.fault).first { throw fault }
        guard requests.contains(where: \.hasFiles) else {
            return try engine.write { try apply(requests, ChangeContext(library, $0, intake: nil)) }
        }
        let intake = try Intake(engine)
        try intake.commit(try requests.flatMap { try $0.stageFiles(with: intake) }) {
            try apply(requests, ChangeContext(library, $0.transaction, intake: $0))
        }
        for request in requests { request.didCommit() }
        // A thumbnail that is lost here is made again on demand.
        try? engine.renditions().flush()
    }

    /// Applies the requests, and records them for undo if the owner made them. Changes that an app makes cannot be
    /// undone.
    private func apply(_ requests: [PHChangeRequest], _ context: ChangeContext) throws {
        guard library.program == nil else { return try applyInOrder(requests, context) }
        try context.transaction.recordUndoStep { try applyInOrder(requests, context) }
    }

    /// Creates objects first, so that a placeholder can be used anywhere in the block, then makes the changes, and
    /// deletes last.
    private func applyInOrder(_ requests: [PHChangeRequest], _ context: ChangeContext) throws {
        for request in requests { try request.createObject(in: context) }
        for request in requests where !(request is RemovalRequest) { try request.apply(in: context) }
        for request in requests where request is RemovalRequest { try request.apply(in: context) }
    }

    private func checkPermission() throws {
        let onlyAdds = !requests.isEmpty && requests.allSatisfy(\.onlyAddsAsset)
        let refusal =
            onlyAdds ? library.refusal(of: .addOnly, to: "add to") : library.refusal(of: .readWrite, to: "change")
        if let refusal { throw refusal }
    }
}
