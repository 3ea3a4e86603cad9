import Photos

/// The accounts, links, devices and shared albums of a gallery. A change takes effect at once, also in a gallery that
/// another process is running.
///
/// They are kept in one private file beside the owner's catalog, so they enter no backup, sync or export.
public final class Household: @unchecked Sendable {
    private static let fileName = "household.json"
    private static let accountsFolderName = "accounts"
    private static let noRecords = HouseholdRecords()

    /// The folder of the owner's library.
    let root: URL
    private let file: PrivateFile
    private let lock = NSLock()
    private var known: (records: HouseholdRecords, version: [Int])?

    /// The household of the gallery that serves this library.
    public convenience init(of library: PHPhotoLibrary) { self.init(root: library.url) }

    private init(root: URL) {
        self.root = root
        file = PrivateFile(path: root.appending(path: Self.fileName).path)
    }

    /// The household that a library is part of, and the account that it belongs to.
    public static func containing(_ library: PHPhotoLibrary) throws -> (household: Household, account: Account) {
        let url = library.url.resolvingSymlinksInPath()
        let outer = Household(root: url.deletingLastPathComponent().deletingLastPathComponent())
        if url.deletingLastPathComponent().lastPathComponent == accountsFolderName,
            let account = try outer.accounts().first(where: { outer.libraryURL(of: $0).path == url.path })
        {
            return (outer, account)
        }
        let own = Household(of: library)
        return (own, try own.account(named: Account.ownerID))
    }

    /// The folder of an account's library.
    public func libraryURL(of account: Account) -> URL {
        guard account.id != Account.ownerID else { return root }
        return root.appending(components: Self.accountsFolderName, "\(account.name)-\(account.id)")
    }

    /// The records as they are now. If their file cannot be read there are none, so only the owner's token gets in.
    var records: HouseholdRecords { (try? read()) ?? Self.noRecords }

    func checkReadable() throws { _ = try read() }

    func read() throws -> HouseholdRecords {
        guard let version = file.version else { return Self.noRecords }
        return try lock.withLock {
            if let known, known.version == version { return known.records }
            let records = try decodeFile()
            known = (records, version)
            return records
        }
    }

    /// Changes the records durably, with no other thread or process in between. Nothing changes if `body` throws.
    @discardableResult
    func change<Result>(_ body: (inout HouseholdRecords) throws -> Result) throws -> Result {
        try root.appending(path: "household-lock").withFileLock {
            var records = try file.version == nil ? Self.noRecords : decodeFile()
            let result = try body(&records)
            let encoder = JSONEncoder()
            encoder.dateEncodingStrategy = .secondsSince1970
            encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
            try file.write(encoder.encode(records))
            lock.withLock { known = nil }
            return result
        }
    }

    private func decodeFile() throws -> HouseholdRecords {
        guard let data = FileManager.default.contents(atPath: file.path) else {
            throw GalleryError("cannot read \(file.path): \(String(cString: strerror(errno)))")
        }
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .secondsSince1970
        guard data.isSoundJSON, let records = try? decoder.decode(HouseholdRecords.self, from: data),
            records.format == HouseholdRecords.currentFormat
        else {
            throw GalleryError(
                "\(file.path) is damaged, or from a later version. It has the accounts, links and devices: restore it, "
                    + "or move it away to start without them")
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
