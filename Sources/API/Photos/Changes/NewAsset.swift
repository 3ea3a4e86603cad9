import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The files of an asset that a change block creates, from the request to the commit.
struct NewAsset {
    let uuid = UUID().uuidString
    private var resources: [NewResource] = []
    private var media: [ResourceRole: IncomingMedia] = [:]
    private var recipe: (file: StagedFile, stated: EditRecipe?)?

    var isVideo: Bool { resources.contains { $0.role == .video } }

    mutating func add(_ role: ResourceRole?, _ content: NewResource.Content, options: PHAssetResourceCreationOptions?) {
        // No full photo ever follows a deferred photo's proxy here, so the proxy is stored as the photo.
        resources.append(NewResource(role == .photoProxy ? .photo : role, content, options: options))
    }

    /// Checks that the resources make an asset, and stages and examines each. Returns the files to commit.
    mutating func stage(with intake: Intake, isStrict: Bool) throws -> [StagedFile] {
        let roles = resources.compactMap(\.role)
        guard !resources.isEmpty else { throw PHPhotosError(.missingResource, "the new asset was given no resource") }
        guard roles.count == resources.count, ResourceRole.formValidAsset(roles) else {
            let given = resources.map { $0.role.map(String.init(describing:)) ?? "unknown" }.joined(separator: ", ")
            throw PHPhotosError(.invalidResource, "these resources do not make an asset: \(given)")
        }
        for (resource, role) in zip(resources, roles) {
            let staged = try resource.stage(with: intake, stem: "IMG_\(uuid.prefix(8))")
            guard let type = role.mediaType else {
                recipe = (staged, EditRecipe(plist: try staged.open().readAll()))
                continue
            }
            var examined = try resource.examine(staged, as: type, with: intake)
            if [.photo, .video, .fullSizePhoto, .fullSizeVideo].contains(role) { try intake.checkPixels(&examined) }
            media[role] = examined
        }
        try checkLivePair(isStrict: isStrict)
        return media.values.map(\.file) + [recipe?.file].compactMap { $0 }
    }

    /// Throws if a Live Photo's still and movie have different content identifiers, or in strict mode if either has
    /// none.
    private func checkLivePair(isStrict: Bool) throws {
        guard let still = media[.photo], let movie = media[.pairedVideo] else { return }
        let identifiers = [still, movie].compactMap(\.facts.contentIdentifier)
        guard identifiers.count == 2 ? identifiers[0] != identifiers[1] : isStrict else { return }
        throw PHPhotosError(
            .invalidResource, "\(still.file.name) and \(movie.file.name) do not share a Live Photo's content identifier"
        )
    }

    func create(in batch: IntakeBatch, adjust: (inout AssetRecord) -> Void) throws -> AssetRecord {
        guard let main = media[.photo] ?? media[.video] ?? media[.audio] else {
            throw PHPhotosError(.missingResource, "the new asset has no main resource")
        }
        let asset = try batch.addAsset(main, uuid: uuid) { record in
            if media[.pairedVideo] != nil { record.subtypes.insert(.live) }
            if media[.alternatePhoto]?.facts.format.isRAW == true { record.traits.insert(.raw) }
            let render = media[.fullSizePhoto] ?? media[.fullSizeVideo]
            if let render {
                record.size = render.facts.size
                record.duration = render.facts.duration ?? 0
            }
            if render != nil || recipe != nil {
                record.adjustment = (recipe?.stated ?? .unknown).adjustment(madeAt: batch.transaction.date)
            }
            adjust(&record)
        }
        for (role, other) in media where role != main.mainRole {
            try batch.transaction.add(batch.resource(for: other, role: role), to: asset.id)
        }
        if let recipe {
            let resource = try batch.resource(
                for: recipe.file, role: .adjustmentData, contentType: EditRecipe.contentType)
            try batch.transaction.add(resource, to: asset.id)
        }
        return asset
    }

    func removeMovedFiles() {
        for resource in resources where resource.movesFile {
            guard case .file(let url) = resource.content else { continue }
            do { try FileSystem().remove(FilePath(url)) } catch { warn("the asset was created, but \(error)") }
        }
    }

    /// Releases the staged files now, because a client may hold on to its request long after the block.
    mutating func releaseFiles() {
        resources = []
        media = [:]
        recipe = nil
    }
}

extension ResourceRole {
    /// Nil for a recipe.
    fileprivate var mediaType: MediaType? {
        switch self {
        case .photo, .alternatePhoto, .fullSizePhoto, .adjustmentBasePhoto, .photoProxy: .image
        case .audio: .audio
        case .adjustmentData: nil
        default: .video
        }
    }

    /// Whether these roles make an asset: one main resource, no role twice, and each of the others with the resource
    /// that it belongs to.
    static func formValidAsset(_ roles: [ResourceRole]) -> Bool {
        let needs: [ResourceRole: Set<ResourceRole>] = [
            .alternatePhoto: [.photo], .pairedVideo: [.photo], .fullSizePhoto: [.photo], .fullSizeVideo: [.video],
            .adjustmentData: [.photo, .video], .adjustmentBasePhoto: [.fullSizePhoto],
            .adjustmentBaseVideo: [.fullSizeVideo], .fullSizePairedVideo: [.pairedVideo],
            .adjustmentBasePairedVideo: [.fullSizePairedVideo],
        ]
        return Set(roles).count == roles.count && roles.count { needs[$0] == nil } == 1
            && roles.allSatisfy { needs[$0]?.isDisjoint(with: roles) != true }
    }
}
