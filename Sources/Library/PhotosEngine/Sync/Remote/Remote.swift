import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// An open remote.
struct RemoteLink: Sendable {
    /// The objects as they are stored, which is where the marker and the locked key are.
    let rawStore: any ObjectStore
    /// The objects as sync knows them: decrypted, if the remote is encrypted.
    let store: any ObjectStore
    var marker: RemoteMarker
    let identity: AgeIdentity?
    /// Nil for a folder.
    let server: S3Server?

    init(_ rawStore: any ObjectStore, marker: RemoteMarker, identity: AgeIdentity?, server: S3Server?) throws {
        self.rawStore = rawStore
        self.marker = marker
        self.identity = identity
        self.server = server
        store = try identity.map { try EncryptedStore(rawStore, identity: $0) } ?? rawStore
    }

    /// Changes the marker, in the remote too.
    mutating func updateMarker(_ change: (inout RemoteMarker) -> Void) throws {
        change(&marker)
        try marker.write(to: rawStore)
    }
}

/// A library's link to the store that holds its originals and its devices' logs.
package final class Remote: LibraryPart {
    /// Enough requests in flight to hide a distant store's latency.
    static let transferWidth = 8
    /// The setting that holds the fingerprint of the remote's key. It is what says that the remote must be encrypted,
    /// since the marker is in the provider's hands.
    static let fingerprintKey = "remote-fingerprint"
    /// The setting that holds a bucket's ``S3Server``.
    static let serverKey = "remote-server"

    private let catalog: Catalog
    private let files: FileSystem
    let keyring: Keyring
    /// Kept between calls, since a store may hold connections open.
    private let opened = Locked<(address: StoreAddress, server: S3Server?, store: any PacedStore)?>(nil)
    private let limit = Locked<BandwidthLimit?>(nil)
    /// Tests wrap the store here, to count its requests or fail them.
    package let wrap = Locked<@Sendable (any ObjectStore) -> any ObjectStore>({ $0 })
    /// What went wrong in this process's last sync, for a display that did not run it.
    package let lastTrouble = Locked<[String]>([])
    /// The files whose last upload did not have their hash, with the message that said so.
    let damagedFiles = Locked<[ContentHash: String]>([:])

    package init(library: Library) {
        catalog = library.catalog
        files = library.files
        keyring = Keyring(path: library.layout.remoteKeys, files: library.files)
    }

    /// Returns the address of the library's remote. Nil when the library has no remote.
    package func address() throws -> StoreAddress? {
        try catalog.read { try $0.setting(Catalog.remoteKey) }.map { try StoreAddress($0) }
    }

    /// Returns where the remote's bucket was found. Nil for a folder.
    package func savedServer() throws -> S3Server? {
        try catalog.read { try $0.setting(Self.serverKey) }.map {
            try JSON.decoder.decode(S3Server.self, from: Data($0.utf8))
        }
    }

    package func isEncrypted() throws -> Bool { try catalog.read { try $0.setting(Self.fingerprintKey) } != nil }

    /// Returns the key of the remote, without a request. Nil for a plain remote.
    package func identity() throws -> AgeIdentity? {
        guard let fingerprint = try catalog.read({ try $0.setting(Self.fingerprintKey) }) else { return nil }
        guard let identity = try keyring.identity(withFingerprint: fingerprint) else {
            throw StoreError(
                .refused,
                "the remote is encrypted, and its key is missing from \(keyring.path): run `photokit remote set` "
                    + "with its address, and give the passphrase or the recovery key")
        }
        return identity
    }

    /// Returns the store, once its marker shows that it is this library's and of a format that this version knows.
    ///
    /// It costs one request. Throws a `StoreError`, or a `PhotoError` when no remote is set.
    package func connect(pace: Pace = Pace()) throws -> any ObjectStore { try link(pace: pace).store }

    /// Does what ``connect(pace:)`` does, and returns more.
    ///
    /// - Parameter environment: Variables to use in place of the process's.
    func link(pace: Pace = Pace(), environment: [String: String]? = nil) throws -> RemoteLink {
        guard let address = try address() else {
            throw PhotoError(.libraryUnavailable, "the library has no remote: set one with 'photokit remote set'")
        }
        let server = try savedServer()
        let identity = try identity()
        do {
            let known = opened.current.flatMap { ($0.address, $0.server) == (address, server) ? $0.store : nil }
            var plain =
                try (environment == nil ? known : nil)
                ?? address.open(files: files, server: server, environment: environment)
            plain.pace = pace
            let store = wrap.current(plain)
            guard let marker = try RemoteMarker(in: store) else {
                throw StoreError(.offline, "\(store) does not hold the library's remote: is its disk mounted?")
            }
            guard try marker.library == catalog.read({ try $0.setting(Library.identifierKey) }) else {
                throw StoreError(.refused, "\(store) is the remote of another library")
            }
            guard try marker.fingerprint == identity?.fingerprint() else {
                let change = marker.fingerprint == nil ? "no longer says that it is encrypted" : "has another key now"
                throw StoreError(.refused, "\(store) \(change): if that is your doing, run `photokit remote set` again")
            }
            if environment == nil { opened.withLock { $0 = (address, server, plain) } }
            return try RemoteLink(store, marker: marker, identity: identity, server: (plain as? S3Store)?.server)
        } catch {
            opened.withLock { $0 = nil }
            throw error
        }
    }

    /// Returns the pace of work that nobody sits waiting for: within the limit on bandwidth, and patient.
    func backgroundPace(waiting: @escaping @Sendable (StoreError) throws -> Void) throws -> Pace {
        let rate = try catalog.read { try $0.setting(Setting.bandwidth.key) }.flatMap(Setting.rate) ?? 0
        let shared = limit.withLock { limit in
            if limit?.bytesPerSecond != rate { limit = rate > 0 ? BandwidthLimit(bytesPerSecond: rate) : nil }
            return limit
        }
        return Pace(limit: shared, waiting: waiting)
    }
}

extension Library {
    package func remote() throws -> Remote { try part() }
}

extension Transaction {
    /// Records which remote the library has.
    func setRemote(_ address: StoreAddress, link: RemoteLink) throws {
        try setSetting(Catalog.remoteKey, to: address.description)
        try setSetting(Remote.fingerprintKey, to: link.marker.fingerprint)
        try setRemoteServer(link.server)
    }

    func setRemoteServer(_ server: S3Server?) throws {
        try setSetting(Remote.serverKey, to: server.map { try JSON.encoder.encode($0).text })
    }
}
