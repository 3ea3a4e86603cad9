import Foundation
import Photos
import PhotosCore
import PhotosEngine
import PhotosRemote

extension PHPhotoLibrary {
    private static let secretsPrefix = "secrets/"
    private static let largestSecret = 256 << 20

    /// Keeps a program's own small file in the library's encrypted remote, so that it outlasts this disk. It replaces
    /// one of the same name. A sync and a move of the remote leave such files alone.
    ///
    /// - Parameter name: Letters, digits, hyphens and underscores.
    /// - Returns: False if the library has no remote or a plain one. Nothing is sent then.
    @discardableResult
    public func storeSecretInRemote(_ data: Data, named name: String) throws -> Bool {
        try withRemote { engine in
            guard let store = try engine.encryptedStore() else { return false }
            try store.put(data, at: ObjectKey(Self.secretsPrefix + name))
            return true
        }
    }

    /// Downloads the files that any device has kept with ``storeSecretInRemote(_:named:)`` under a name with this
    /// start.
    public func secretsInRemote(namedWithPrefix prefix: String) throws -> [Data] {
        try withRemote { engine in
            guard let store = try engine.encryptedStore() else { return [] }
            return try store.keys(prefix: Self.secretsPrefix + prefix).map {
                try store.data(at: $0, limit: Self.largestSecret)
            }
        }
    }

    /// Whether two addresses of remotes name one place, however they are spelt. It makes no request.
    public static func isSameRemote(_ address: String, as other: String) -> Bool {
        let places = [address, other].map { text -> String? in
            guard let parsed = try? StoreAddress(text) else { return nil }
            guard case .folder(let path) = parsed else { return parsed.description }
            return path.url.resolvingSymlinksInPath().path
        }
        return places[0] != nil && places[0] == places[1]
    }
}

extension Library {
    /// Nil unless the library has a remote that is encrypted.
    fileprivate func encryptedStore() throws -> EncryptedStore? {
        try remote().isEncrypted() ? remote().connect() as? EncryptedStore : nil
    }
}
