import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// What one change request does to an asset's content: a revert, an edit, or the one and then the other.
struct ContentChange {
    var output: PHContentEditingOutput?
    var reverts = false
    var prefersRAW: Bool?
    private var edit: StagedEdit?

    mutating func stage(with intake: Intake, forAsset uuid: String) throws -> [StagedFile] {
        guard let output else { return [] }
        guard output.assetUUID == uuid else {
            throw PHPhotosError(.invalidResource, "the editing output was made for another asset")
        }
        guard let adjustment = output.adjustmentData else {
            throw PHPhotosError(.missingResource, "the edit has no adjustment data: set the output's adjustmentData")
        }
        let renders = try output.renders()
        let staged = try StagedEdit(
            render: Self.stage(renders.main, as: renders.type, with: intake),
            pairedVideo: renders.pairedVideo.map { try Self.stage($0, as: .video, with: intake) },
            recipe: EditRecipe(
                formatIdentifier: adjustment.formatIdentifier, formatVersion: adjustment.formatVersion,
                data: adjustment.data), base: output.base, intake: intake)
        edit = staged
        return staged.files
    }

    /// A render is decoded once, so that a bad one cannot take the place of a good picture.
    private static func stage(_ url: URL, as type: MediaType, with intake: Intake) throws -> IncomingMedia {
        let resource = NewResource(nil, .file(url), options: nil)
        var media = try resource.examine(resource.stage(with: intake, stem: ""), as: type, with: intake)
        try intake.prove(&media)
        if let damage = media.damage {
            throw PHPhotosError(.invalidResource, "cannot add \(media.file.name): \(damage)")
        }
        return media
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
        // An edit replaces the last one, so it must not be one that this editor never saw.
        if output.base != nil, let last = try recipe(), !output.knownRecipes.current.contains(last) {
            let name = try context.transaction.asset(asset)?.filename ?? "the asset"
            throw PHPhotosError(
                .changeNotSupported, "cannot edit \(name): it has changed since the editing input was requested")
        }
        try context.intake?.apply(edit, to: asset)
        if let saved = try recipe() { output.knownRecipes.withLock { _ = $0.insert(saved) } }
    }

    /// A client may keep its request for long. The staged copies need not stay.
    mutating func releaseFiles() { edit = nil }
}
