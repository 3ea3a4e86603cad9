import Foundation
import PhotosCore
import PhotosRemote

/// The keys of the encrypted remotes that a library has had, in a file of identities that `age -i` accepts.
///
/// They are not in the catalog, so that no backup or export has them. A key is never removed, since it may be the last
/// way into an old remote.
struct Keyring: Sendable {
    let path: FilePath
    let files: FileSystem

    func identity(withFingerprint fingerprint: String) throws -> AgeIdentity? {
        try identities().first { try $0.fingerprint() == fingerprint }
    }

    /// Adds a key durably, unless it is there.
    func add(_ identity: AgeIdentity) throws {
        let lines = try identities().map(\.secretText)
        guard !lines.contains(identity.secretText) else { return }
        let draft = path.parent / "\(path.name).new"
        try files.remove(draft)
        let file = try files.create(draft)
        try file.write(Data((lines + [identity.secretText, ""]).joined(separator: "\n").utf8), at: 0)
        try file.sync()
        try files.rename(draft, to: path, replacing: true)
        try files.syncFolder(path.parent)
    }

    private func identities() throws -> [AgeIdentity] {
        guard try files.isPresent(path) else { return [] }
        return try files.open(path).readAll().text.split(whereSeparator: \.isNewline).compactMap {
            try AgeIdentity(text: String($0))
        }
    }
}

/// The object of an encrypted remote that holds its key, locked by the passphrase.
enum LockedKey {
    static let name = "key.age"

    static func write(_ identity: AgeIdentity, passphrase: String, workFactor: Int, to store: any ObjectStore) throws {
        try store.put(identity.locked(with: passphrase, workFactor: workFactor), at: ObjectKey(name))
    }

    /// Throws unless some text can be a new passphrase.
    static func validate(_ passphrase: String) throws {
        guard !passphrase.allSatisfy(\.isWhitespace) else { throw StoreError(.refused, "the passphrase is empty") }
        guard !AgeIdentity.isResembled(by: passphrase) else {
            throw StoreError(.refused, "that is a recovery key, and a new passphrase is needed")
        }
    }

    /// Returns the remote's key, given its passphrase or the key itself as text.
    static func unlock(_ store: any ObjectStore, fingerprint: String, with secret: String) throws -> AgeIdentity {
        let failure = "cannot unlock \(store)"
        if AgeIdentity.isResembled(by: secret) {
            guard let identity = try AgeIdentity(text: secret) else {
                throw StoreError(.refused, "\(failure): the recovery key has a mistake in it")
            }
            guard try identity.fingerprint() == fingerprint else {
                throw StoreError(.refused, "\(failure): that recovery key is another remote's")
            }
            return identity
        }
        do {
            let identity = try AgeIdentity(unlocking: store.data(at: ObjectKey(name), limit: 4096), with: secret)
            guard try identity.fingerprint() == fingerprint else {
                throw StoreError(.corrupt, "it holds another remote's key")
            }
            return identity
        } catch let error as StoreError where error.isAboutOneObject {
            throw StoreError(
                error.kind,
                "\(failure), since \(name) is missing or damaged: \(error). Give the recovery key, or run `photokit "
                    + "remote passphrase` on another device")
        } catch let error as StoreError {
            throw StoreError(error.kind, "\(failure): \(error)")
        }
    }
}

extension Library {
    /// Locks the remote's key with another passphrase. Nothing else is sent, and other devices go on as they are.
    package func changeRemotePassphrase(to passphrase: String, workFactor: Int = AgeIdentity.defaultWorkFactor) throws {
        try LockedKey.validate(passphrase)
        let link = try remote().link()
        guard let identity = link.identity else { throw StoreError(.refused, "\(link.store) is not encrypted") }
        try LockedKey.write(identity, passphrase: passphrase, workFactor: workFactor, to: link.rawStore)
    }
}
