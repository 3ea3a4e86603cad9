import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// What one change request does to an asset's content: a revert, an edit, or the one and then the other.
struct ContentChange {
    var output: PHContentEditingOutput?
    var reverts = false
    var prefersRAW: Bool?
    private var edit: StagedEdit?

    /// Checks the editing output, and stages its renders and its recipe. Returns the files to commit.
    ///
    /// - Parameter changes: What else the request does to the asset, which may be to remove its location.
    mutating func stage(with intake: Intake, forAsset uuid: String, changes: (inout AssetRecord) -> Void) throws
        -> [StagedFile]
    {
        guard let output else { return [] }
        guard output.assetUUID == uuid else {
            throw PHPhotosError(.invalidResource, "the editing output was made for another asset")
        }
        guard let adjustment = output.adjustmentData else {
            throw PHPhotosError(.missingResource, "the edit has no adjustment data: set the output's adjustmentData")
        }
        let renders = try output.renders()
        let stored = try intake.library.read { try $0.asset(uuid: uuid) }
        func stage(_ url: URL, as type: MediaType) throws -> IncomingMedia {
            let render = try Self.stage(url, as: type, with: intake)
            var asset = stored ?? render.assetRecord(addedAt: intake.library.now())
            changes(&asset)
            return try Self.erasingStaleLocation(from: render, current: asset.location, with: intake)
        }
        let staged = try StagedEdit(
            render: stage(renders.main, as: renders.type),
            pairedVideo: renders.pairedVideo.map { try stage($0, as: .video) },
            recipe: EditRecipe(
                formatIdentifier: adjustment.formatIdentifier, formatVersion: adjustment.formatVersion,
                data: adjustment.data), base: output.base, intake: intake)
        edit = staged
        return staged.files
    }

    /// Stages a render and decodes it once, so that a bad one cannot take the place of a good picture.
    private static func stage(_ url: URL, as type: MediaType, with intake: Intake) throws -> IncomingMedia {
        let resource = NewResource(nil, .file(url), options: nil)
        var media = try resource.examine(resource.stage(with: intake, stem: ""), as: type, with: intake)
        try intake.checkPixels(&media)
        if let damage = media.damage {
            throw PHPhotosError(.invalidResource, "cannot add \(media.file.name): \(damage)")
        }
        return media
    }

    /// Returns the render, or a copy without its location if that differs from the asset's. Editors copy the original's
    /// metadata, and with it a position that the person has since removed or changed.
    private static func erasingStaleLocation(from render: IncomingMedia, current: Coordinate?, with intake: Intake)
        throws -> IncomingMedia
    {
        guard render.facts.hasLocation(otherThan: current) else { return render }
        let folder = try TemporaryFolder(in: intake.library)
        defer { withExtendedLifetime(folder) {} }
        let copy = try intake.library.files.copy(render.file.path, to: folder.path / render.file.name)
        do { try LocationEraser(ByteSource(copy)).apply(to: copy) } catch let error as FormatError {
            throw PHPhotosError(
                .invalidResource, "cannot add \(render.file.name) without the asset's former location: \(error)")
        }
        return try stage(copy.path.url, as: render.facts.mediaType, with: intake)
    }

    func apply(to asset: AssetID, in context: ChangeContext) throws {
        if reverts {
            let originals = try context.library.engine().renditions().resourceFiles
            try context.transaction.revertAsset(asset, prefersRAW: prefersRAW, originals: originals)
        }
        guard let edit, let output else { return }
        func recipe() throws -> ContentHash? {
            try context.transaction.resources(of: asset).first { $0.role == .adjustmentData }?.blob?.hash
        }
        // An edit replaces the last one, so the change fails if the last one is an edit that this editor has not seen.
        if output.base != nil, let last = try recipe(), !output.knownRecipes.current.contains(last) {
            let name = try context.transaction.asset(asset)?.filename ?? "the asset"
            throw PHPhotosError(
                .changeNotSupported, "cannot edit \(name): it has changed since the editing input was requested")
        }
        try context.intake?.apply(edit, to: asset)
        if let saved = try recipe() { output.knownRecipes.withLock { _ = $0.insert(saved) } }
    }

    /// Releases the staged files now, because a client may hold on to its request long after the block.
    mutating func releaseFiles() { edit = nil }
}
