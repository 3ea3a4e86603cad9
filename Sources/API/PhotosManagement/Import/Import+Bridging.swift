import Photos
import PhotosImport

// Translates between the public types and those of `PhotosImport`, which has nothing public.

extension ImportOptions {
    init(_ options: PhotoImporter.Options) {
        self.init()
        isDryRun = options.isDryRun
        isInPlace = options.isInPlace
        makesAlbumsFromFolders = options.makesAlbumsFromFolders
        isSynced = options.isSynced
        areFilesTemporary = options.areFilesTemporary
        includesPurgedFiles = options.includesPurgedFiles
    }
}

extension ImportEntry {
    init(_ file: FileReport) {
        path = file.path
        outcome = Outcome(file.outcome)
        assetIdentifier = file.assetUUID.map(LocalIdentifier.ofAsset)
        reason = file.reason
        isDamaged = file.isDamaged
        isRoutine = file.isRoutine
        guesses = Set(file.guesses.map { Guess($0) })
    }
}

extension ImportEntry.Outcome {
    fileprivate init(_ outcome: FileReport.Outcome) {
        switch outcome {
        case .imported: self = .imported
        case .duplicate: self = .duplicate
        case .sidecar: self = .sidecar
        case .skipped: self = .skipped
        case .failed: self = .failed
        }
    }
}

extension ImportEntry.Guess {
    fileprivate init(_ guess: FileReport.Guess) {
        switch guess {
        case .date: self = .date
        case .timeZone: self = .timeZone
        case .partner: self = .partner
        case .name: self = .name
        case .album: self = .album
        }
    }
}

extension ImportProgress {
    init(_ progress: ProgressCounts) {
        completedFiles = progress.completedFiles
        completedBytes = progress.completedBytes
        totalFiles = progress.totalFiles
        totalBytes = progress.totalBytes
        isCounting = progress.isCounting
    }
}

extension ImportSummary {
    init(_ totals: ImportTotals) {
        newAssets = totals.newAssets
        importedBytes = totals.importedBytes
        damagedFiles = totals.damagedFiles
        missingOriginals = totals.missingOriginals
        movedFiles = totals.movedFiles
        vanishedFiles = totals.vanishedFiles
        purgedFiles = totals.purgedFiles
        wasCancelled = totals.wasCancelled
        for (outcome, count) in totals.counts { counts[ImportEntry.Outcome(outcome)] = count }
        for (guess, count) in totals.guesses { guesses[ImportEntry.Guess(guess)] = count }
    }
}
