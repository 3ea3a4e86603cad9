import Photos
import PhotosGallery

extension Option {
    static let user = Option("user", "NAME", summary: "Act for this account of the gallery, and in its library")
}

extension Arguments {
    /// Runs `body` for the account that `--user` names, or else that the library belongs to. That account's library is
    /// the one that fetches read.
    func withAccount(ifMissing: MissingLibrary = .fail, _ body: (Household, Account) throws -> Void) throws {
        try withLibrary(ifMissing: ifMissing) { library in
            let (household, own) = try Household.containing(library)
            guard let name = try text(.user) else { return try body(household, own) }
            let account = try household.account(named: name)
            let theirs = try Self.openLibrary(at: household.libraryURL(of: account), creating: false)
            try theirs.use { try PHPhotoLibrary.checkingReads { try body(household, account) } }
        }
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
