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
    private let appleLibrariesSeen = Locked(Set<FilePath>())

    private static let unmirrored =
        "its folders are not mirrored or synced: an Apple library, a Takeout, an archive or an export is imported "
        + "as your own assets, with the albums that it describes"

    init(library: Library) { files = library.files }

    /// Whether a file that the caller named is such a source.
    func claims(file: FilePath) -> Bool {
        guard TakeoutPart.isArchive(file.name) else { return false }
        claims.withLock { $0.takeouts.append(.archive(file)) }
        return true
    }

    /// Claims the Apple libraries that were named, or lie directly in a named folder, for an import ahead of the walk.
    /// A loose copy of one of their pictures is then a duplicate, and not a second asset.
    func claimAppleLibraries(around roots: [FilePath]) {
        for root in roots {
            let inner = ((try? files.names(in: root)) ?? []).filter(AppleImport.isBundleName).map { root / $0 }
            for folder in [root] + inner {
                guard AppleImport.isBundleName(folder), (try? files.status(of: folder))?.kind == .folder,
                    let resolved = try? files.resolve(folder)
                else { continue }
                claim(appleLibrary: folder, resolved: resolved)
            }
        }
    }

    private func claim(appleLibrary folder: FilePath, resolved: FilePath) {
        guard appleLibrariesSeen.withLock({ $0.insert(resolved).inserted }) else { return }
        claims.withLock { $0.appleLibraries.append(folder) }
    }

    /// Takes what belongs to such a source out of a folder's names.
    func unclaimed(_ names: [FilePath], in folder: FilePath, resolved: FilePath) -> [FilePath] {
        if AppleImport.isLibrary(resolved, holding: names, files: files)
            || appleLibrariesSeen.current.contains(resolved)
        {
            claim(appleLibrary: folder, resolved: resolved)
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

    /// Imports what has been claimed since the last call, and adds to the run's totals.
    func importClaimed(
        _ run: ImportRun, reader: FileReader, summary: inout ImportSummary, done: inout ImportProgress,
        progress: ((ImportProgress) -> Void)?, report: (ImportEntry) -> Void
    ) throws {
        guard !summary.wasCancelled else { return }
        let claims = claims.withLock { pending in
            defer { pending = Claims() }
            return pending
        }
        let places = claims.appleLibraries + claims.exports.map(\.root) + claims.takeouts.prefix(1).map(\.path)
        guard !places.isEmpty else { return }
        try withoutActuallyEscaping(report) { report in
            let work = try SourceImport(
                run, reader: reader, summary: summary, done: done, progress: progress, report: report)
            for place in places where run.options.isSynced || run.options.makesAlbumsFromFolders {
                work.report(FileOutcome(place, .skipped, Self.unmirrored))
            }
            for folder in claims.appleLibraries where !work.isCancelled {
                try AppleImport(root: folder, work: work).run()
            }
            for export in claims.exports where !work.isCancelled { try export.run(work) }
            let isSettled = run.watch?.admits(takeout: claims.takeouts.flatMap { $0.origins(files: files) }) ?? true
            if !claims.takeouts.isEmpty, isSettled, !work.isCancelled {
                try TakeoutImport(work: work).run(claims.takeouts)
            }
            (summary, done) = work.totals
        }
    }
}
