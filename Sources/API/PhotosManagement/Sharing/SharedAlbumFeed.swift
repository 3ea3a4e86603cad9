import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// Carries what one library shares into another library's side of a ``SharedAlbum``.
///
/// A copy shows the asset as it looks now, with its name, date, place, title and caption. What an edit has cropped
/// away, and the asset's people, keywords and flags, stay behind. On one disk, a copy shares its file with the
/// original and takes no room, unless a place or a trim's cut frames had to be taken out. Use a feed from one thread
/// at a time.
public struct SharedAlbumFeed: Sendable {
    /// What a library shares. Its hidden and deleted assets are never part of that.
    public enum Source: Sendable {
        /// The library's contributions to an album.
        case album(SharedAlbum)
        /// All of the library's own assets. Those whose file is only in the remote wait until it has been downloaded.
        case timeline(PHPhotoLibrary)
    }

    /// An asset that the source shares, with the files that a copy of it needs.
    private struct Offer {
        let asset: AssetRecord
        /// Each as the source has it, and the role that it has in a copy.
        let files: [(resource: ResourceRecord, role: ResourceRole)]
    }

    private let sourceLibrary: PHPhotoLibrary
    private let sourceAlbum: SharedAlbum?
    private let contributor: String
    private let destination: SharedAlbum

    /// - Parameters:
    ///   - source: What is shared.
    ///   - contributor: Tells this source's copies from those of the album's other sources.
    ///   - destination: The side that gets the copies. It must be open.
    public init(from source: Source, named contributor: String, to destination: SharedAlbum) {
        switch source {
        case .album(let album):
            sourceLibrary = album.library
            sourceAlbum = album
        case .timeline(let library):
            sourceLibrary = library
            sourceAlbum = nil
        }
        self.contributor = contributor
        self.destination = destination
    }

    /// The identifiers, in the source, of every asset that it shares or that has a copy. A timeline's are newest first.
    public func allIdentifiers() throws -> [String] {
        let offered = try sourceLibrary.asOwner { engine in
            guard let sourceAlbum else {
                let options = PHFetchOptions()
                options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
                let assets = sourceLibrary.use { PHAsset.fetchAssets(with: options) }
                return (0..<assets.count).map { assets[$0].record.uuid }
            }
            return try engine.read { reader in
                try reader.members(of: sourceAlbum.requireCollection(in: reader).id).compactMap(reader.asset)
                    .filter { !$0.isSharedCopy }.map(\.uuid)
            }
        }
        let copies = try destination.library.asOwner { try $0.read(destination.copies) }
        return (offered + copies.filter { $0.origin.contributor == contributor }.map(\.origin.asset)).withoutRepeats
    }

    /// Removes the copies of those of these assets that are no longer shared or now look otherwise, and updates the
    /// text, dates and places of the rest. It copies no file, so it is quick.
    ///
    /// - Returns: The identifiers of the assets that are shared and have no copy.
    @discardableResult
    public func retract(_ identifiers: [String]) throws -> [String] {
        var missing: [String] = []
        let uuids = identifiers.map(LocalIdentifier.uuid(in:)).withoutRepeats
        for start in stride(from: 0, to: uuids.count, by: Self.batchSize) {
            missing += try retractBatch(Array(uuids[start...].prefix(Self.batchSize))).map(\.asset.uuid)
        }
        return missing
    }

    /// Brings the copies of these assets up to date, and makes those that are missing.
    ///
    /// - Returns: The identifiers of the assets whose files cannot be had now, as when their disk is unplugged, or
    ///   when a trimmed movie has not been through ``prepare(_:while:)``.
    @discardableResult
    public func deliver(_ identifiers: [String]) throws -> [String] {
        var unavailable: [String] = []
        let uuids = identifiers.map(LocalIdentifier.uuid(in:)).withoutRepeats
        for start in stride(from: 0, to: uuids.count, by: Self.batchSize) {
            unavailable += try copy(retractBatch(Array(uuids[start...].prefix(Self.batchSize))))
        }
        return unavailable
    }

    /// Encodes an asset's movie again if a trim has left cut frames in it, which must not reach other people. That can
    /// take minutes, and unlike the other calls it may run on a thread of its own.
    ///
    /// - Parameter shouldContinue: Return false to cancel.
    /// - Returns: Whether the asset has such a movie, and so can be delivered now.
    public func prepare(_ identifier: String, while shouldContinue: () -> Bool) throws -> Bool {
        try sourceLibrary.asOwner { source in
            guard let offer = try source.read({ try offer(of: LocalIdentifier.uuid(in: identifier), in: $0) }),
                let movie = offer.files.last?.resource,
                let file = try? source.renditions().resourceFiles.open(movie, allowsNetwork: false),
                let shown = try shownFrames(of: movie, file: file, in: offer.asset, source: source)
            else { return false }
            try shown.make(while: shouldContinue)
            return true
        }
    }

    private static let batchSize = 256

    /// Does the work of ``retract(_:)`` in one transaction, and returns the offers that have no copy.
    private func retractBatch(_ uuids: [String]) throws -> [Offer] {
        let offers = try sourceLibrary.asOwner {
            try $0.read { reader in try uuids.map { try offer(of: $0, in: reader) } }
        }
        return try destination.library.asOwner { engine in
            let copies = try engine.read { reader in
                try uuids.map { try reader.assets(contentIdentifier: origin(of: $0).contentIdentifier).first }
            }
            var missing: [Offer] = []
            var changes: [(copy: AssetID, replacement: AssetRecord?)] = []
            for (offer, copy) in zip(offers, copies) {
                let wanted = offer.flatMap { offer in copy.flatMap { updated($0, to: offer.asset) } }
                if let offer, wanted == nil { missing.append(offer) }
                if let copy, wanted != copy { changes.append((copy.id, wanted)) }
            }
            guard !changes.isEmpty else { return missing }
            try engine.write { transaction in
                for (id, replacement) in changes {
                    if let replacement {
                        try transaction.updateAsset(id) { Self.describe(&$0, as: replacement) }
                    } else {
                        try transaction.purgeAsset(id) { _ in .unshared }
                    }
                }
            }
            return missing
        }
    }

    /// Nil unless the source shares the asset now.
    private func offer(of uuid: String, in reader: CatalogReader) throws -> Offer? {
        guard let asset = try reader.asset(ownUUID: uuid), asset.source == .userLibrary, !asset.isHidden,
            asset.trashedAt == nil
        else { return nil }
        if let sourceAlbum {
            guard let album = try sourceAlbum.collection(in: reader),
                try reader.position(of: asset.id, inAlbum: album.id) != nil
            else { return nil }
        } else if asset.burstIdentifier != nil, !asset.representsBurst, !asset.isUserPick {
            return nil
        }
        let files = AssetFiles(try reader.resources(of: asset.id), traits: asset.traits)
        let shown: [(ResourceRole, ResourceRecord?)] =
            switch asset.mediaType {
            case .video: [(.video, files.video(.current))]
            case .audio: [(.audio, files[.audio])]
            default:
                [
                    (.photo, files.picture(.current)),
                    (.pairedVideo, asset.subtypes.contains(.live) ? files.pairedVideo(.current) : nil),
                ]
            }
        let resources = shown.compactMap { role, file -> (resource: ResourceRecord, role: ResourceRole)? in
            guard var file else { return nil }
            // An edit's render has the same name in every asset.
            file.filename = "\(FileName(asset.filename).stem).\(FileName(file.filename).fileExtension)"
            return (file, role)
        }
        return resources.first?.resource.blob == nil ? nil : Offer(asset: asset, files: resources)
    }

    /// A copy with its asset's present values. Nil if the copy needs other files, as after an edit, or after the place
    /// that its files state has been changed.
    private func updated(_ copy: AssetRecord, to asset: AssetRecord) -> AssetRecord? {
        guard copy.contentVersion == asset.contentVersion, copy.location == asset.location else { return nil }
        var record = copy
        Self.describe(&record, as: asset)
        return record
    }

    private static func describe(_ copy: inout AssetRecord, as asset: AssetRecord) {
        copy.captureDate = asset.captureDate
        copy.title = asset.title
        copy.caption = asset.caption
    }

    private func origin(of uuid: String) -> CopyOrigin {
        CopyOrigin(album: destination.id.uuidString, asset: uuid, contributor: contributor)
    }

    /// Makes a copy of each offer in one transaction, and returns the UUIDs of those whose files cannot be had.
    private func copy(_ offers: [Offer]) throws -> [String] {
        guard !offers.isEmpty else { return [] }
        let source = try sourceLibrary.asOwner { $0 }
        return try destination.library.asOwner { engine in
            let intake = try Intake(engine)
            var ready: [(offer: Offer, files: [StagedFile])] = []
            var unavailable: [String] = []
            for offer in offers {
                do {
                    let files = try offer.files.map {
                        try stage($0.resource, of: offer.asset, from: source, with: intake)
                    }
                    ready.append((offer, files))
                } catch  where PhotoError(error).code != .notEnoughSpace {
                    unavailable.append(offer.asset.uuid)
                }
            }
            try intake.commit(ready.flatMap(\.files)) { batch in
                let album = try destination.requireCollection(in: batch.transaction)
                let copies = try ready.compactMap { try insert($0.offer, files: $0.files, in: batch) }
                try batch.transaction.append(copies, toAlbum: album.id)
            }
            return unavailable
        }
    }

    /// Stages a file of the source. A library's own file is never written again, so a second link to it is as good as
    /// a copy.
    private func stage(_ resource: ResourceRecord, of asset: AssetRecord, from source: Library, with intake: Intake)
        throws -> StagedFile
    {
        var file = try source.renditions().resourceFiles.open(resource, allowsNetwork: sourceAlbum != nil)
        if let shown = try shownFrames(of: resource, file: file, in: asset, source: source) { file = try shown.open() }
        // A person who has removed or changed a photo's place does not want the file to tell the old one.
        let hasStalePlace =
            try source.read { try $0.wasChanged(.location, of: asset) }
            && (try? MediaFacts(ByteSource(file)))?.hasLocation(otherThan: asset.location) == true
        return try intake.makeCopy(name: resource.filename, modified: nil) { copy in
            if !hasStalePlace, let blob = resource.blob, file.path.isWithin(source.layout.originals),
                Self.replace(copy.path, withLinkTo: file.path)
            {
                return (blob.hash, blob.byteCount)
            }
            let content = try SHA256.hash(file) { try copy.write($0, at: $1) }
            guard hasStalePlace else { return content }
            try copy.eraseLocation()
            return try SHA256.hash(copy)
        }
    }

    private func shownFrames(of resource: ResourceRecord, file: File, in asset: AssetRecord, source: Library) throws
        -> ShownFrames?
    {
        try ShownFrames(of: resource, file: file, assetUUID: asset.uuid, cachingIn: source.layout.videoCopies)
    }

    /// False if the two cannot share a file, as on different disks.
    private static func replace(_ path: FilePath, withLinkTo original: FilePath) -> Bool {
        let draft = path.parent / "\(path.name).link"
        return draft.withCString { draft in
            original.withCString { link($0, draft) } == 0 && path.withCString { rename(draft, $0) } == 0
        }
    }

    /// Adds the copy's rows. Nil if another process has just done so.
    private func insert(_ offer: Offer, files: [StagedFile], in batch: IntakeBatch) throws -> AssetID? {
        let identifier = origin(of: offer.asset.uuid).contentIdentifier
        guard try batch.transaction.assets(contentIdentifier: identifier).isEmpty else { return nil }
        let asset = offer.asset
        let main = offer.files[0].resource
        var copy = AssetRecord(
            mediaType: asset.mediaType, filename: main.filename, contentType: main.contentType,
            addedAt: batch.transaction.date)
        Self.describe(&copy, as: asset)
        copy.source = .cloudShared
        copy.contentIdentifier = identifier
        copy.contentVersion = asset.contentVersion
        copy.subtypes = asset.subtypes
        copy.traits = asset.traits.subtracting([.raw, .prefersRAW])
        copy.size = asset.size
        copy.duration = asset.duration
        copy.location = asset.location
        copy.camera = asset.camera
        copy.dataSize = files[0].byteCount
        let id = try batch.transaction.insert(copy).id
        for (offered, file) in zip(offer.files, files) {
            var resource = offered.resource
            resource.role = offered.role
            resource.blob = try batch.blob(for: file)
            try batch.transaction.add(resource, to: id)
        }
        return id
    }
}
