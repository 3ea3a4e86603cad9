import Foundation
import PhotosEngine

/// A request to change the library. Making or using one outside a change block stops the program.
open class PHChangeRequest: NSObject {
    let library: PHPhotoLibrary
    private weak var batch: ChangeBatch?
    /// Set by an initializer that fails, since the request has already joined its block.
    var isAbandoned = false
    /// A bad argument, which fails the block.
    var fault: PHPhotosError?

    /// Joins the change block that is running. Use a subclass's own initializers and class methods.
    ///
    /// A subclass of yours, such as a mock, can also be made outside a block. It stops the program only when it is
    /// used.
    public required override init() {
        let batch = ChangeBatch.current
        guard batch != nil || !String(reflecting: Self.self).hasPrefix("Photos.") else { raise(Self.outsideBlock) }
        library = batch?.library ?? .shared()
        self.batch = batch
        super.init()
        batch?.add(self)
    }

    private static let outsideBlock = "A change request can only be made and used inside a performChanges block"

    /// Raises unless the change block that made this request is running on this thread.
    func checkBlock() {
        guard let batch, batch === ChangeBatch.current else { raise(Self.outsideBlock) }
    }

    // The steps of a commit, in order.

    /// Whether add-only access is enough.
    var onlyAddsAsset: Bool { false }
    var hasFiles: Bool { false }
    func stageFiles(with intake: Intake) throws -> [StagedFile] { [] }
    func createObject(in context: ChangeContext) throws {}
    func apply(in context: ChangeContext) throws {}
    /// Runs after a successful commit, but only if some request of the block has files.
    func didCommit() {}
    /// Runs last, whether or not the block succeeded.
    func cleanUp() {}
}
