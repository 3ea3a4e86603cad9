import Photos
import PhotosGallery
import PhotosManagement

extension Command {
    static let verify = Command(
        name: "verify", summary: "Check every hash, reference, count and index",
        details: """
            A repair restores a damaged catalog from its newest backup, fetches damaged originals again from the remote,
            rebuilds the cache, and moves unknown files to lost+found. It never deletes an original.
            The exit status is 1 while a problem stands.
            """,
        options: [.repair, .readRemote, .json], example: "photokit verify --repair"
    ) { arguments in
        try arguments.operands()
        let options = LibraryVerifier.Options(repairs: arguments.has(.repair), readsRemote: arguments.has(.readRemote))
        let verifier = LibraryVerifier(url: try arguments.libraryURL(), options: options)
        let bar = ProgressBar()
        let interruption = Interruption(verifier.cancel)
        defer { withExtendedLifetime(interruption) { bar.erase() } }
        let summary = try verifier.run { done in
            let fraction = Double(done.files) / Double(max(1, done.totalFiles))
            bar.draw(done: done.files, of: done.totalFiles, fraction: fraction, bytes: done.bytes)
        } report: { problem in
            bar.erase()
            Terminal.print(arguments.has(.json) ? problem.json.line : problem.line.printable)
            Terminal.flush()
        }
        Terminal.note(summary.text)
        if summary.problems > 0 {
            Terminal.note(
                options.repairs
                    ? "Importing a good copy of a missing or damaged file mends it."
                    : "`photokit verify --repair` mends what it can.")
        }
        // This fails, and says what to do, if the records of the accounts are damaged or missing.
        let (household, account) = try Household.containing(libraryAt: arguments.libraryURL())
        let members = try household.members().map(\.name).joined(separator: ", ")
        if account.id == Account.ownerID, !members.isEmpty {
            Terminal.note("Each account's library is checked on its own, with --user: \(members).")
        }
        if summary.problems > 0 { throw PartialFailure() }
    }

    static let backup = Command(
        name: "backup", summary: "Back the catalog up now, and print the copy's path",
        details: """
            This also happens by itself after changes. Originals are not copied: a remote does that. The catalogs of the
            gallery's other accounts are backed up too.
            """,
        options: [], example: "photokit backup"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { library in
            Terminal.print(try library.backUpCatalog().path)
            let household = Household(of: library)
            var hasFailed = false
            for member in try household.members() {
                do { Terminal.print(try household.library(of: member).backUpCatalog().path) } catch {
                    Terminal.printError("the library of \(member.name): \(error.localizedDescription)")
                    hasFailed = true
                }
            }
            if hasFailed { throw PartialFailure() }
        }
    }
}

extension Option {
    fileprivate static let repair = Option("repair", summary: "Mend what can be mended")
    fileprivate static let readRemote = Option(
        "read-remote", summary: "Hash the remote's files too, which downloads them all")
}

extension LibraryProblem {
    fileprivate var line: String {
        let names = assets.map { "\($0.filename) (\($0.localIdentifier))" }.joined(separator: ", ")
        return (names.isEmpty ? "" : "\(names): ") + description + (remedy.map { ". Repaired: \($0)" } ?? "")
    }

    fileprivate var json: JSONObject {
        ["kind": kind.rawValue, "problem": description, "assets": assets.map(\.localIdentifier), "remedy": remedy]
    }
}

extension VerificationSummary {
    fileprivate var text: String {
        let notes = [
            (repairs, "Mended \(counted(repairs, "problem"))."),
            (thumbnailsMade, "Made \(counted(thumbnailsMade, "thumbnail"))."),
            (absentFiles, "\(counted(absentFiles, "original")) never reached this library."),
            (1, problems == 0 ? "All is well." : "\(counted(problems, "problem")) left."),
        ]
        return "Checked \(counted(assets, "asset")) and \(counted(files, "file")), \(byteSize(bytes)). "
            + notes.filter { $0.0 > 0 }.map(\.1).joined(separator: " ")
    }
}
