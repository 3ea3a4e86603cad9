import PhotosCore
import PhotosEngine
import PhotosFolderExport

/// The Apple libraries, the services' downloads and the exports that a walk comes upon, which describe their own
/// assets. They are imported when the walk has ended, since only then are all the parts of a download known.
final class OtherLibraries: Sendable {
    typealias AppleLibrary = (folder: FilePath, resolved: FilePath)

    private struct Found {
        var appleLibraries: [AppleLibrary] = []
        var serviceParts: [ServicePart] = []
        var exports: [ExportedFolder] = []
        var picasaNotes: [PicasaImport.NotesFile] = []
        var unreadableJSON: [FileOutcome] = []
    }

    private let files: FileSystem
    /// The folders of the Takeout archives that the caller named.
    private let takeoutFolders: Set<FilePath>
    private let claims = Locked(Found())
    private let hasWalkEnded = Locked(false)
    private let importedEarly = Locked(Set<FilePath>())

    private static let unmirrored =
        "its folders are not mirrored or synced: an Apple library, a Takeout, an archive or an export is imported "
        + "as your own assets, with the albums that it describes"

    /// - Parameter roots: The paths that the caller named.
    init(roots: [FilePath], files: FileSystem) {
        self.files = files
        takeoutFolders = Set(
            roots.filter { TakeoutLayout.isPart($0.name) && ServicePart.isArchive($0.name) }.map(\.parent))
    }

    /// Nil until the walk has ended.
    var allAppleLibraries: [AppleLibrary]? { hasWalkEnded.current ? claims.current.appleLibraries : nil }

    func endWalk() { hasWalkEnded.withLock { $0 = true } }

    /// Keeps a file that the caller named if it is an archive, or a video that came beside a Takeout's. Returns whether
    /// it did.
    func claims(file: FilePath) -> Bool {
        let part: ServicePart
        if ServicePart.isArchive(file.name) {
            part = .archive(file)
        } else if takeoutFolders.contains(file.parent), LooseVideoName(file.name) != nil {
            part = .looseVideo(file)
        } else {
            return false
        }
        claims.withLock { $0.serviceParts.append(part) }
        return true
    }

    /// Keeps the names in a folder that belong to another library, and returns the rest for the walk.
    func unclaimed(_ names: [FilePath], in folder: FilePath, resolved: FilePath) throws -> [FilePath] {
        if try AppleImport.isLibrary(resolved, holding: names, files: files) {
            claims.withLock { $0.appleLibraries.append((folder, resolved)) }
            return []
        }
        if names.contains(ExportManifest.name) {
            let export = ExportedFolder(at: folder, resolved: resolved, files: files)
            claims.withLock { $0.exports.append(export) }
        }
        let exports = claims.withLock { $0.exports }
        let rest = exports.isEmpty ? names : names.filter { name in !exports.contains { $0.lists(resolved / name) } }
        let found = ServicePart.find(among: rest, in: folder, resolved: resolved, files: files)
        let notes = found.others.filter(PicasaNotes.isName)
        // The notes beside Picasa's originals only list the steps of their edits.
        let describesPictures = resolved.name != ".picasaoriginals"
        claims.withLock { claims in
            if describesPictures { claims.picasaNotes += notes.map { (folder / $0, resolved) } }
            claims.serviceParts += found.parts
            claims.unreadableJSON += found.unreadable
        }
        return notes.isEmpty || !describesPictures ? found.others : found.others.filter { !notes.contains($0) }
    }

    /// Imports Apple libraries ahead of the loose files, although the walk may not have reached them.
    func importEarly(_ libraries: [AppleLibrary], through pipeline: ImportPipeline) throws {
        importedEarly.withLock { $0.formUnion(libraries.map(\.resolved)) }
        try run(Found(appleLibraries: libraries), through: pipeline, watch: nil)
    }

    /// Imports what the finished walk has found, apart from what was imported early.
    func importRest(through pipeline: ImportPipeline, watch: FolderWatch?) throws {
        var rest = claims.current
        rest.appleLibraries.removeAll { importedEarly.current.contains($0.resolved) }
        for failure in rest.unreadableJSON where !pipeline.summary.wasCancelled { pipeline.report(failure) }
        if !rest.picasaNotes.isEmpty, !pipeline.summary.wasCancelled {
            var picasa = PicasaImport(pipeline: pipeline)
            try picasa.run(rest.picasaNotes)
        }
        try run(rest, through: pipeline, watch: watch)
    }

    /// Imports the Apple libraries, then the exports, and then what services have sent.
    private func run(_ claims: Found, through pipeline: ImportPipeline, watch: FolderWatch?) throws {
        let places =
            claims.appleLibraries.map(\.folder) + claims.exports.map(\.root) + claims.serviceParts.prefix(1).map(\.path)
        guard !places.isEmpty, !pipeline.summary.wasCancelled else { return }
        for place in places where pipeline.options.isSynced || pipeline.options.makesAlbumsFromFolders {
            pipeline.report(FileOutcome(place, .skipped, Self.unmirrored))
        }
        for (folder, _) in claims.appleLibraries where !pipeline.isCancelled {
            try AppleImport(root: folder, pipeline: pipeline).run()
        }
        for export in claims.exports where !pipeline.isCancelled { try export.run(pipeline) }
        let isSettled = watch?.shouldImport(takeout: claims.serviceParts.flatMap { $0.origins(files: files) }) ?? true
        if !claims.serviceParts.isEmpty, isSettled, !pipeline.isCancelled {
            try ServiceImport(pipeline: pipeline).run(claims.serviceParts)
        }
        if pipeline.isCancelled { pipeline.summary.wasCancelled = true }
    }
}
