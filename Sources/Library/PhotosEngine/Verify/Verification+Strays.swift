import Foundation
import PhotosCatalog
import PhotosCore

// A stray is a file among the originals that the catalog does not know.
extension Verification {
    func checkForStrays(in library: Library) throws {
        if options.repairs {
            try Intake.recover(library)
            try library.collectGarbage()
        }
        for stray in try strays(in: library) {
            let path = library.layout.root / stray
            let remedy = options.repairs ? "moved to \(try library.moveToLostAndFound(path))" : nil
            report(Finding(.unknownFile, "\(path) is not in the catalog", remedy: remedy))
        }
    }

    /// Finds again what was added after a restored catalog was backed up.
    func finishRecovery(of library: Library) throws {
        let hasRemote = try library.remote().address() != nil
        if hasRemote {
            // The remote knows the lost assets' identifiers, albums and edits, which their files do not tell.
            do { _ = try library.sync() } catch {
                report(Finding(.remote, "changes since the backup were not fetched, so sync later: \(error)"))
            }
        }
        try recordStrays(in: library, asNewAssets: true)
        try library.write { transaction in
            try transaction.setSetting(CatalogRestore.unfinishedKey, to: nil)
            guard !hasRemote else { return }
            // These were purged after the backup.
            for asset in try transaction.assetIDs(trashedBefore: .distantFuture) {
                let copies = try transaction.resources(of: asset).compactMap(\.blob?.location)
                if !copies.isEmpty,
                    try copies.allSatisfy({
                        try $0.kind == .managed && !library.files.isPresent(library.layout.root / $0.path)
                    })
                {
                    try transaction.purgeAsset(asset)
                }
            }
        }
        try library.backUpCatalog()
    }

    /// Records the strays that have bytes which the library lacks, as after somebody moved a file.
    func recordStrays(in library: Library, asNewAssets: Bool) throws {
        let intake = try Intake(library, ticket: ticket)
        var pending = try strays(in: library, behindLinks: asNewAssets)[...]
        while case let page = pending.prefix(Self.pageSize), !page.isEmpty {
            pending = pending.dropFirst(page.count)
            let found = page.compactMap { Stray($0, intake: intake, examining: asNewAssets) }
            try checkCancellation()
            let findings = try intake.commit([]) { batch in
                try found.compactMap { try $0.claim(in: batch, of: library) }
            }
            findings.forEach(report)
        }
    }

    /// Returns the stray files, relative to the library. It reads the disk, the staging folders and the catalog in that
    /// order, because a file is listed in a staging folder from before it gets its name until it is recorded.
    private func strays(in library: Library, behindLinks: Bool = false) throws -> [FilePath] {
        let files = library.files
        let root = library.layout.root
        var found = try filesAmongOriginals(of: library, behindLinks: behindLinks)
        var unseen: [FilePath] = []
        /// Takes a known path off the files found on disk, or notes that it was not among them.
        func markKnown(_ known: FilePath) { if found.removeValue(forKey: known) == nil { unseen.append(known) } }
        try StagingFolder.pathsUnderWay(in: library).forEach(markKnown)
        try library.read { try $0.scanManagedPaths(markKnown) }
        guard !found.isEmpty else { return [] }
        // A known path may lead to a file by another name: through a link, or on a disk that ignores case.
        let inUse = Set(try unseen.compactMap { try files.statusIfPresent(of: root / $0)?.identity })
        return try found.filter { try !inUse.contains($1) && files.isPresent(root / $0) }.keys.sorted()
    }

    /// Lists the files under `originals`. Links are skipped, since one may stand for a folder on another disk, and what
    /// lies behind it may be a person's own.
    ///
    /// - Parameter behindLinks: Also looks in linked years and months, for files that the library named.
    private func filesAmongOriginals(of library: Library, behindLinks: Bool) throws -> [FilePath: FileStatus.Identity] {
        let files = library.files
        let root = library.layout.root
        guard try files.statusIfPresent(of: library.layout.originals, followingLinks: false) != nil else { return [:] }
        var found: [FilePath: FileStatus.Identity] = [:]
        var folders = [(path: FilePath(LibraryLayout.originalsName), depth: 0, isLinked: false)]
        while let folder = folders.popLast() {
            try checkCancellation()
            for path in try files.names(in: root / folder.path).map({ folder.path / $0 }) {
                guard let status = try files.statusIfPresent(of: root / path, followingLinks: false) else { continue }
                switch status.kind {
                case .folder:
                    folders.append((path, folder.depth + 1, folder.isLinked))
                case .link:
                    let isYearOrMonth = folder.depth < 2 && Int(path.name) != nil
                    if behindLinks, isYearOrMonth { folders.append((path, folder.depth + 1, true)) }
                case .file, .other:
                    if !folder.isLinked || Stray.originalName(of: path) != path.name { found[path] = status.identity }
                }
            }
        }
        return found
    }
}

private struct Stray {
    let path: FilePath
    let file: StagedFile
    let status: FileStatus
    let media: IncomingMedia?

    /// Nil for what cannot be read.
    init?(_ path: FilePath, intake: Intake, examining: Bool) {
        let files = intake.library.files
        let whole = intake.library.layout.root / path
        guard let status = try? files.status(of: whole, followingLinks: false), status.kind == .file,
            let file = try? intake.inspect(files.open(whole), name: Self.originalName(of: path))
        else { return nil }
        self.path = path
        self.file = file
        self.status = status
        media = examining ? try? intake.examine(file) : nil
    }

    /// Records the file in the catalog, as the copy of a lost file or as a new asset. Nil when it is neither.
    func claim(in batch: IntakeBatch, of library: Library) throws -> Finding? {
        let transaction = batch.transaction
        let whole = library.layout.root / path
        let known = try transaction.blob(file.hash)
        guard known.map({ !library.holds($0) }) ?? (media != nil) else { return nil }
        try file.open().sync()
        try library.files.syncFolder(whole.parent)
        if let known, let lost = known.location, lost.kind == .managed { try transaction.forget(lost, of: known) }
        let blob = try transaction.addBlob(file.hash, byteCount: file.byteCount, at: BlobLocation(.managed, path))
        if known == nil, let media {
            _ = try batch.admit(media, from: Origin(folder: whole.parent, name: FilePath(whole.name), status: status))
        }
        let assets = try transaction.uses(of: blob).compactMap { try transaction.asset($0.asset) }
        return Finding(.unknownFile, "\(whole) is not in the catalog", assets: assets, remedy: "recorded again")
    }

    /// Returns a stored file's name without its suffix: `IMG_0412.HEIC` from `IMG_0412-k3x9q2m7ab.HEIC`.
    static func originalName(of path: FilePath) -> String {
        let name = FileName(path.name)
        let stem = name.stem.replacingOccurrences(of: "-[0-9a-z]{10}$", with: "", options: .regularExpression)
        return name.fileExtension.isEmpty ? stem : "\(stem).\(name.fileExtension)"
    }
}
