import PhotosCatalog
import PhotosCore

extension IntakeBatch {
    /// Makes an edit the one that an asset shows. Originals stay as they are. Of earlier edits, only the render that
    /// this one was made from is kept.
    package func apply(_ edit: StagedEdit, to id: AssetID) throws {
        let asset = try transaction.existingAsset(id)
        let old = try transaction.resources(of: id)
        try edit.check(against: asset, resources: old)
        let bases = try edit.base?.all.filter(\.role.belongsToEdit).map { try asset.find($0, in: old) } ?? []
        for base in bases { try transaction.setRole(base.role.asEditBase, of: base) }

        let role: ResourceRole = asset.mediaType == .video ? .fullSizeVideo : .fullSizePhoto
        try transaction.add(resource(for: edit.render, role: role), to: id)
        if let movie = edit.pairedVideo {
            try transaction.add(resource(for: movie, role: .fullSizePairedVideo), to: id)
        }
        try transaction.add(
            resource(for: edit.recipeFile, role: .adjustmentData, contentType: EditRecipe.contentType), to: id)
        // When an editor replaces its own work, the old files count as reverted. Files that another editor made, or
        // that an import brought, count as replaced, so the library keeps them for 30 days.
        let isSameEditor = asset.adjustment?.formatIdentifier == edit.recipe.formatIdentifier
        for resource in old where resource.role.belongsToEdit && !bases.contains(resource) {
            let wasImported = try resource.blob.map { try !transaction.origins(of: $0).isEmpty } ?? false
            try transaction.remove(resource, because: isSameEditor && !wasImported ? .reverted : .replaced)
        }
        try transaction.updateAsset(id) { record in
            record.noteNewContent(size: edit.render.facts.size, duration: edit.render.facts.duration ?? 0)
            record.adjustment = edit.recipe.adjustment(madeAt: transaction.date)
            if edit.pairedVideo == nil { record.subtypes.remove(.live) } else { record.subtypes.insert(.live) }
        }
    }
}

extension Transaction {
    /// Removes an asset's edits. It refuses while an original is damaged or out of reach, since the render is then the
    /// only picture that the asset has.
    ///
    /// - Parameter prefersRAW: Which half of a RAW and JPEG pair to show. Nil keeps the choice.
    package func revertAsset(_ id: AssetID, prefersRAW: Bool? = nil, originals: ResourceFiles) throws {
        let asset = try existingAsset(id)
        let resources = try resources(of: id)
        var traits = asset.traits
        if let prefersRAW {
            guard !prefersRAW || traits.contains(.raw) else {
                throw PhotoError(.notSupportedForAsset, "cannot revert \(asset.filename) to RAW: it has no RAW file")
            }
            traits = prefersRAW ? traits.union(.prefersRAW) : traits.subtracting(.prefersRAW)
        }
        let edits = resources.filter(\.role.belongsToEdit)
        let files = AssetFiles(resources, traits: traits)
        guard !edits.isEmpty || asset.adjustment != nil || traits != asset.traits else { return }
        guard let original = EditBase(current: AssetFiles(resources.filter(\.role.isOriginal), traits: traits)) else {
            throw PhotoError(.missingResource, "cannot revert \(asset.filename): the library has no original of it")
        }
        for resource in original.all {
            do {
                let file = try originals.open(resource, allowsNetwork: false)
                guard try SHA256.hash(file).hash == resource.blob?.hash else {
                    throw PhotoError(.invalidResource, "\(file.path) is damaged")
                }
            } catch {
                throw PhotoError(PhotoError(error).code, "cannot revert \(asset.filename): \(error)")
            }
        }
        for resource in edits { try remove(resource, because: .reverted) }
        try updateAsset(id) { record in
            record.noteReversion(to: original.main, hasPairedVideo: files[.pairedVideo] != nil)
            record.traits = traits
        }
    }

    /// Returns the asset with this id, or throws if it is no longer in the library.
    fileprivate func existingAsset(_ id: AssetID) throws -> AssetRecord {
        guard let asset = try asset(id) else { throw PhotoError(.notFound, "the asset is no longer in the library") }
        return asset
    }
}

extension StagedEdit {
    /// Throws unless the edit fits the asset: the media types must match, and only a Live Photo takes a movie.
    fileprivate func check(against asset: AssetRecord, resources: [ResourceRecord]) throws {
        guard render.facts.mediaType == asset.mediaType, asset.mediaType != .audio else {
            throw PhotoError(
                .invalidResource,
                "cannot edit \(asset.filename): it is \(asset.mediaType), and the render is \(render.facts.mediaType)")
        }
        guard pairedVideo == nil || resources.contains(where: { $0.role == .pairedVideo }) else {
            throw PhotoError(.invalidResource, "cannot give \(asset.filename) an edited movie: it is not a Live Photo")
        }
    }
}

extension AssetRecord {
    /// Records that the asset has no edit, and shows this original again.
    package mutating func noteReversion(to original: ResourceRecord, hasPairedVideo: Bool) {
        noteNewContent(size: original.size, duration: original.duration)
        adjustment = nil
        if hasPairedVideo { subtypes.insert(.live) }
    }

    /// Records that the asset now shows other content, of this size and duration, and raises its content version.
    fileprivate mutating func noteNewContent(size: PixelSize, duration: Double) {
        if !size.isEmpty { self.size = size }
        if mediaType == .video { self.duration = duration }
        contentVersion += 1
    }

    /// Returns the file that an editor started from, in whichever role it has now.
    fileprivate func find(_ base: ResourceRecord, in resources: [ResourceRecord]) throws -> ResourceRecord {
        let found = resources.first { $0.role.asEditBase == base.role.asEditBase && $0.blob?.hash == base.blob?.hash }
        guard let found else {
            throw PhotoError(
                .changeNotSupported, "cannot edit \(filename): it has changed since the editing input was requested")
        }
        return found
    }
}
