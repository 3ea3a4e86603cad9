import PhotosCore
import PhotosEngine

/// The sources that describe their own assets, as a walk comes upon them. They are imported when the walk has ended,
/// since only then are all the parts of a Takeout known.
final class DescribedSources: Sendable {
    private let files: FileSystem
    private let appleLibraries = Locked<[FilePath]>([])

    init(library: Library) { files = library.files }

    /// Whether a file that the caller named is such a source.
    func claims(file: FilePath) -> Bool { false }

    /// Takes what belongs to such a source out of a folder's names.
    func unclaimed(_ names: [FilePath], in folder: FilePath, resolved: FilePath) -> [FilePath] {
        let suffix = FileName(resolved.name).fileExtension.lowercased()
        guard
            ["photoslibrary", "photolibrary", "aplibrary"].contains(suffix)
                || (names.contains("database") && files.exists(folder / "database/Photos.sqlite"))
        else { return names }
        appleLibraries.withLock { $0.append(folder) }
        return []
    }

    /// Ends a run with what was claimed, and adds to its totals.
    func finish(
        _ run: ImportRun, reader: FileReader, summary: inout ImportSummary, done: inout ImportProgress,
        progress: ((ImportProgress) -> Void)?, report: (ImportEntry) -> Void
    ) throws {
        for folder in appleLibraries.current where !summary.wasCancelled {
            let reason = "it is a library of Apple's: its files alone would lose their albums and edits"
            summary.counts[.failed, default: 0] += 1
            report(
                ImportEntry(
                    path: folder.description, outcome: .failed, assetIdentifier: nil, reason: reason, isDamaged: false))
        }
    }
}
