import Photos
import PhotosGallery
import PhotosManagement

extension Arguments {
    /// The folder of the account that `--user` names in a library's household. Without that option, the library's own.
    func folder(ofChosenAccountBeside library: URL) throws -> URL {
        guard let name = try text(.user) else { return library }
        let household = try Household.containing(libraryAt: library).household
        return try household.libraryURL(of: household.account(named: name))
    }

    /// Runs `body` for the account that the chosen library belongs to. That library is the one that fetches read.
    func withAccount(ifMissing: MissingLibrary = .fail, _ body: (Household, Account) throws -> Void) throws {
        try withLibrary(ifMissing: ifMissing) { _ in
            let (household, account) = try Household.containing(libraryAt: libraryURL())
            try body(household, account)
        }
    }

    /// Throws if another account of the chosen library's gallery has this remote. Libraries that share a remote become
    /// one, so each person would see all the photos of the other.
    func refuseRemoteOfAnotherAccount(_ address: String) throws {
        // Damaged records must not stand in the way, since the remote may have their only copy.
        guard let (household, own) = try? Household.containing(libraryAt: libraryURL()) else { return }
        for other in try household.accounts() where other.id != own.id {
            guard let theirs = household.remote(of: other), PHPhotoLibrary.isSameRemote(address, as: theirs) else {
                continue
            }
            throw Failure(
                "that is the remote of \(other.name), and libraries that share one see each other's photos: "
                    + "choose another folder or prefix")
        }
    }

    /// If the chosen library is a member's, records where its remote is, so that `user restore` can say so.
    func noteRemoteOfAccount(of library: PHPhotoLibrary) throws {
        guard let (household, own) = try? Household.containing(libraryAt: libraryURL()), own.id != Account.ownerID,
            let address = try library.remoteAddress()
        else { return }
        try household.noteRemotes([own.id: address])
    }

    /// Reads a new password from `PHOTOKIT_PASSWORD`, from the terminal, or as the first line of standard input. It is
    /// never an argument, since other accounts on the machine can read those.
    func newPassword() throws -> String {
        if let given = ProcessInfo.processInfo.environment["PHOTOKIT_PASSWORD"], !given.isEmpty { return given }
        guard isatty(STDIN_FILENO) != 0 else {
            guard let line = readLine(), !line.isEmpty else {
                throw UsageError("give the password on standard input, or in PHOTOKIT_PASSWORD")
            }
            return line
        }
        func ask(_ prompt: String) -> String? { getpass(prompt).map { String(cString: $0) } }
        guard let password = ask("New password: "), password == ask("The same again: ") else {
            throw Failure("the two passwords differ")
        }
        return password
    }
}

extension Household {
    /// The accounts but the owner's.
    func members() throws -> [Account] { try accounts().filter { $0.id != Account.ownerID } }

    /// Opens an account's library.
    func library(of account: Account) throws -> PHPhotoLibrary {
        try Arguments.openLibrary(at: libraryURL(of: account), creating: false)
    }

    /// Where an account's remote is. For a library that has none or cannot be opened, it is the last that was noted.
    func remote(of account: Account) -> String? { (try? library(of: account).remoteAddress()) ?? account.remote }

    /// An owner who has a remote would expect everyone's photos to be in it, so this names those whose are not.
    func warnOfMembersWithoutRemote() {
        guard let owner = try? account(named: Account.ownerID), (try? library(of: owner).remoteAddress()) != nil else {
            return
        }
        for member in (try? members()) ?? [] where (try? library(of: member).remoteAddress() == nil) == true {
            Terminal.note(
                "The photos of \(member.name) are only on this disk. Give them a remote of their own: "
                    + "photokit remote set URL --user \(member.name)")
        }
    }
}

extension Array where Element: Identifiable<String> {
    /// The one whose ID is or starts with this text.
    ///
    /// - Parameter noun: Both what they are called and the command that lists them, such as `device`.
    func element(withID typed: String, called noun: String) throws -> Element {
        let start = typed.trimmed.lowercased()
        let found = filter { !start.isEmpty && $0.id.hasPrefix(start) }
        guard found.count == 1 else {
            throw Failure(
                "\(found.isEmpty ? "no" : "more than one") \(noun) has the ID '\(typed)': see `photokit \(noun) list`")
        }
        return found[0]
    }
}

extension Date {
    /// The minute on this machine's clock, for a table.
    var minuteText: String {
        String(ISO8601Format(.init(dateTimeSeparator: .space, timeZone: .current)).prefix("2025-08-17 19:30".count))
    }
}
