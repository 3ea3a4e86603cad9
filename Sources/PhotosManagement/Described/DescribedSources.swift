import PhotosCore
import PhotosEngine

/// The sources that describe their own assets, as a walk comes upon them. They are imported when the walk has ended,
/// since only then are all the parts of a Takeout known.
final class DescribedSources: Sendable {
    private struct Claims {
        var appleLibraries: [FilePath] = []
        var takeouts: [TakeoutPart] = []
        var exports: [ExportedFolder] = []
    }

    private let files: FileSystem
    private let claims = Locked(Claims())

    init(library: Library) { files = library.files }

    /// Whether a file that the caller named is such a source.
    func claims(file: FilePath) -> Bool {
        guard TakeoutPart.isArchive(file.name) else { return false }
        claims.withLock { $0.takeouts.append(.archive(file)) }
        return true
    }

    /// Takes what belongs to such a source out of a folder's names.
    func unclaimed(_ names: [FilePath], in folder: FilePath, resolved: FilePath) -> [FilePath] {
        if AppleImport.isLibrary(resolved, holding: names, files: files) {
            claims.withLock { $0.appleLibraries.append(folder) }
            return []
        }
        if names.contains(ExportManifest.name) {
            let export = ExportedFolder(at: folder, resolved: resolved, files: files)
            claims.withLock { $0.exports.append(export) }
        }
        let exports = claims.withLock { $0.exports }
        let rest = exports.isEmpty ? names : names.filter { name in !exports.contains { $0.lists(resolved / name) } }
        let (parts, others) = TakeoutPart.find(among: rest, in: folder, resolved: resolved, files: files)
        claims.withLock { $0.takeouts += parts }
        return others
    }

    /// Ends a run with what was claimed, and adds to its totals.
    func finish(
        _ run: ImportRun, reader: FileReader, summary: inout ImportSummary, done: inout ImportProgress,
        progress: ((ImportProgress) -> Void)?, report: (ImportEntry) -> Void
    ) throws {
        guard !summary.wasCancelled else { return }
        let claims = claims.current
        try withoutActuallyEscaping(report) { report in
            let work = try SourceImport(
                run, reader: reader, summary: summary, done: done, progress: progress, report: report)
            for folder in claims.appleLibraries where !work.isCancelled {
                try AppleImport(root: folder, work: work).run()
            }
            for export in claims.exports where !work.isCancelled { try export.run(work) }
            if !claims.takeouts.isEmpty, !work.isCancelled { try TakeoutImport(work: work).run(claims.takeouts) }
            (summary, done) = work.totals
        }
    }
}
