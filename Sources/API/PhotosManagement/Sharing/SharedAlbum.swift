import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// One library's side of an album that several libraries on this machine share.
///
/// PhotoKit shows it as an `albumCloudShared` collection. It holds the library's own contributions, and a read-only
/// `typeCloudShared` copy of each asset that another library contributes. A ``SharedAlbumFeed`` brings the copies.
///
/// ```swift
/// let mine = SharedAlbum(id: UUID(), in: myLibrary)
/// let theirs = SharedAlbum(id: UUID(), in: theirLibrary)
/// for side in [mine, theirs] { try side.open(title: "Summer") }
/// try mine.contribute(assets)
/// let feed = SharedAlbumFeed(from: .album(mine), named: "me", to: theirs)
/// try feed.deliver(feed.allIdentifiers())
/// ```
public struct SharedAlbum: Sendable {
    /// The UUID of the collection in ``library``.
    public let id: UUID
    /// The library that has this side.
    public let library: PHPhotoLibrary

    /// Names a side. Nothing is read or written.
    public init(id: UUID, in library: PHPhotoLibrary) {
        self.id = id
        self.library = library
    }

    /// Makes the collection unless the library has it, and gives it this title.
    public func open(title: String) throws {
        try library.asOwner { engine in
            let known = try engine.read(collection)
            guard known?.title != title.composed else { return }
            try engine.write { transaction in
                if let present = try collection(in: transaction) {
                    return try transaction.updateCollection(present.id) { $0.title = title }
                }
                let subtype = PHAssetCollectionSubtype.albumCloudShared.rawValue
                try transaction.insert(
                    CollectionRecord(uuid: id.uuidString, kind: .album, subtype: subtype, title: title))
            }
        }
    }

    /// Removes the collection and its copies, if the library has it. The library's own assets stay.
    public func close() throws {
        try removeCopies(exceptFrom: [])
        try library.asOwner { engine in
            try engine.write { transaction in
                if let album = try collection(in: transaction) { try transaction.deleteCollection(album.id) }
            }
        }
    }

    /// Adds some of the library's own assets. The others get each for as long as it is neither hidden nor deleted.
    public func contribute(_ assets: [PHAsset]) throws {
        try library.asOwner { engine in
            try engine.write { transaction in
                let own = try assets.map { asset in
                    guard let record = try transaction.asset(uuid: asset.record.uuid), record.source == .userLibrary
                    else { throw PhotoError(.changeNotSupported, "\(asset.record.filename) is not one of your own") }
                    return record.id
                }
                try transaction.append(own, toAlbum: requireCollection(in: transaction).id)
            }
        }
    }

    /// Takes contributions out of the album. They stay in the library.
    public func withdraw(assetsWithIdentifiers identifiers: [String]) throws {
        try library.asOwner { engine in
            try engine.write { transaction in
                let album = try requireCollection(in: transaction)
                for identifier in identifiers {
                    let asset = try transaction.asset(uuid: LocalIdentifier.uuid(in: identifier))
                    if let asset, !asset.isSharedCopy { try transaction.remove(asset.id, fromAlbum: album.id) }
                }
            }
        }
    }

    /// Removes the copies of every contributor but these, as after a member has left.
    public func removeCopies(exceptFrom contributors: Set<String>) throws {
        try library.asOwner { engine in
            let stale = try engine.read(copies).filter { !contributors.contains($0.origin.contributor) }
            guard !stale.isEmpty else { return }
            try engine.write { transaction in
                for copy in stale { try transaction.purgeAsset(copy.id) { _ in .unshared } }
            }
        }
    }

    /// Who contributed a copy, and the UUID that it has in their library. Nil for an asset that is no copy.
    public static func origin(of asset: PHAsset) -> (contributor: String, identifier: String)? {
        CopyOrigin(of: asset.record).map { ($0.contributor, $0.asset) }
    }

    func collection(in reader: CatalogReader) throws -> CollectionRecord? {
        try reader.collections(uuids: [id.uuidString]).first
    }

    func requireCollection(in reader: CatalogReader) throws -> CollectionRecord {
        guard let album = try collection(in: reader) else {
            throw PhotoError(.notFound, "the album is no longer shared")
        }
        return album
    }

    func copies(in reader: CatalogReader) throws -> [(id: AssetID, origin: CopyOrigin)] {
        guard let album = try collection(in: reader) else { return [] }
        return try reader.members(of: album.id).compactMap { id in
            try reader.asset(id).flatMap(CopyOrigin.init).map { (id, $0) }
        }
    }
}

/// What a copy is a copy of. It is kept as the copy's content identifier, which is indexed, and which also keeps the
/// copy from pairing with any other asset.
struct CopyOrigin {
    let album: String
    let asset: String
    let contributor: String

    var contentIdentifier: String { "\(AssetRecord.sharedCopyPrefix)\(album) \(asset) \(contributor)" }
}

extension CopyOrigin {
    init?(of copy: AssetRecord) {
        guard copy.isSharedCopy, let words = copy.contentIdentifier?.split(separator: " ", maxSplits: 3),
            words.count == 4
        else { return nil }
        self.init(album: String(words[1]), asset: String(words[2]), contributor: String(words[3]))
    }
}
