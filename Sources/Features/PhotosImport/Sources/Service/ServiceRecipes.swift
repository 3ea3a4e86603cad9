import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The `.AAE` files of an archive, such as one of an iPhone's folders. Each joins the asset of its name.
struct ServiceRecipes {
    typealias Content = (origin: Origin, bytes: [UInt8])
    typealias Sidecar = NamedSidecar<Content>

    /// An iPhone's have about a kilobyte.
    static let largest = 1 << 20

    private static let batchSize = 1000

    /// For each folder.
    private var unclaimed: [UnclaimedSidecars<Content>]
    /// The asset is nil for one that a dry run did not make.
    private var claims: [(sidecar: Sidecar, asset: String?, picture: String)] = []

    init(_ folders: [ServiceFolder]) {
        unclaimed = folders.map { folder in
            UnclaimedSidecars(
                folder.recipes, among: folder.media, keyOfSidecar: { ShotName($0).key },
                keysOfPicture: { [ShotName($0).key] })
        }
    }

    /// Assigns the recipes of a picture's name to its asset.
    mutating func claim(for picture: ServiceShot.Member, in folder: Int, asset: String?) {
        claims += unclaimed[folder].claim(for: picture.file).map { ($0, asset, picture.name) }
    }

    /// Gives each recipe to its asset, and reports those that no picture claimed. One that an earlier import took is
    /// left out, so that it does not come back to an asset whose edit a person has reverted.
    func apply(_ pipeline: ImportPipeline) throws {
        var pending: [(sidecar: Sidecar, asset: String)] = []
        for (sidecar, asset, picture) in claims {
            if let asset, !pipeline.options.isDryRun, try !wasTaken(sidecar, by: asset, in: pipeline.library) {
                pending.append((sidecar, asset))
            } else {
                pipeline.report(.sidecar(sidecar.path, of: picture, asset: nil))
            }
        }
        for start in stride(from: 0, to: pending.count, by: Self.batchSize) {
            try commit(pending[start...].prefix(Self.batchSize), through: pipeline)
        }
        for path in unclaimed.flatMap(\.paths) { pipeline.report(.orphanedSidecar(path)) }
    }

    private func wasTaken(_ sidecar: Sidecar, by asset: String, in library: Library) throws -> Bool {
        let origin = sidecar.content.origin
        let known = try library.read { try $0.knownFiles(in: origin.folder, named: origin.name, synced: false) }
        return known[origin.name].map { $0.stamp == origin.stamp && $0.asset.uuid == asset } ?? false
    }

    /// Stores some recipes in one transaction, and reports them. One that fails does not stop the others.
    private func commit(_ some: ArraySlice<(sidecar: Sidecar, asset: String)>, through pipeline: ImportPipeline) throws
    {
        let recipes = try some.map { sidecar, _ in
            try IncomingRecipe(pipeline.reader.intake.stage(Data(sidecar.content.bytes), name: sidecar.path.name))
        }
        let outcomes = try pipeline.transact(recipes.map(\.file)) { batch in
            let rules = pipeline.rules(for: batch)
            return try zip(some, recipes).map { claim, recipe -> FileOutcome in
                let path = claim.sidecar.path
                guard let asset = try batch.transaction.asset(uuid: claim.asset) else { return .orphanedSidecar(path) }
                let origin = claim.sidecar.content.origin
                switch try batch.attempt({ try rules.give(recipe, foundAt: path, origin: origin, to: asset) }) {
                case .success(let outcome): return outcome
                case .failure(let error): return .failure(path, error)
                }
            }
        }
        for outcome in outcomes { pipeline.report(outcome) }
    }
}
