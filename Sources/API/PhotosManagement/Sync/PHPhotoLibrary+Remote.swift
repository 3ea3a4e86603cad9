import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote

/// One of the devices that share a remote.
public struct RemoteDevice: Sendable, Hashable {
    /// Sixteen hexadecimal digits.
    public let identifier: String
    /// The library's folder and its machine. Nil for a device that has not synced since the remote got format 2.
    public let name: String?
    /// When it last sent or received a change, by its own clock.
    public let lastExchange: Date?
    /// Whether it is this library.
    public let isThisDevice: Bool
}

/// What is not yet safe in a library's remote.
public struct UploadBacklog: Sendable, Hashable {
    /// The local identifiers of the assets with a file that is only on this machine, the newest first.
    public let assetIdentifiers: [String]
    /// The size of those files.
    public let bytes: Int
    /// Why this process's last sync failed or left something undone, or why the present one stands still.
    public let problems: [String]
}

extension PHPhotoLibrary {
    /// The folder or URL of the library's remote, if it has one.
    public func remoteAddress() throws -> String? { try withRemote { try $0.remote().address()?.description } }

    /// Gives the library a remote, or tells it that its remote has moved.
    ///
    /// An empty place becomes the library's remote. A library without assets adopts the remote of any other, and so
    /// becomes one of its devices. Nothing is exchanged until a ``LibrarySync`` runs.
    public func setRemote(_ address: String) throws { try setRemote(address, options: RemoteOptions()) }

    /// Does what `setRemote(_:)` does, for a remote that may be encrypted.
    public func setRemote(_ address: String, options: RemoteOptions) throws {
        try withRemote { try $0.setRemote(StoreAddress(address), setup: options.setup) }
    }

    /// The `age` identity that opens every object of the remote, and that serves in place of its passphrase. Nil unless
    /// the remote is encrypted.
    public func remoteRecoveryKey() throws -> String? { try withRemote { try $0.remote().identity()?.secretText } }

    /// Gives an encrypted remote another passphrase. Nothing is sent again, and other devices need not know.
    public func changeRemotePassphrase(to passphrase: String) throws {
        try withRemote { try $0.changeRemotePassphrase(to: passphrase) }
    }

    /// The devices that share the remote. A purged file stays there until each of them has learnt of the purge.
    public func remoteDevices() throws -> [RemoteDevice] {
        try withRemote { try $0.devices() }.map {
            RemoteDevice(
                identifier: $0.identifier, name: $0.name, lastExchange: $0.lastExchange, isThisDevice: $0.isThisDevice)
        }
    }

    /// Stops pruning from waiting for a device that is gone for good.
    ///
    /// - Parameter identifier: The device's, or a start of it that no other has.
    public func forgetRemoteDevice(_ identifier: String) throws { try withRemote { try $0.forgetDevice(identifier) } }

    /// What waits to be uploaded. Nil when the library has no remote. It makes no request.
    public func uploadBacklog() throws -> UploadBacklog? {
        try withRemote { engine in
            guard try engine.remote().address() != nil else { return nil }
            let waiting = try engine.read { try $0.assetsAwaitingUpload() }
            return UploadBacklog(
                assetIdentifiers: waiting.map { $0.uuid + FilterKey.assetIdentifierSuffix },
                bytes: waiting.map(\.byteCount).reduce(0, +), problems: try engine.remote().lastTrouble.current)
        }
    }

    /// Runs `body` as the owner, and converts the remote's errors.
    func withRemote<Result>(_ body: (Library) throws -> Result) throws -> Result {
        try asOwner { engine in
            do { return try body(engine) } catch { throw PhotoError(remote: error) }
        }
    }
}
