/// What became of one input file.
public struct ImportEntry: Sendable, Hashable {
    /// What the import did with a file.
    public enum Outcome: String, Sendable, CaseIterable {
        /// The file is in the library now, as a new asset or as the other half of a pair.
        case imported
        /// The library already had the same bytes.
        case duplicate
        /// The file describes another, and what it says was applied.
        case sidecar
        /// It is not a picture, video or sound, or it was purged from the library.
        case skipped
        /// It may be one, but could not be taken in.
        case failed
    }

    /// Something that no file stated, and that the import had to infer.
    public enum Guess: String, Sendable, CaseIterable {
        /// The date comes from the file's name or its modification time.
        case date
        /// The offset from UTC is that of the library's `timezone` setting.
        case timeZone
        /// The file was joined to an asset by its name, with no identifier or recipe to prove it.
        case partner
        /// The name is not UTF-8, and was read as Windows Latin-1.
        case name
        /// Its album is named after a folder of a Takeout, whose own JSON is not there. For the list of an iCloud
        /// album: a name in it is that of several photos.
        case album
    }

    /// The file's path. Bytes that are not UTF-8 appear as U+FFFD.
    public let path: String
    /// What the import did with the file.
    public let outcome: Outcome
    /// The local identifier of the asset that has the file. In a dry run, nil for a file that is not there yet.
    public let assetIdentifier: String?
    /// Why the file was not imported, or what there is to know about one that was.
    public let reason: String?
    /// The file was kept, although its pixels, or a sidecar's fields, cannot be read in full.
    public let isDamaged: Bool
    /// The reason is one that a person need not read, as for each preview in an Apple library.
    public internal(set) var isRoutine = false
    /// What was inferred about a file that is new to the library.
    public internal(set) var guesses: Set<Guess> = []
}

/// How far an import has come. A file counts as complete when it has been read, shortly before it is reported.
public struct ImportProgress: Sendable, Hashable {
    /// The number of files that have been read.
    public internal(set) var completedFiles = 0
    /// The number of bytes that have been read.
    public internal(set) var completedBytes = 0
    /// The number of files that have been found so far.
    public internal(set) var totalFiles = 0
    /// The size of the files that have been found so far.
    public internal(set) var totalBytes = 0
    /// The folders are still being counted, so the totals may grow.
    public internal(set) var isCounting = true
}

/// The totals of an import's report.
public struct ImportSummary: Sendable, Hashable {
    /// The assets that the import made. The two files of a pair make one. A dry run says how many it would make.
    public internal(set) var newAssets = 0
    /// The size of the imported files.
    public internal(set) var importedBytes = 0
    /// The imported files whose pixels cannot be read in full.
    public internal(set) var damagedFiles = 0
    /// The assets of an Apple library or an export whose original is not there. They keep their metadata.
    public internal(set) var missingOriginals = 0
    /// The files that were imported in place or synced, and have been found in a new place.
    public internal(set) var movedFiles = 0
    /// The files that were imported in place or synced, and are no longer in the folders.
    public internal(set) var vanishedFiles = 0
    /// The skipped files that had been purged from the library.
    public internal(set) var purgedFiles = 0
    /// The import stopped early. Files that it did not report are not in the library.
    public internal(set) var wasCancelled = false
    var counts: [ImportEntry.Outcome: Int] = [:]
    var guesses: [ImportEntry.Guess: Int] = [:]

    /// How many files had this outcome.
    public func count(of outcome: ImportEntry.Outcome) -> Int { counts[outcome] ?? 0 }

    /// How many files needed this guess.
    public func count(guessing guess: ImportEntry.Guess) -> Int { guesses[guess] ?? 0 }
}
