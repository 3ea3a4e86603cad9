/// What became of one file of an export.
public struct ExportEntry: Sendable, Hashable {
    /// What the export did with a file.
    public enum Outcome: String, Sendable, CaseIterable {
        /// This export wrote it.
        case written
        /// It was there already.
        case unchanged
        /// An earlier export wrote it under another name.
        case moved
        /// An earlier export wrote it, and it is no longer the asset's, or no longer belongs in that place.
        case removed
        /// The library has never had this file, as for an original that was only in iCloud.
        case missing
        /// It could not be written. The entry's reason says why.
        case failed
    }

    /// The file's absolute path.
    public let path: String
    /// What the export did with the file.
    public let outcome: Outcome
    /// The local identifier of the file's asset.
    public let assetIdentifier: String
    /// Why the file was not written, or what there is to know about one that was.
    public let reason: String?
}

/// The totals of an export's report.
public struct ExportSummary: Sendable, Hashable {
    /// The size of the files that this export wrote.
    public internal(set) var writtenBytes = 0
    /// The export stopped early.
    public internal(set) var wasCancelled = false
    var counts: [ExportEntry.Outcome: Int] = [:]

    /// How many files had this outcome.
    public func count(of outcome: ExportEntry.Outcome) -> Int { counts[outcome] ?? 0 }
}
