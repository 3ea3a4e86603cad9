import Photos
import PhotosManagement
import PhotosSearch

extension Command {
    static let undo = Command(
        name: "undo", summary: "Take back the last change of metadata, albums or deletion",
        details: """
            It takes back what a command or the gallery did in the last 30 days. Run it again to go further back.
            A value that has changed again since stays as it is. Imports, edits and purges are not taken back.
            """,
        options: [.listChanges, .json], example: "photokit undo --list"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { library in
            if arguments.has(.listChanges) {
                return try printChanges(library.undoableChanges(), asJSON: arguments.has(.json))
            }
            guard let result = try library.undoLastChange() else { throw Failure("there is nothing to undo") }
            if arguments.has(.json) { Terminal.print(result.change.json.line) }
            try library.refreshPeople()
            guard result.leftCount == 0 else {
                throw Failure(
                    "of the last change (\(result.change.summary)), \(counted(result.leftCount, "item")) could not be "
                        + "put back, having been purged or changed again. Any others are back")
            }
            Terminal.note("Undone: \(result.change.summary.printable).")
        }
    }
}

extension Option {
    fileprivate static let listChanges = Option("list", summary: "Show what can be taken back, the newest first")
}

extension UndoableChange {
    fileprivate var json: JSONObject { ["date": date.ISO8601Format(), "summary": summary] }
}

private func printChanges(_ changes: [UndoableChange], asJSON: Bool) {
    if asJSON {
        for change in changes { Terminal.print(change.json.line) }
    } else if changes.isEmpty {
        Terminal.note("There is nothing to undo.")
    } else {
        Terminal.print(Table([["WHEN", "CHANGE"]] + changes.map { [$0.date.ISO8601Format(), $0.summary] }).text)
    }
}
