import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// The XMP files that another program has put among what a service has sent, or that an ordinary archive has.
struct ServiceXMP {
    typealias Sidecar = NamedSidecar<XMP>

    private struct Claim {
        let sidecar: Sidecar
        /// Nil for one that a dry run did not make.
        let asset: String?
        let picture: ServiceShot.Member
    }

    /// For each folder.
    private var unclaimed: [UnclaimedSidecars<XMP>]
    private var claims: [Claim] = []

    private static let batchSize = 1000

    init(_ folders: [ServiceFolder]) {
        unclaimed = folders.map { folder in
            UnclaimedSidecars(
                folder.xmpFiles, among: folder.media, keyOfSidecar: { FileName($0).stem.lowercased() },
                keysOfPicture: { [FileName($0).stem.lowercased(), $0.lowercased()] })
        }
    }

    /// Assigns the XMP files of a picture's name to its asset. `a.jpg.xmp` is applied after `a.xmp`, so that it wins.
    mutating func claim(for picture: ServiceShot.Member, in folder: Int, asset: String?) {
        claims += unclaimed[folder].claim(for: picture.file).map { Claim(sidecar: $0, asset: asset, picture: picture) }
    }

    /// Applies each XMP file to its asset, and reports those that no picture claimed.
    func apply(_ pipeline: ImportPipeline) throws {
        for start in stride(from: 0, to: claims.count, by: Self.batchSize) {
            let some = claims[start...].prefix(Self.batchSize)
            var outcomes = some.map { FileOutcome.sidecar($0.sidecar.path, of: $0.picture.name, asset: nil) }
            var turns: [PendingTurn] = []
            if !pipeline.options.isDryRun {
                _ = try pipeline.commit([]) { rules in
                    outcomes = try some.map { try Self.attempt($0, by: rules) }
                    turns = rules.turns
                    return []
                }
            }
            try pipeline.make(turns, warningIn: &outcomes)
            for outcome in outcomes { pipeline.report(outcome) }
        }
        for path in unclaimed.flatMap(\.paths) { pipeline.report(.orphanedSidecar(path)) }
    }

    /// Applies one XMP file. If that fails, its changes are undone and it is reported as failed.
    private static func attempt(_ claim: Claim, by rules: ImportRules) throws -> FileOutcome {
        switch try rules.batch.attempt({ try apply(claim, by: rules) }) {
        case .success(let outcome): outcome
        case .failure(let error): .failure(claim.sidecar.path, error)
        }
    }

    private static func apply(_ claim: Claim, by rules: ImportRules) throws -> FileOutcome {
        let batch = rules.batch
        let path = claim.sidecar.path
        let xmp = claim.sidecar.content
        guard let asset = try claim.asset.flatMap({ try batch.transaction.asset(uuid: $0) }) else {
            return .orphanedSidecar(path)
        }
        var update = MetadataUpdate([xmp], of: asset, intake: rules.intake)
        // Most XMP files repeat the picture's own date and place, which the service may have corrected.
        if claim.picture.metadata?.taken != nil { update.date = nil }
        if claim.picture.metadata?.location != nil { update.location = nil }
        try batch.apply(update, to: asset.id)
        try rules.updatePeopleAlbums(of: asset.id, formerly: asset.people)
        if let turn = try batch.pendingTurn(from: xmp, at: path, of: asset) { rules.turns.append(turn) }
        var outcome = FileOutcome.sidecar(path, of: claim.picture.name, asset: asset)
        if xmp.isDamaged { outcome.noteDamage("its end cannot be read") }
        for problem in rules.intake.dates.problems(in: xmp) { outcome.warn(problem) }
        return outcome
    }
}
