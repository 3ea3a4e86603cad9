import Foundation
import Photos
import PhotosGallery
import PhotosManagement

extension Command {
    static let sync = Command(
        name: "sync", summary: "Send originals and changes to the remote, and take in those of other devices",
        details: "Ctrl-C keeps what is done, and the next run carries on.", options: [.watch, .repair, .json],
        example: "photokit sync --watch"
    ) { arguments in
        _ = try arguments.operands()
        if arguments.has(.watch), arguments.has(.repair) { throw UsageError("--repair runs once: leave out --watch") }
        try arguments.withSync { library, sync, display in
            let sender = HouseholdSender(for: library)
            if arguments.has(.watch) {
                var lastFailure: String?
                return sync.watch(progress: display.draw) { result in
                    display.printIfNoteworthy(result)
                    guard case .success = result else { return }
                    do { try sender.send().map(Terminal.printError) } catch {
                        let failure = error.localizedDescription
                        if exchange(&lastFailure, with: failure) != failure { Terminal.printError(failure) }
                    }
                }
            }
            let summary = try sync.run(repairing: arguments.has(.repair), progress: display.draw)
            display.report(summary)
            try sender.send().map(Terminal.printError)
            if !summary.problems.isEmpty { throw PartialFailure() }
        }
    }
}

extension Option {
    fileprivate static let watch = Option("watch", summary: "Keep syncing until stopped")
    fileprivate static let repair = Option("repair", summary: "Check the remote's files, and publish everything again")
}

extension Arguments {
    /// Opens the library, which must have a remote, and runs `body` with a sync that Ctrl-C cancels and its display.
    ///
    /// - Parameter asksQuestions: If so, Ctrl-C ends the command at once, as it must at a prompt.
    func withSync(asksQuestions: Bool = false, _ body: (PHPhotoLibrary, LibrarySync, SyncDisplay) throws -> Void) throws
    {
        try withLibrary { library in
            _ = try library.requireRemote()
            let sync = LibrarySync(library: library)
            let display = SyncDisplay(asJSON: has(.json))
            let interruption = asksQuestions ? nil : Interruption { sync.cancel() }
            defer { withExtendedLifetime(interruption, display.erase) }
            try body(library, sync, display)
        }
    }
}

/// Shows the progress and the results of syncs.
final class SyncDisplay {
    private let asJSON: Bool
    private var bar: (stage: SyncProgress.Stage, view: ProgressBar, startBytes: Int)?
    private var lastDrawn = Date.distantPast
    private var lastTrouble: [String] = []
    private var lastWaitNoted = Date.distantPast

    private static let frameSeconds = 0.1
    private static let secondsBetweenWaitNotes = 60.0

    init(asJSON: Bool) { self.asJSON = asJSON }

    func draw(_ progress: SyncProgress) {
        if let reason = progress.waitingReason {
            guard abs(lastWaitNoted.timeIntervalSinceNow) >= Self.secondsBetweenWaitNotes else { return }
            lastWaitNoted = Date()
            return Terminal.note("Trying again, since \(reason)".printable)
        }
        if bar?.stage != progress.stage { bar = (progress.stage, ProgressBar(), progress.transferredBytes) }
        guard let bar, abs(lastDrawn.timeIntervalSinceNow) >= Self.frameSeconds else { return }
        lastDrawn = Date()
        let done = progress.completedItems
        let total = progress.totalItems
        bar.view.draw(
            done: done, of: total, fraction: Double(done) / Double(max(1, total)),
            bytes: max(0, progress.transferredBytes - bar.startBytes))
    }

    func erase() {
        bar?.view.erase()
        bar = nil
    }

    /// For a watch: says nothing of a sync that found nothing new, and does not repeat a complaint.
    func printIfNoteworthy(_ result: Result<SyncSummary, any Error>) {
        erase()
        switch result {
        case .success(let summary):
            let trouble = summary.problems + summary.warnings
            if summary.sentChanges + summary.receivedChanges > 0 || trouble != lastTrouble { report(summary) }
            lastTrouble = trouble
        case .failure(let error):
            let message = (error as? any LocalizedError)?.errorDescription ?? error.localizedDescription
            if lastTrouble != [message] { Terminal.printError(message) }
            lastTrouble = [message]
        }
    }

    /// - Parameter counts: A last line in place of the one that suits a sync.
    func report(_ summary: SyncSummary, counts: String? = nil) {
        erase()
        if asJSON {
            let object: JSONObject = [
                "received": summary.receivedChanges, "sent": summary.sentChanges,
                "uploadedFiles": summary.uploadedFiles,
                "uploadedBytes": summary.uploadedBytes, "prunedFiles": summary.prunedFiles,
                "prunedBytes": summary.prunedBytes, "problems": summary.problems, "warnings": summary.warnings,
            ]
            Terminal.print(object.line)
            Terminal.flush()
        }
        for warning in summary.warnings { Terminal.note("warning: \(warning)".printable) }
        for problem in summary.problems { Terminal.printError(problem.printable) }
        if let counts { return Terminal.note(counts) }
        if summary.prunedFiles > 0 { Terminal.note("Pruned \(counted(summary.prunedFiles, "purged file")).") }
        let files = "\(counted(summary.uploadedFiles, "file")) (\(byteSize(summary.uploadedBytes)))"
        Terminal.note(
            "Received \(counted(summary.receivedChanges, "change")), sent \(summary.sentChanges), and uploaded \(files)."
        )
    }
}
