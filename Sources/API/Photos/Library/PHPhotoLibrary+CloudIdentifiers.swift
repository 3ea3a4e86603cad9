import Foundation
import PhotosCatalog

/// What ``PHPhotoLibrary/localIdentifiers(for:)`` gives for a cloud identifier that matches nothing.
public let PHLocalIdentifierNotFound = "PHLocalIdentifierNotFound"

extension PHPhotoLibrary {
    /// Finds the cloud identifier of each local identifier. One with no match gets the error `identifierNotFound`.
    public func cloudIdentifierMappings(forLocalIdentifiers localIdentifiers: [String])
        -> [String: Result<PHCloudIdentifier, any Error>]
    {
        lookUp(localIdentifiers, uuid: LocalIdentifier.uuid).mapValues { found in
            found.map { PHCloudIdentifier(stringValue: $0.replacing("/L0/", with: ":")) }
        }
    }

    /// Finds the local identifier of each cloud identifier. One with no match gets the error `identifierNotFound`.
    public func localIdentifierMappings(for cloudIdentifiers: [PHCloudIdentifier])
        -> [PHCloudIdentifier: Result<String, any Error>]
    {
        lookUp(cloudIdentifiers, uuid: \.uuid)
    }

    /// The same as ``localIdentifierMappings(for:)``: an object has one identifier whether or not it has synced.
    public func localIdentifierMappings(forSynced cloudIdentifiers: [PHCloudIdentifier])
        -> [PHCloudIdentifier: Result<String, any Error>]
    {
        localIdentifierMappings(for: cloudIdentifiers)
    }

    /// In the order of the input, with ``PHCloudIdentifier/notFound`` for no match.
    public func cloudIdentifiers(forLocalIdentifiers localIdentifiers: [String]) -> [PHCloudIdentifier] {
        let found = cloudIdentifierMappings(forLocalIdentifiers: localIdentifiers)
        return localIdentifiers.map { (try? found[$0]?.get()) ?? .notFound }
    }

    /// In the order of the input, with ``PHLocalIdentifierNotFound`` for no match.
    public func localIdentifiers(for cloudIdentifiers: [PHCloudIdentifier]) -> [String] {
        let found = localIdentifierMappings(for: cloudIdentifiers)
        return cloudIdentifiers.map { (try? found[$0]?.get()) ?? PHLocalIdentifierNotFound }
    }

    /// Finds the local identifier of each key.
    private func lookUp<Key: Hashable>(_ keys: [Key], uuid: (Key) -> String) -> [Key: Result<String, any Error>] {
        request(.readWrite)
        let results = keys.map { key in
            Result {
                try withPhotosError {
                    try engine().read { try localIdentifier(of: uuid(key), in: $0) }
                }
            }
        }
        return Dictionary(zip(keys, results)) { $1 }
    }

    private func localIdentifier(of uuid: String, in reader: CatalogReader) throws -> String {
        let access = try access(in: reader)
        if let refusal = access.refusal { throw refusal }
        if let asset = try reader.asset(uuid: uuid), asset.trashedAt == nil, try access.allows(asset.id, in: reader) {
            return LocalIdentifier.ofAsset(asset.uuid)
        }
        guard let collection = try reader.collections(uuids: [uuid]).first(where: access.allows) else {
            throw PHPhotosError(.identifierNotFound, "nothing in the library has the identifier \(uuid)")
        }
        return LocalIdentifier.of(collection.kind, uuid)
    }
}
