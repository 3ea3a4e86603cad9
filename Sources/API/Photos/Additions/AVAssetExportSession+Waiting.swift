import Foundation

extension AVAssetExportSession {
    /// Starts the export, and blocks until it has ended. `status` then says how. Not in Apple's AVFoundation.
    ///
    /// - Parameter shouldContinue: Called on the waiting thread about five times a second, with the progress from 0
    ///   to 1. Return false to cancel.
    public func exportAndWait(while shouldContinue: (_ progress: Double) -> Bool = { _ in true }) {
        let end = BlockingResult<Void>()
        exportAsynchronously { end.finish(with: ()) }
        end.wait {
            if !shouldContinue(Double(progress)) { cancelExport() }
        }
    }
}
