import Foundation
import PhotosCore

extension PHPhotoLibrary {
    /// Runs `changeBlock` on a private serial queue, and then makes all the changes that it requested, or none.
    ///
    /// By the time the handler runs, on another serial queue, the changes are on disk and fetches show them.
    public func performChanges(
        _ changeBlock: @escaping () -> Void, completionHandler: ((Bool, (any Error)?) -> Void)? = nil
    ) {
        ChangeBatch.refuseNesting()
        callBack(on: changeQueue) {
            let error = ChangeBatch.perform(changeBlock, in: self)
            // A queue of its own lets the handler call `performChangesAndWait`.
            self.callBack(on: self.completionQueue) { completionHandler?(error == nil, error) }
        }
    }

    /// The asynchronous form of ``performChanges(_:completionHandler:)``.
    nonisolated(nonsending) public func performChanges(_ changeBlock: @escaping () -> Void) async throws {
        ChangeBatch.refuseNesting()
        let failure = await withCheckedContinuation { continuation in
            callBack(on: changeQueue) { continuation.resume(returning: ChangeBatch.perform(changeBlock, in: self)) }
        }
        if let failure { throw failure }
    }

    /// Makes all the changes that `changeBlock` requests, or none, and returns when they are on disk.
    public func performChangesAndWait(_ changeBlock: @escaping () -> Void) throws {
        ChangeBatch.refuseNesting()
        if let error = changeQueue.sync(execute: { use { ChangeBatch.perform(changeBlock, in: self) } }) { throw error }
    }
}
