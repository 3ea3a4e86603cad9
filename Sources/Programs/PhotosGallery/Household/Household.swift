import Photos

/// The accounts, links, devices and shared albums of a gallery. A change takes effect at once, also in a gallery that
/// another process is running.
///
/// They are kept in one private file beside the owner's catalog, so they enter no export and no plain remote.
public final class Household: @unchecked Sendable {
    private static let fileName = "household.json"
    private static let accountsFolderName = "accounts"
    private static let noRecords = HouseholdRecords()

    /// The folder of the owner's library.
    let root: URL
    let file: PrivateFile
    /// A second copy, for when the first is damaged, and for whoever copies the library's backups elsewhere.
    let backup: PrivateFile
    private let lock = NSLock()
    private var known: (records: HouseholdRecords, version: [Int])?

    /// The household of the gallery that serves this library.
    public convenience init(of library: PHPhotoLibrary) { self.init(root: library.url) }

    private init(root: URL) {
        self.root = root
        file = PrivateFile(path: root.appending(path: Self.fileName).path)
        backup = PrivateFile(path: root.appending(components: "backups", Self.fileName).path)
    }

    /// The household that the library in a folder is part of, and the account that it belongs to. No library is opened.
    public static func containing(libraryAt folder: URL) throws -> (household: Household, account: Account) {
        // An account's folder may be a link to another disk, or be reached through one.
        for url in [folder.standardized, folder.resolvingSymlinksInPath()]
        where url.deletingLastPathComponent().lastPathComponent == accountsFolderName {
            let outer = Household(root: url.deletingLastPathComponent().deletingLastPathComponent())
            if let account = try outer.accounts().first(where: { outer.libraryURL(of: $0).path == url.path }) {
                return (outer, account)
            }
        }
        let own = Household(root: folder)
        return (own, try own.account(named: Account.ownerID))
    }

    /// The folder of an account's library.
    public func libraryURL(of account: Account) -> URL {
        guard account.id != Account.ownerID else { return root }
        return root.appending(components: Self.accountsFolderName, "\(account.name)-\(account.id)")
    }

    /// The records as they are now. If their file cannot be read there are none, so only the owner's token gets in.
    ///
    /// Every request asks this, so it makes one system call while the file stays as it is.
    var records: HouseholdRecords { file.version.flatMap { try? read(version: $0) } ?? Self.noRecords }

    /// Throws if the records are damaged or have gone missing.
    public func checkReadable() throws { _ = try read() }

    func read() throws -> HouseholdRecords {
        guard let version = file.version else { return try decodeFile() ?? Self.noRecords }
        return try read(version: version)
    }

    private func read(version: [Int]) throws -> HouseholdRecords {
        try lock.withLock {
            if let known, known.version == version { return known.records }
            let records = try decodeFile() ?? Self.noRecords
            known = (records, version)
            return records
        }
    }

    /// Changes the records durably, with no other thread or process in between. Nothing changes if `body` throws.
    @discardableResult
    func change<Result>(_ body: (inout HouseholdRecords) throws -> Result) throws -> Result {
        try exclusively {
            var records = try decodeFile() ?? HouseholdRecords()
            let before = try records.withoutSignIns.encoded()
            let result = try body(&records)
            if try records.withoutSignIns.encoded() != before { records.changedAt = Date() }
            try store(records)
            return result
        }
    }

    /// Runs `body` while no other thread or process changes the records.
    func exclusively<Result>(_ body: () throws -> Result) throws -> Result {
        try root.appending(path: "household-lock").withFileLock(body)
    }

    /// Writes the records and their backup. Call it from ``exclusively(_:)``.
    func store(_ records: HouseholdRecords) throws {
        try file.write(records.encoded())
        lock.withLock { known = nil }
        do {
            try URL(fileURLWithPath: backup.path).deletingLastPathComponent().createPrivateFolder()
            try backup.write(records.withoutSignIns.encoded())
        } catch {
            // The change stands, and an older backup would bring back what it has revoked.
            unlink(backup.path)
        }
    }

    /// Nil for a library that has never had records.
    private func decodeFile() throws -> HouseholdRecords? {
        let advice = "It has the accounts, links and devices: run `photokit user restore`"
        // The first change writes the backup last, so it is looked for first.
        let hasBackup = backup.version != nil
        guard file.version != nil else {
            guard hasBackup else { return nil }
            throw GalleryError("\(file.path) is missing. \(advice), or delete \(backup.path) to start without them")
        }
        guard let data = FileManager.default.contents(atPath: file.path) else {
            throw GalleryError("cannot read \(file.path): \(String(cString: strerror(errno)))")
        }
        guard let records = HouseholdRecords(data) else {
            throw GalleryError("\(file.path) is damaged, or from a later version. \(advice)")
        }
        return records
    }

    /// A new ID for a record. It is short enough to type.
    static func newID() -> String { Secret.random(bytes: 6) }

    /// Text that a person typed as a name or a title, without the spaces around it. Throws if it is empty or too long.
    static func checkedName(_ text: String, as what: String) throws -> String {
        let name = text.trimmingCharacters(in: .whitespacesAndNewlines)
        guard (1...Limits.nameBytes).contains(name.utf8.count) else {
            throw HTTPError(400, "\(what) must have from 1 to \(Limits.nameBytes) bytes")
        }
        return name
    }

    /// Hashes a new password. Throws if it is too short or too long.
    static func checkedHash(of password: String, shortest: Int) throws -> String {
        guard password.count >= shortest, password.utf8.count <= Limits.passwordBytes else {
            throw HTTPError(
                400, "the password must have at least \(shortest) characters, and at most \(Limits.passwordBytes) bytes"
            )
        }
        return try Secret.hash(password: password)
    }
}
