import Photos
import PhotosManagement

extension Command {
    static let `import` = Command(
        name: "import", operands: "PATH…", summary: "Copy photos and videos into the library",
        details: """
            Types are told by content, and duplicates by hash. The source is never changed. A bad file is
            reported, and the rest arrive. Ctrl-C keeps what is done, and the next run carries on.
            """,
        options: [.intoAlbum, .dryRun, .json], example: "photokit import ~/Pictures --album Trips/2025"
    ) { arguments in
        let paths = try arguments.operands("PATH", andMore: true)
        if paths.contains("") { throw UsageError("a PATH is empty") }
        let isDryRun = arguments.has(.dryRun)
        try arguments.withLibrary { library in
            let album = isDryRun ? nil : try arguments.text(.intoAlbum).map { try findOrCreateAlbum($0, in: library) }
            let importer = PhotoImporter(library: library, options: .init(album: album, isDryRun: isDryRun))
            let (bar, interruption) = (ProgressBar(), Interruption { importer.cancel() })
            defer { withExtendedLifetime(interruption, bar.erase) }
            let draw: ((ImportProgress) -> Void)? = Terminal.showsProgress ? { bar.draw($0) } : nil
            let summary = try importer.run(paths.map { URL(fileURLWithPath: $0) }, progress: draw) {
                if arguments.has(.json) { printJSON($0) } else { mention($0) }
            }
            Terminal.note(describe(summary, isDryRun: isDryRun))
            if summary.count(of: .failed) > 0 || summary.wasCancelled { throw PartialFailure() }
        }
    }
}

extension Option {
    fileprivate static let intoAlbum = Option("album", "PATH", summary: "Also add them to this album, made if need be")
    fileprivate static let dryRun = Option("dry-run", summary: "Report what would happen, and change nothing")
}

private func findOrCreateAlbum(_ path: String, in library: PHPhotoLibrary) throws -> PHAssetCollection {
    let tree = AlbumTree()
    if let album = try tree.find(path, as: PHAssetCollection.self) { return album }
    let identifier = try tree.create(AlbumPath(parsing: path), asFolder: false, in: library)
    return try AlbumTree().album(identifier)
}

private func printJSON(_ entry: ImportEntry) {
    let object: JSONObject = [
        "path": entry.path, "outcome": entry.outcome.rawValue, "asset": entry.assetIdentifier, "reason": entry.reason,
    ]
    Terminal.print(object.json)
    Terminal.flush()
}

/// Says nothing of a file that went as expected.
private func mention(_ entry: ImportEntry) {
    // A copy in Recently Deleted will not last, and the person may be about to wipe the source.
    let isSafeDuplicate = entry.outcome == .duplicate && entry.reason?.contains("in Recently Deleted") != true
    guard let reason = entry.reason, !isSafeDuplicate, entry.outcome != .sidecar, !entry.isRoutine else { return }
    Terminal.note("\(entry.isDamaged ? "damaged" : entry.outcome.rawValue): \(entry.path): \(reason)".printable)
}

private func describe(_ summary: ImportSummary, isDryRun: Bool) -> String {
    let files = "\(counted(summary.count(of: .imported), "file")) (\(byteSize(summary.importedBytes)))"
    let head = isDryRun ? "Would import \(files)" : "Imported \(files) as \(counted(summary.newAssets, "new asset"))"
    let others = [
        (summary.damagedFiles, "damaged but kept"), (summary.count(of: .duplicate), "already in the library"),
        (summary.count(of: .sidecar), "applied as sidecars"), (summary.count(of: .skipped), "skipped"),
        (summary.count(of: .failed), "failed"), (summary.missingOriginals, "without an original"),
    ]
    return ([head] + others.filter { $0.0 > 0 }.map { "\($0) \($1)" }).joined(separator: ", ")
        + (summary.wasCancelled ? ". Stopped early: run it again to go on." : ".")
}

extension ProgressBar {
    fileprivate func draw(_ progress: ImportProgress) {
        let fraction = Double(progress.completedBytes) / Double(max(1, progress.totalBytes))
        draw(
            done: progress.completedFiles, of: progress.totalFiles, fraction: progress.isCounting ? nil : fraction,
            bytes: progress.completedBytes)
    }
}
