import Foundation

extension PHAssetResourceManager {
    /// Passes on a resource's bytes in order, and blocks until the last has been handled. Not in Apple's PhotoKit.
    ///
    /// - Parameters:
    ///   - shouldContinue: Called on the waiting thread, about five times a second. Return false to cancel.
    ///   - dataReceivedHandler: Called on a thread of the manager's. Trust the bytes only if the call does not throw.
    /// - Throws: A ``PHPhotosError``, whose code is `userCancelled` after a cancellation.
    public func requestDataAndWait(
        for resource: PHAssetResource, options: PHAssetResourceRequestOptions?,
        while shouldContinue: () -> Bool = { true }, dataReceivedHandler: @escaping (Data) -> Void
    ) throws {
        let result = BlockingResult<(any Error)?>()
        let id = requestData(
            for: resource, options: options, dataReceivedHandler: dataReceivedHandler,
            completionHandler: { result.finish(with: $0) })
        let failure = result.wait {
            if !shouldContinue() { cancelDataRequest(id) }
        }
        if let failure { throw failure }
    }
}
