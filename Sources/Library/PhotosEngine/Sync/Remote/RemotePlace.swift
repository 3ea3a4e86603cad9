import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// How a library takes a place as its remote.
package struct RemoteSetup {
    /// Nil leaves it to the place if that is a remote already, and else to `choosesEncryption`. A library whose remote
    /// is encrypted takes a plain one only if this is false.
    package var encrypts: Bool?
    /// Asked for a new remote, if nothing else has decided.
    package var choosesEncryption: () throws -> Bool = { false }
    /// Asked for a new passphrase, or else for the passphrase or the recovery key of a remote.
    package var passphrase: (_ isNew: Bool) throws -> String = { _ in
        throw StoreError(.refused, "an encrypted remote needs a passphrase")
    }
    /// Whether to take a remote that the library was moved away from.
    package var reopens = false
    /// A profile of `~/.aws` that has all the settings of the place, so that the environment can have those of another.
    package var profile: String?
    /// Tests lower it.
    package var workFactor = AgeIdentity.defaultWorkFactor

    package init() {}
}

/// A place that is to become a library's remote. Nothing is written to it until ``claim(as:)``.
struct RemotePlace {
    let link: RemoteLink
    /// Whether it has no marker yet, so that `link` has the one that it will get.
    let isEmpty: Bool
    /// Whether it is where the library's remote is said to be now.
    let isPresentAddress: Bool
    private let newPassphrase: String?
    private let workFactor: Int

    /// Opens the place, and finds its key or makes one.
    init(_ address: StoreAddress, for library: Library, setup: RemoteSetup, pace: Pace = Pace()) throws {
        let remote = try library.remote()
        var plain = try Self.open(address, for: library, profile: setup.profile)
        plain.pace = pace
        let server = (plain as? S3Store)?.server
        let found = try RemoteMarker(in: plain)
        isEmpty = found == nil
        isPresentAddress = try address == remote.address() && server?.endpoint == remote.savedServer()?.endpoint
        workFactor = setup.workFactor
        if let found {
            let identity = try Self.identity(of: plain, marker: found, remote: remote, setup: setup)
            newPassphrase = nil
            link = try RemoteLink(plain, marker: found, identity: identity, server: server)
            return
        }
        // A first try may have been stopped between the key and the marker.
        guard
            try plain.list(prefix: "", after: nil, limit: 2).objects.allSatisfy({ $0.key.description == LockedKey.name }
            )
        else { throw StoreError(.refused, "\(plain) is not a remote, and is not empty") }
        let encrypts = try setup.encrypts ?? (remote.isEncrypted() || setup.choosesEncryption())
        newPassphrase = try encrypts ? setup.passphrase(true) : nil
        try newPassphrase.map(LockedKey.validate)
        let identity = try encrypts ? AgeIdentity() : nil
        let marker = try RemoteMarker(
            library: library.identifier(), fingerprint: identity?.fingerprint(), state: .current)
        link = try RemoteLink(plain, marker: marker, identity: identity, server: server)
    }

    /// Makes an empty place a remote.
    func claim(as state: RemoteMarker.State) throws {
        if let identity = link.identity, let newPassphrase {
            try LockedKey.write(identity, passphrase: newPassphrase, workFactor: workFactor, to: link.rawStore)
        } else if try link.rawStore.size(of: ObjectKey(LockedKey.name)) != nil {
            // An earlier try was to be encrypted, and never got as far as the marker.
            try link.rawStore.delete(ObjectKey(LockedKey.name))
        }
        var marker = link.marker
        marker.state = state
        try marker.write(to: link.rawStore)
    }

    private static func open(_ address: StoreAddress, for library: Library, profile: String?) throws -> any PacedStore {
        // Evicted originals could be deleted with the cache, or be taken for stray files.
        if case .folder(let path) = address, try library.files.isFolder(path, within: library.layout.root) {
            throw StoreError(.refused, "\(path) is inside the library: a remote needs a place of its own")
        }
        var environment = ProcessInfo.processInfo.environment
        var server: S3Server?
        if let profile {
            environment = environment.filter { !S3Settings.profileOverrides.contains($0.key) }
            environment["AWS_PROFILE"] = profile
        } else if case .s3(let bucket, _) = address, case .s3(bucket, _) = try library.remote().address() {
            server = try library.remote().savedServer()
            // Naming the place again is how a saved region is corrected.
            if let region = environment["AWS_REGION"], !region.isEmpty { server?.region = region }
        }
        return try address.open(files: library.files, creating: true, server: server, environment: environment)
    }

    /// Returns the key of a place that is a remote already. Nil for a plain one.
    private static func identity(of store: any ObjectStore, marker: RemoteMarker, remote: Remote, setup: RemoteSetup)
        throws -> AgeIdentity?
    {
        let advice = "`photokit remote move` moves a library to a new remote of either kind"
        guard let fingerprint = marker.fingerprint else {
            if setup.encrypts == true { throw StoreError(.refused, "\(store) is a plain remote already: \(advice)") }
            guard try setup.encrypts == false || !remote.isEncrypted() else {
                throw StoreError(
                    .refused, "\(store) is not encrypted, and the library's remote was: give --plain if that is right")
            }
            guard try setup.encrypts == false || store.size(of: ObjectKey(LockedKey.name)) == nil else {
                throw StoreError(
                    .corrupt,
                    "\(store) has a \(LockedKey.name), but its marker does not say that it is encrypted: put back the "
                        + "marker from a backup, or give --plain if it is right")
            }
            return nil
        }
        if setup.encrypts == false { throw StoreError(.refused, "\(store) is an encrypted remote already: \(advice)") }
        return try remote.keyring.identity(withFingerprint: fingerprint)
            ?? LockedKey.unlock(store, fingerprint: fingerprint, with: setup.passphrase(false))
    }
}

extension FileSystem {
    /// Whether a folder, which need not exist yet, is another one or lies inside it.
    func isFolder(_ folder: FilePath, within other: FilePath) throws -> Bool {
        guard let existing = [folder, folder.parent].first(where: exists) else { return false }
        return try resolve(existing).isWithin(resolve(other))
    }
}
