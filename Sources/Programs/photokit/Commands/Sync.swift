import Foundation
import Photos
import PhotosManagement

extension Command {
    static let sync: [Command] = [setRemote, showRemote, exchange]

    private static let setRemote = Command(
        name: "remote set", operands: "URL", takesFiles: true,
        summary: "Keep the library in a folder or bucket that its devices share",
        details: """
            The URL is a folder, or s3://BUCKET/PREFIX with AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and
            AWS_REGION set, and AWS_ENDPOINT_URL for a server other than Amazon's.
            An empty place becomes this library's remote. To add a device, or to recover from a lost disk,
            point a new library at the same place. Then run `photokit sync`.
            """,
        example: "photokit remote set /mnt/nas/photos"
    ) { arguments in
        let address = try arguments.operands("URL")[0]
        if address.isEmpty { throw UsageError("the URL is empty") }
        try arguments.withLibrary(ifMissing: .create) { try $0.setRemote(address) }
    }

    private static let showRemote = Command(
        name: "remote show", summary: "Print where the remote is", example: "photokit remote show"
    ) { arguments in
        _ = try arguments.operands()
        try arguments.withLibrary { Terminal.print(try requireRemote(of: $0).printable) }
    }

    private static let exchange = Command(
        name: "sync", summary: "Send originals and changes to the remote, and take in those of other devices",
        details: "Ctrl-C keeps what is done, and the next run carries on.", options: [.watch, .repair, .json],
        example: "photokit sync --watch"
    ) { arguments in
        _ = try arguments.operands()
        if arguments.has(.watch), arguments.has(.repair) { throw UsageError("--repair runs once: leave out --watch") }
        try arguments.withLibrary { library in
            _ = try requireRemote(of: library)
            let sync = LibrarySync(library: library)
            let display = SyncDisplay(asJSON: arguments.has(.json))
            let interruption = Interruption { sync.cancel() }
            defer { withExtendedLifetime(interruption, display.erase) }
            if arguments.has(.watch) { return sync.watch(progress: display.draw, results: display.printIfNoteworthy) }
            let summary = try sync.run(repairing: arguments.has(.repair), progress: display.draw)
            display.report(summary)
            if !summary.problems.isEmpty { throw PartialFailure() }
        }
    }
}

extension Option {
    fileprivate static let watch = Option("watch", summary: "Keep syncing until stopped")
    fileprivate static let repair = Option("repair", summary: "Check the remote's files, and publish everything again")
}

private func requireRemote(of library: PHPhotoLibrary) throws -> String {
    guard let address = try library.remoteAddress() else {
        throw Failure("the library has no remote: see `photokit remote set --help`")
    }
    return address
}

private final class SyncDisplay {
    private let asJSON: Bool
    private var bar: (stage: SyncProgress.Stage, view: ProgressBar, startBytes: Int)?
    private var lastDrawn = Date.distantPast
    private var lastTrouble: [String] = []

    private static let frameSeconds = 0.1

    init(asJSON: Bool) { self.asJSON = asJSON }

    func draw(_ progress: SyncProgress) {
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

    func report(_ summary: SyncSummary) {
        erase()
        if asJSON {
            let object: JSONObject = [
                "received": summary.receivedChanges, "sent": summary.sentChanges,
                "uploadedFiles": summary.uploadedFiles,
                "uploadedBytes": summary.uploadedBytes, "problems": summary.problems, "warnings": summary.warnings,
            ]
            Terminal.print(object.line)
            Terminal.flush()
        }
        for warning in summary.warnings { Terminal.note("warning: \(warning)".printable) }
        for problem in summary.problems { Terminal.printError(problem.printable) }
        let files = "\(counted(summary.uploadedFiles, "file")) (\(byteSize(summary.uploadedBytes)))"
        Terminal.note(
            "Received \(counted(summary.receivedChanges, "change")), sent \(summary.sentChanges), and uploaded \(files)."
        )
    }
}
