import PhotosEngine

/// How far a sync has come.
public struct SyncProgress: Sendable {
    /// The steps of a sync, in order. One with nothing to do is left out.
    public enum Stage: Sendable { case receivingChanges, receivingThumbnails, sending }

    /// The step under way.
    public let stage: Stage
    /// Of this stage: batches when receiving, and assets and collections when sending.
    public let completedItems: Int
    /// How many items this stage has.
    public let totalItems: Int
    /// Since the sync began, in both directions.
    public let transferredBytes: Int

    init(_ reading: TransferMeter.Reading) {
        stage =
            switch reading.stage {
            case .receiving: .receivingChanges
            case .thumbnails: .receivingThumbnails
            case .sending: .sending
            }
        (completedItems, totalItems, transferredBytes) = (reading.completed, reading.total, reading.bytes)
    }
}

/// What a sync did.
public struct SyncSummary: Sendable {
    /// Each change is about one asset, album or folder.
    public let receivedChanges: Int
    /// Each change is about one asset, album or folder.
    public let sentChanges: Int
    /// Originals and edits.
    public let uploadedFiles: Int
    /// The size of ``uploadedFiles``.
    public let uploadedBytes: Int
    /// What could not be exchanged, such as a damaged file. All else was, and the next sync tries these again.
    public let problems: [String]
    /// What a person should know, such as that a clock is wrong.
    public let warnings: [String]

    init(_ outcome: SyncOutcome) {
        (receivedChanges, sentChanges) = (outcome.received, outcome.sent)
        (uploadedFiles, uploadedBytes) = (outcome.uploadedFiles, outcome.uploadedBytes)
        (problems, warnings) = (outcome.problems, outcome.warnings)
    }
}
