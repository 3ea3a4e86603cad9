import Photos
import PhotosManagement

// The records are copied to the library's `backups` at each change, and to its remote if that is encrypted. A link's
// token opens photos, and a password's hash can be guessed at, so a plain remote gets nothing.
extension Household {
    /// The accounts, links, devices and shared albums of one gallery, as they were at some time.
    public struct Copy: Identifiable, Sendable {
        let records: HouseholdRecords

        /// Tells the galleries apart whose libraries share a remote.
        public var id: String { records.id }
        /// When they had last been changed.
        public var changedAt: Date { records.changedAt }
        /// The owner, and then the others.
        public var accounts: [Account] { records.accounts }
        /// How many links all the accounts have.
        public var linkCount: Int { records.links.count }
        /// How many devices they have.
        public var deviceCount: Int { records.devices.count }
    }

    static let remotePrefix = "household-"

    /// Whether there are records, and they can be read.
    public var hasSoundRecords: Bool { file.version != nil && (try? read()) != nil }

    /// Notes where each account's remote is, so that a restore can tell.
    ///
    /// - Parameter addresses: By the account's ID. An account that is left out keeps its note.
    public func noteRemotes(_ addresses: [Account.ID: String]) throws {
        guard try accounts().contains(where: { addresses[$0.id] ?? $0.remote != $0.remote }) else { return }
        try change { records in
            for (index, account) in records.accounts.enumerated() {
                records.accounts[index].remote = addresses[account.id] ?? account.remote
            }
        }
    }

    /// The copy in `backups`. Nil if there is none that can be read.
    public var backupCopy: Copy? {
        FileManager.default.contents(atPath: backup.path).flatMap(HouseholdRecords.init).map(Copy.init)
    }

    /// Downloads the copies in the remote of the owner's library: one for each gallery that has sent one.
    public func copies(inRemoteOf library: PHPhotoLibrary) throws -> [Copy] {
        try library.secretsInRemote(namedWithPrefix: Self.remotePrefix).map { data in
            guard let records = HouseholdRecords(data) else {
                throw GalleryError("the remote's copy of the accounts is damaged, or from a later version")
            }
            return Copy(records: records)
        }
    }

    /// Puts a copy in force. The records that it replaces go to `lost+found`, and an account whose library is missing
    /// gets an empty one. Everyone must sign in again.
    ///
    /// - Returns: The accounts that got an empty library.
    public func restore(_ copy: Copy) throws -> [Account] {
        let homeless = copy.accounts.filter { !FileManager.default.fileExists(atPath: libraryURL(of: $0).path) }
        try homeless.forEach(createLibrary)
        try exclusively {
            if let replaced = FileManager.default.contents(atPath: file.path) {
                let folder = root.appending(path: "lost+found")
                try folder.createPrivateFolder()
                try PrivateFile(path: folder.appending(path: "household-\(Self.newID()).json").path).write(replaced)
            }
            try store(copy.records)
        }
        return homeless
    }
}
