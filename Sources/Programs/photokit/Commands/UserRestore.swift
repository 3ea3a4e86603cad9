import Photos
import PhotosGallery

extension Command {
    static let restoreUsers = Command(
        name: "user restore", operands: "[ID]", summary: "Bring back the accounts, links, devices and shared albums",
        details: """
            They come from the library's backups or its encrypted remote, whichever is newer. An ID is needed only if the
            remote has those of several galleries, or to replace what this library has.
            Everyone then signs in again.
            """,
        example: "photokit user restore"
    ) { arguments in
        let id = try arguments.operands.isEmpty ? nil : arguments.operands("ID")[0].trimmed
        try arguments.withLibrary { library in
            let household = Household(of: library)
            let copy = try chooseCopy(withID: id, of: household, library: library)
            let emptied = try household.restore(copy)
            Terminal.note("Restored \(copy.summary). What was revoked after that time works again.")
            for account in emptied {
                let remedy =
                    account.remote.map {
                        "Before you serve, run this, with --encrypt if the remote is encrypted: photokit remote set "
                            + "\($0.printable) --user \(account.name) && photokit sync --user \(account.name)"
                    }
                    ?? "It had no remote: put your copy of it in \(household.libraryURL(of: account).path.printable)"
                Terminal.note("The library of \(account.name) is empty. \(remedy)")
            }
        }
    }

    private static func chooseCopy(withID id: String?, of household: Household, library: PHPhotoLibrary) throws
        -> Household.Copy
    {
        if id == nil, !household.hasSoundRecords, let backup = household.backupCopy {
            // A backup that was itself copied back may be old, and would revive what has been revoked since.
            let sent = try? household.copies(inRemoteOf: library).first { $0.id == backup.id }
            return sent.flatMap { $0.changedAt > backup.changedAt ? $0 : nil } ?? backup
        }
        let copies = try household.copies(inRemoteOf: library)
        let choices = copies.map { "\n  \($0.id): \($0.summary)" }.joined()
        guard !copies.isEmpty else {
            throw Failure(
                household.hasSoundRecords
                    ? "this library's accounts, links and devices are sound, and no encrypted remote has others"
                    : "neither the library's backups nor an encrypted remote has accounts, links or devices")
        }
        if let id {
            let found = copies.filter { !id.isEmpty && $0.id.hasPrefix(id.lowercased()) }
            guard found.count == 1 else { throw Failure("'\(id)' is not the ID of one of these:\(choices)") }
            return found[0]
        }
        guard !household.hasSoundRecords else {
            throw Failure("this library has accounts, links or devices. To replace them, give an ID:\(choices)")
        }
        guard copies.count == 1 else { throw Failure("the remote has several galleries. Give an ID:\(choices)") }
        return copies[0]
    }
}

extension Household.Copy {
    fileprivate var summary: String {
        let parts = [
            counted(accounts.count(where: \.hasPassword), "account"), counted(linkCount, "link"),
            counted(deviceCount, "device"),
        ]
        return "\(parts.joined(separator: ", ")) as of \(changedAt.minuteText)"
    }
}
