import Photos
import PhotosManagement

extension Command {
    static let storage: [Command] = [optimize, download]

    private static let optimize = Command(
        name: "optimize", summary: "Free disk space by leaving the least recently used originals to the remote",
        details: """
            A file goes only if its copy in the remote is verified and still there. Thumbnails stay. The budget is
            saved: later downloads and syncs keep to it, and without options the command applies it again.
            """,
        options: [.keep, .off], example: "photokit optimize --keep 20GB"
    ) { arguments in
        try arguments.operands()
        let given = try arguments.value(.keep, form: "a size, such as 500MB or 20GB", StorageReport.byteCount)
        guard given == nil || !arguments.has(.off) else { throw UsageError("give --keep or --off, not both") }
        try arguments.withLibrary { library in
            guard !arguments.has(.off) else {
                try library.optimizeStorage(keeping: nil)
                return Terminal.note("No more originals will be evicted. `photokit download --all` brings them back.")
            }
            guard let budget = try given ?? library.libraryStatus().storageBudget else {
                throw UsageError("--keep is missing")
            }
            let bar = ProgressBar()
            defer { bar.erase() }
            let report = try library.optimizeStorage(keeping: budget) { done, total in
                // In megabytes, since the number of files is not known ahead.
                bar.draw(
                    done: done / 1_000_000, of: total / 1_000_000, fraction: Double(done) / Double(total), bytes: done)
            }
            let overBudgetReason =
                try library.libraryStatus().waitingFiles > 0
                ? "stay until `photokit sync` has uploaded them"
                : "are in use, are edits' recipes or belong to assets with no thumbnail"
            try report.show(as: "Evicted", in: library, overBudget: overBudgetReason)
        }
    }

    private static let download = Command(
        name: "download", operands: "SELECTION", summary: "Fetch the originals that are only in the remote",
        details:
            "An interrupted download goes on from where it stopped. Other originals make room, if there is a budget.",
        options: Selection.options, example: "photokit download --album Trips/2025"
    ) { arguments in
        let selection = try Selection(arguments, onlyReads: true).required()
        try arguments.withLibrary { library in
            let bar = ProgressBar()
            defer { bar.erase() }
            let report = try library.downloadOriginals(of: selection.fetch()) { done, total in
                let fraction = Double(done.bytes) / Double(max(1, total.bytes))
                bar.draw(done: done.files, of: total.files, fraction: fraction, bytes: done.bytes)
            }
            try report.show(as: "Downloaded", in: library, overBudget: "may be evicted by the next download")
        }
    }
}

extension Option {
    fileprivate static let keep = Option("keep", "BYTES", summary: "How much to keep on this machine, such as 20GB")
    fileprivate static let off = Option("off", summary: "End the budget")
}

extension StorageReport {
    /// Prints the problems and the totals, and throws if there were problems. `overBudget` explains files that exceed
    /// the budget.
    fileprivate func show(as verb: String, in library: PHPhotoLibrary, overBudget: String) throws {
        for problem in problems { Terminal.printError(problem) }
        let status = try library.libraryStatus()
        Terminal.note(
            "\(verb) \(counted(files, "file")), \(byteSize(bytes)). Originals here take \(byteSize(status.fileBytes)).")
        if let budget = status.storageBudget, status.fileBytes > budget {
            Terminal.note("That is over the budget of \(byteSize(budget)): the files \(overBudget).")
        }
        if !problems.isEmpty { throw PartialFailure() }
    }
}
