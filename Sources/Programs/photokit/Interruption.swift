import Foundation

/// While it lives, the first Ctrl-C or `kill` asks the work to stop. A second one ends the process.
final class Interruption {
    private static let signals = [SIGINT, SIGTERM]

    private let sources: [any DispatchSourceSignal]

    init(_ stop: @escaping @Sendable () -> Void) {
        sources = Self.signals.map { number in
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number)
            source.setEventHandler {
                Self.restoreSignals()
                stop()
            }
            source.activate()
            return source
        }
    }

    deinit {
        for source in sources { source.cancel() }
        Self.restoreSignals()
    }

    private static func restoreSignals() {
        for number in signals { signal(number, SIG_DFL) }
    }
}
