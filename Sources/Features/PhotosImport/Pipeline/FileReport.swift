/// The finished report on one input file. `ImportEntry` is its public form, and documents each field.
package struct FileReport: Sendable, Hashable {
    package enum Outcome: Sendable {
        case imported, duplicate, sidecar, skipped, failed
    }

    /// Something that no file stated, and that the import had to infer.
    package enum Guess: Sendable {
        case date, timeZone, partner, name, album
    }

    package let path: String
    package let outcome: Outcome
    package let assetUUID: String?
    package let reason: String?
    package let isDamaged: Bool
    package let isRoutine: Bool
    package let guesses: Set<Guess>
}

/// How far an import has come. `ImportProgress` is its public form.
package struct ProgressCounts: Sendable {
    package var completedFiles = 0
    package var completedBytes = 0
    package var totalFiles = 0
    package var totalBytes = 0
    package var isCounting = true
}

/// The totals of an import's report. `ImportSummary` is its public form.
package struct ImportTotals: Sendable {
    package var newAssets = 0
    package var importedBytes = 0
    package var damagedFiles = 0
    package var missingOriginals = 0
    package var movedFiles = 0
    package var vanishedFiles = 0
    package var purgedFiles = 0
    package var wasCancelled = false
    package var counts: [FileReport.Outcome: Int] = [:]
    package var guesses: [FileReport.Guess: Int] = [:]

    func count(of outcome: FileReport.Outcome) -> Int { counts[outcome] ?? 0 }
}
