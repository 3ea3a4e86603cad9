import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// What another library or a service says of an asset now. Unlike a sidecar, it can say that a value is gone.
struct SourceStatement {
    /// The source and its item.
    let author: String
    /// The values, in the asset's own record.
    var values: AssetRecord
    /// The fields that the source speaks of.
    var fields: Set<Field>
    /// The source made the asset, and so gave it every value that no later import or person has.
    var madeAsset = false
}

/// The values that one import has found in its sources so far. A source can describe one picture twice, as a Takeout
/// does in its year and in an album, and one description must not take back what the other gives.
final class AffirmedValues {
    private var assets: [Field: Set<AssetID>] = [:]

    func insert(_ field: Field, of asset: AssetID) { assets[field, default: []].insert(asset) }
    func contains(_ field: Field, of asset: AssetID) -> Bool { assets[field]?.contains(asset) == true }
}

// A second import of a source brings the library up to date with it, apart from what a person has changed here.
extension ImportRules {
    /// Gives an asset the values that a source states, and takes away those that the same source gave and has dropped.
    func apply(_ statement: SourceStatement, to asset: AssetRecord) throws {
        var stated = statement.values
        // A source's copy of the file's own position is rounded, and may lack the altitude.
        if let new = stated.location, let old = asset.location, old.distance(to: new) <= 1 { stated.location = old }
        var wanted = asset
        for field in ImportedField.all where statement.fields.contains(field.name) {
            let text = field.text(stated)
            if text.isEmpty {
                guard !field.text(asset).isEmpty, !affirmed.contains(field.name, of: asset.id),
                    try isAuthor(statement, of: field.name, in: asset)
                else { continue }
            } else {
                affirmed.insert(field.name, of: asset.id)
            }
            guard try transaction.take(field, from: stated, into: &wanted, of: asset),
                try !isAuthor(statement, of: field.name, in: asset)
            else { continue }
            try transaction.setImportedValue(statement.author, of: Field.Family.author[field.name.name], in: asset.id)
        }
        try transaction.updateAsset(asset.id) { $0 = wanted }
    }

    /// Gives an asset the date that a service states. Of several items with the same bytes, only the first to date the
    /// asset may change its date, or each import would swap theirs.
    ///
    /// - Parameter date: Nil if the file was not read, since the asset has that date already.
    func applyDate(_ date: CaptureDate?, by author: String, to asset: AssetRecord) throws {
        let authorField = Field.Family.author[Field.date.name]
        let known = try transaction.importedValue(of: authorField, in: asset.id)
        guard known ?? author == author, !affirmed.contains(.date, of: asset.id) else { return }
        affirmed.insert(.date, of: asset.id)
        guard let date, date.source == .sidecar else { return }
        var update = MetadataUpdate()
        update.date = date
        try batch.apply(update, to: asset.id)
        if known == nil { try transaction.setImportedValue(author, of: authorField, in: asset.id) }
    }

    /// Whether the source is the one that last gave a field its value.
    func isAuthor(_ statement: SourceStatement, of field: Field, in asset: AssetRecord) throws -> Bool {
        if let author = try transaction.importedValue(of: Field.Family.author[field.name], in: asset.id) {
            return author == statement.author
        }
        return try statement.madeAsset && transaction.importedValue(of: field, in: asset.id) == nil
    }

    /// Puts a new asset in Recently Deleted if its source has it there, and brings one back that its source has
    /// recovered. A person's own deletion is never undone.
    ///
    /// An asset that the library has is never deleted for its source's sake: people clear out a service once their
    /// photos are safe here.
    ///
    /// - Returns: Whether the asset came back.
    @discardableResult
    func followDeletion(of asset: AssetRecord, isDeletedInSource: Bool, isAssetNew: Bool) throws -> Bool {
        // The stored date of the deletion tells an import's from a person's.
        func milliseconds(_ date: Date) -> String { String((date.timeIntervalSince1970 * 1000).rounded()) }
        if isDeletedInSource {
            guard isAssetNew else { return false }
            try transaction.setImportedValue(milliseconds(transaction.date), of: .trashed, in: asset.id)
            try transaction.updateAsset(asset.id) { $0.trashedAt = transaction.date }
            return false
        }
        guard let trashedAt = asset.trashedAt,
            try milliseconds(trashedAt) == transaction.importedValue(of: .trashed, in: asset.id)
        else { return false }
        try transaction.setImportedValue("", of: .trashed, in: asset.id)
        try transaction.updateAsset(asset.id) { $0.trashedAt = nil }
        return true
    }

    /// Brings an asset that an Apple library made up to date with that library.
    func update(_ id: AssetID, from stated: StatedAsset, by update: StatedAsset.Update) throws {
        guard let asset = try transaction.asset(id) else { return }
        var values = stated.record
        values.normalize()
        let fields: Set<Field> = [.title, .caption, .keywords, .location, .favorite, .hidden]
        try apply(SourceStatement(author: "Apple library", values: values, fields: fields, madeAsset: true), to: asset)
        try followDeletion(of: asset, isDeletedInSource: values.trashedAt != nil, isAssetNew: false)

        if let new = values.captureDate, new.source == .catalog, let old = asset.captureDate, old.source != .user,
            abs(new.instant.timeIntervalSince(old.instant)) >= 1 || (update.statesOffset && new.offset != old.offset)
        {
            try transaction.updateAsset(id) { $0.captureDate = new }
        }
        if !update.isEdited, asset.adjustment != nil { try removeEdit(of: asset, importedFromUnder: update.root) }
    }

    /// Takes away an edit that its source has reverted. Its files go to Recently Deleted, since nobody here asked for
    /// that.
    private func removeEdit(of asset: AssetRecord, importedFromUnder root: FilePath) throws {
        let edit = try transaction.resources(of: asset.id).filter { !$0.role.isOriginal && !$0.isCamerasRecipe }
        let cameFromSource = try edit.allSatisfy { file in
            try file.blob.map(transaction.origins(of:))?.contains { $0.folder.isWithin(root) } == true
        }
        if cameFromSource { try transaction.removeEdit(of: asset, because: .replaced) }
    }
}

extension Transaction {
    /// Makes an asset show its original again.
    func removeEdit(of asset: AssetRecord, because reason: RemovalReason) throws {
        let resources = try resources(of: asset.id)
        guard let main = resources.first(where: \.role.isMain) else { return }
        for file in resources where !file.role.isOriginal && !file.isCamerasRecipe { try remove(file, because: reason) }
        let hasPairedVideo = resources.contains { $0.role == .pairedVideo }
        try updateAsset(asset.id) { $0.noteReversion(to: main, hasPairedVideo: hasPairedVideo) }
    }
}
