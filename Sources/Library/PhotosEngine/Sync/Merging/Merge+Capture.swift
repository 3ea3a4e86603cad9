import Foundation
import PhotosCatalog
import PhotosCore

// Copies this device's changes from an asset's rows into its state. A value that nobody has changed since the import
// gets the clock 0, so that importing the same file elsewhere never undoes what a person did.
extension Merge {
    /// Copies an asset's changed values into its state, or records a purge if the asset is gone.
    ///
    /// - Parameter clocks: When each field that changed was set.
    func capture(into state: inout ObjectState, clocks: [Field: Int]) throws {
        guard let asset = try transaction.asset(ownUUID: state.uuid) else {
            guard !state.registers.isEmpty else { return }
            let purge = SyncedPurge(claims: state.claims.sorted(), trashed: state.registers[Field.trashed]?.clock ?? -1)
            return try state.set(Field.Family.purged[device], to: purge, by: device)
        }
        let isNew = state.registers.isEmpty
        if isNew {
            try state.set(Field.added, to: asset.addedAt, by: device)
            if try transaction.wasImported(asset.id) { try state.set(Field.imported, to: true, by: device) }
        }
        if asset.modifiedAt != state[Field.modified] ?? asset.addedAt {
            try state.set(Field.modified, to: asset.modifiedAt, clock: clocks.values.max() ?? 0, by: device)
        }
        for field in PlainField.all where clocks[field.name] != nil || (isNew && !field.isDefault(asset)) {
            // Joining a pair can change the date too.
            let isDerived = field.name == Field.date && asset.captureDate.map { $0.source != .user } == true
            try state.set(field.name, to: field.read(asset), clock: isDerived ? 0 : clocks[field.name] ?? 0, by: device)
        }
        if clocks[Field.trashed] != nil || (isNew && asset.trashedAt != nil) {
            try state.set(Field.trashed, to: asset.trashedAt, clock: clocks[Field.trashed] ?? 0, by: device)
        }
        let hasLeftTrash = clocks[Field.trashed] != nil && asset.trashedAt == nil
        if hasLeftTrash || clocks[.restored] != nil { try state.addClaim(by: device) }
        try captureAlbums(of: asset, into: &state, clocks: clocks, isNew: isNew)
        if let clock = clocks[.merged] { try captureMerge(of: asset, into: &state, clock: clock) }
        try captureContent(of: asset, into: &state, clock: clocks[.content] ?? 0, isNew: isNew)
    }

    /// Copies an asset's original files, facts and edit from the catalog into its state.
    private func captureContent(of asset: AssetRecord, into state: inout ObjectState, clock: Int, isNew: Bool) throws {
        let resources = try transaction.resources(of: asset.id)
        let originals = resources.filter(\.role.isOriginal).map(SyncedFile.init)
        // These clocks are ranks and not times. When one device has paired two files and another has not, the roles and
        // the facts of the pair must win.
        for file in originals {
            let field = try Field.Family.original[file.sha256 ?? SHA256.hash(Data(file.name.utf8)).description]
            if state[field] != file { try state.set(field, to: file, clock: file.isCompanion ? 1 : 0, by: device) }
        }
        let facts = SyncedFacts(asset, resources: resources)
        if state.facts != facts { try state.set(Field.facts, to: facts, clock: originals.count, by: device) }

        let old = state.edit
        let new = SyncedEdit(asset, resources: resources)
        let known = old.files.filter { ResourceRole(rawValue: $0.role) != nil }
        if known != new.files || old.recipe != new.recipe { try state.setEdit(new, clock: clock, by: device) }
        // An earlier edit may have had the same file, whose thumbnail has been pruned since.
        for hash in new.files.subtracting(old.files).compactMap(\.sha256) {
            let field = Field.Family.thumbnail[hash]
            state.registers[field] = state.registers[field]?.cleared
        }
        if !isNew, !new.files.isSubset(of: old.files) { try state.addClaim(by: device) }
    }

    /// Copies an asset's changed album memberships into its state, or all of them for a new asset.
    private func captureAlbums(of asset: AssetRecord, into state: inout ObjectState, clocks: [Field: Int], isNew: Bool)
        throws
    {
        let memberships = try transaction.memberships(of: asset.id)
        let changed = clocks.keys.compactMap { $0.key(in: .album) }
        for album in Set(changed).union(isNew ? Array(memberships.keys) : []) where album != PhotoStream.uuid {
            let field = Field.Family.album[album]
            let position = memberships[album].map { Data($0.position.bytes) }
            try state.set(field, to: position, clock: clocks[field] ?? 0, by: device)
        }
    }
}
