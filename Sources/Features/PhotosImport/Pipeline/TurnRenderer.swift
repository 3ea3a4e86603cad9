import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging

/// Makes the turns that photo managers have stored into edits. So the original stays as it is, the turn shows wherever
/// an edit does, and a person can revert it.
struct TurnRenderer: Sendable {
    let intake: Intake

    private var library: Library { intake.library }

    private static let jpegQuality = 95

    /// Renders and commits the turns.
    ///
    /// - Returns: What went wrong, by the file that states the turn.
    func make(_ turns: [PendingTurn]) throws -> [FilePath: String] {
        let failures = try turns.parallelMap(width: intake.workers.workerCount) { turn -> (FilePath, String)? in
            do { try make(turn) } catch {
                return (turn.statedIn, "its turn was not made, and the next import tries again: \(PhotoError(error))")
            }
            return nil
        }
        return Dictionary(failures.compactMap(\.self)) { first, _ in first }
    }

    /// Commits one turn as an edit. If the picture is to be upright again, it reverts the earlier turn instead.
    private func make(_ pending: PendingTurn) throws {
        try intake.checkCancellation()
        let originals = try library.renditions().resourceFiles
        let edit = try pending.turn == .up ? nil : render(pending)
        try intake.commit(edit?.files ?? []) { batch in
            let transaction = batch.transaction
            guard let asset = try transaction.asset(pending.asset), asset.takesTurns else { return }
            if let edit {
                try batch.apply(edit, to: asset.id)
            } else {
                try transaction.revertAsset(asset.id, originals: originals)
            }
            try transaction.setImportedValue(String(pending.turn.rawValue), of: .turn, in: asset.id)
            if let sidecar = pending.sidecar { try transaction.record(sidecar: sidecar, of: asset.id) }
        }
    }

    /// Stages a turned copy of the asset's picture or movie, and of a Live Photo's movie, with their recipe.
    private func render(_ pending: PendingTurn) throws -> StagedEdit {
        let files = try library.read { catalog in
            AssetFiles(try catalog.resources(of: pending.asset), traits: try catalog.asset(pending.asset)?.traits ?? [])
        }
        guard let main = files.picture(.unadjusted) else { throw PhotoError(.missingResource, "it has no original") }
        let recipe = Self.recipe(for: pending.turn)
        return try StagedEdit(
            render: main.role == .video ? turn(movie: main, by: pending.turn) : turn(still: main, by: pending.turn),
            pairedVideo: files[.pairedVideo].map { try turn(movie: $0, by: pending.turn) }, recipe: recipe,
            intake: intake)
    }

    /// The recipe that our own editor writes for a turn, so that a later edit starts from the original.
    private static func recipe(for turn: Orientation) -> EditRecipe {
        let steps = """
            {"frame":{"angle":0,"bottom":1,"left":0,"mirrored":\(turn.isMirrored),\
            "quarterTurns":\(turn.clockwiseTurns),"right":1,"top":0},\
            "look":"original","sliders":{},"start":0,"usesSensorData":false}
            """
        var recipe = EditRecipe(formatIdentifier: "org.openphotokit.edit", formatVersion: "2", data: Data(steps.utf8))
        recipe.date = PendingTurn.editDate
        recipe.isStoredAsXML = true
        return recipe
    }

    private func turn(still: ResourceRecord, by turn: Orientation) throws -> IncomingMedia {
        let file = try library.renditions().resourceFiles.open(still, allowsNetwork: false)
        let isPNG = FileFormat(uti: still.contentType) == .png
        var request = RenderRequest(range: isPNG ? .deep : .hdr)
        request.geometry = Geometry(turn)
        guard let turned = try intake.workers.render(.file(file), request, ticket: intake.ticket).pixels else {
            throw PhotoError(.invalidResource, "\(still.filename) gave no pixels")
        }
        let isLossless = turned.hasAlpha || isPNG
        let data = try isLossless ? turned.pngData() : turned.jpegData(quality: Self.jpegQuality)
        return try intake.examine(intake.stage(data, name: "FullSizeRender." + (isLossless ? "png" : "jpg")))
    }

    private func turn(movie: ResourceRecord, by turn: Orientation) throws -> IncomingMedia {
        guard !turn.isMirrored else { throw PhotoError(.notSupportedForAsset, "a movie cannot be mirrored") }
        let file = try library.renditions().resourceFiles.open(movie, allowsNetwork: false)
        let folder = try TemporaryFolder(in: library)
        let path = folder.path / "FullSizeRender.mov"
        try VideoExporter().encodeAgain(
            file, in: .mov, quarterTurns: turn.clockwiseTurns, to: path, ticket: intake.ticket)
        return try withExtendedLifetime(folder) { try intake.examine(intake.stage(path)) }
    }
}

extension ImportPipeline {
    /// Makes the turns that a commit has found, and warns in the entries of those that fail.
    func make(_ turns: [PendingTurn], warningIn outcomes: inout [FileOutcome]) throws {
        guard !turns.isEmpty, !options.isDryRun else { return }
        let failures = try TurnRenderer(intake: reader.intake).make(turns)
        for index in outcomes.indices {
            if let failure = failures[outcomes[index].path] { outcomes[index].warn(failure) }
        }
    }
}
