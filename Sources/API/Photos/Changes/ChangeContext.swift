import PhotosCatalog
import PhotosEngine

/// The transaction of a change block, and how its requests find their objects in it.
struct ChangeContext {
    let transaction: Transaction
    /// Nil unless a request has files.
    let intake: IntakeBatch?
    let library: PHPhotoLibrary
    private let access: Access

    init(_ library: PHPhotoLibrary, _ transaction: Transaction, intake: IntakeBatch?) throws {
        self.library = library
        self.transaction = transaction
        self.intake = intake
        access = try library.access(in: transaction)
    }

    /// Finds an asset that the program may see, or throws. One in Recently Deleted counts as gone, unless `isTrashed`
    /// asks for exactly those.
    func asset(_ identifier: String, isTrashed: Bool = false) throws -> AssetRecord {
        guard let asset = try transaction.asset(uuid: LocalIdentifier.uuid(in: identifier)),
            isTrashed || asset.trashedAt == nil
        else {
            throw PHPhotosError(
                .identifierNotFound, "the asset \(identifier) has been deleted, or is not in this library")
        }
        try access.check(asset.id, in: transaction)
        guard !isTrashed || asset.trashedAt != nil else {
            throw PHPhotosError(.changeNotSupported, "\(asset.filename) is not in Recently Deleted")
        }
        return asset
    }

    func collection(_ identifier: String) throws -> CollectionRecord {
        try requireFullAccess()
        guard let collection = try transaction.collections(uuids: [LocalIdentifier.uuid(in: identifier)]).first else {
            throw PHPhotosError(
                .identifierNotFound, "the collection \(identifier) has been deleted, or is not in this library")
        }
        return collection
    }

    func requireFullAccess() throws {
        guard !access.isFull else { return }
        throw access.refusal ?? PHPhotosError(.accessUserDenied, "albums and folders need full access to the library")
    }

    /// Adds a new asset to the selection of a program with limited access, so that it can see what it made.
    func didCreate(_ asset: AssetRecord) throws {
        if case .limited(let program) = access { try transaction.select(asset.id, for: program) }
    }
}
