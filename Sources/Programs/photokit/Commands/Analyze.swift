import Photos
import PhotosSearch
import Synchronization

extension Command {
    static let analyze = Command(
        name: "analyze", summary: "Find the content, faces and text of the photos that have not been looked at",
        details: """
            It needs `photokit models install` first, and works newest first. It can be stopped at any time, and goes on
            from there. A running gallery does the same by itself.
            """,
        options: [.onlyModels, .watch, .network, .json], example: "photokit analyze --only content,faces"
    ) { arguments in
        try arguments.operands()
        let models = try arguments.chosenModels()
        let missing = models.filter { !$0.isInstalled }
        if missing.count == models.count || (arguments.has(.onlyModels) && !missing.isEmpty) {
            throw Failure("the \(missing[0]) model is not installed: run `photokit models install`")
        }
        for model in missing { Terminal.note("The \(model) model is not installed, and is left out.") }
        try arguments.withLibrary { library in
            let report = AnalysisReport(printsJSON: arguments.has(.json), isWatching: arguments.has(.watch))
            let analyzer = try LibraryAnalyzer(
                library: library, models: models, allowsNetwork: arguments.has(.network), observer: report.show)
            let stopped = DispatchSemaphore(value: 0)
            let interruption = Interruption {
                analyzer.stop()
                stopped.signal()
            }
            defer { withExtendedLifetime(interruption) {} }
            if arguments.has(.watch) {
                analyzer.startWatching()
                return stopped.wait()
            }
            do { try analyzer.run() } catch {
                ProgressBar().erase()
                throw error
            }
            report.summarize(analyzer.progress)
            if report.hasFailed || analyzer.progress.contains(where: { $0.pending > 0 }) { throw PartialFailure() }
        }
    }
}

extension Option {
    fileprivate static let watch = Option("watch", summary: "Go on with new photos, behind other work, until Ctrl-C")
}

/// Prints how an analysis is going.
private final class AnalysisReport: Sendable {
    private let printsJSON: Bool
    private let isWatching: Bool
    private let failed = Atomic(false)
    /// The bar of the pass in hand, and how many files that had done when it began.
    private let pass = Mutex<(model: AnalysisModel, start: Int, bar: ProgressBar)?>(nil)

    init(printsJSON: Bool, isWatching: Bool) {
        self.printsJSON = printsJSON
        self.isWatching = isWatching
    }

    /// Whether something went wrong that another run may mend.
    var hasFailed: Bool { failed.load(ordering: .relaxed) }

    func show(_ progress: [AnalysisProgress], problem: AnalysisProblem?) {
        if let problem {
            ProgressBar().erase()
            if problem.isFinal {
                Terminal.note("Skipped: \(problem.message.printable)")
            } else {
                Terminal.printError(problem.message)
            }
            if !problem.isFinal { failed.store(true, ordering: .relaxed) }
        }
        guard let current = progress.first(where: { $0.pending > 0 }) else {
            if isWatching { summarize(progress) }
            return
        }
        pass.withLock { pass in
            if pass?.model != current.model { pass = (current.model, current.done, ProgressBar()) }
            guard let (_, start, bar) = pass else { return }
            let done = current.done - start
            let total = done + current.pending
            bar.draw(done: done, of: total, fraction: Double(done) / Double(total), label: current.model.rawValue)
        }
    }

    func summarize(_ progress: [AnalysisProgress]) {
        ProgressBar().erase()
        for pass in progress {
            let json: JSONObject = [
                "model": pass.model.rawValue, "done": pass.done, "pending": pass.pending, "waiting": pass.waiting,
            ]
            let pending = pass.pending > 0 ? ", \(pass.pending) still to do" : ""
            let waiting = pass.waiting > 0 ? ", \(pass.waiting) waiting" : ""
            let sentence = "\(pass.model.rawValue.capitalized): \(counted(pass.done, "file")) done\(pending)\(waiting)."
            if printsJSON { Terminal.print(json.line) } else { Terminal.note(sentence) }
        }
        if !printsJSON, !hasFailed, progress.contains(where: { $0.waiting > 0 }) {
            Terminal.note(
                "The waiting files are not on this machine. --network downloads those that are in the remote.")
        }
        Terminal.flush()
    }
}
