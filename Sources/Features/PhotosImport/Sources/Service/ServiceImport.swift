import PhotosCatalog
import PhotosCore

/// Imports all the Takeouts and iCloud exports that one run came upon, and any other archives that it was given.
///
/// An archive does not say whose it is until it has been read, so one index serves both services.
struct ServiceImport {
    let pipeline: ImportPipeline

    /// Indexes the parts, imports their shots, and then makes the albums and applies the recipes and XMP files.
    func run(_ parts: [ServicePart]) throws {
        let index = ServiceIndex(parts, pipeline: pipeline)
        guard !pipeline.isCancelled else { return }
        var iCloud = ICloudExport(index, pipeline: pipeline)
        var takeout = Takeout(index, without: iCloud.folders, pipeline: pipeline)
        var xmpFiles = ServiceXMP(index.folders)
        var recipes = ServiceRecipes(index.folders)

        let reader = pipeline.reader
        try pipeline.importShots(
            from: ServiceFeed(takeout.shots + iCloud.shots, parts: index.parts, reader: reader),
            read: { [unchecked = index.uncheckedParts] unpackedShot in
                (
                    shot: ServiceShotReader(unpackedShot, uncheckedParts: unchecked, reader: reader).shot,
                    context: unpackedShot.shot
                )
            },
            committed: { (shot: ServiceShot, outcomes: [FileOutcome]) in
                for (member, outcome) in zip(shot.members, outcomes) {
                    if let folder = shot.folder, [.imported, .duplicate].contains(outcome.outcome) {
                        xmpFiles.claim(for: member, in: folder, asset: outcome.asset?.uuid)
                        recipes.claim(for: member, in: folder, asset: outcome.asset?.uuid)
                    }
                    if let folder = shot.folder, iCloud.folders.contains(folder) {
                        iCloud.note(member, in: folder, asset: outcome.asset?.uuid)
                    } else if let asset = outcome.asset {
                        takeout.note(member, in: shot.folder, asset: asset.uuid)
                    }
                }
            })

        try takeout.addAlbums()
        guard !pipeline.isCancelled else { return }
        try iCloud.addAlbums()
        try recipes.apply(pipeline)
        try xmpFiles.apply(pipeline)
    }
}
