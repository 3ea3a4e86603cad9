import Foundation
import PhotosCore

/// Prints one warning when a program blocks the main queue while results are waiting to be delivered on it.
enum MainQueueWatch {
    private enum State { case idle, watching, warned }

    private static let patience = 10.0
    private static let state = Locked((phase: State.idle, answered: false))

    /// Starts a watch, unless one is running.
    static func check() {
        let starts = state.withLock { state in
            guard state.phase == .idle else { return false }
            state = (.watching, false)
            return true
        }
        guard starts else { return }
        DispatchQueue.main.async { state.withLock { $0.answered = true } }
        DispatchQueue.global().asyncAfter(deadline: .now() + patience) {
            let isStalled = state.withLock { state in
                state.phase = state.answered ? .idle : .warned
                return !state.answered
            }
            if isStalled { warn(warning) }
        }
    }

    private static let warning = """
        a result has waited \(Int(patience)) seconds for the main queue. If this program blocks its main thread, \
        make the request synchronous or set the manager's callbackQueue.
        """
}
