import PhotosEngine

/// What a sync did.
public struct SyncSummary: Sendable {
    /// The number of changes that came from other devices. Each is about one asset, album or folder.
    public let receivedChanges: Int
    /// The number of changes that this device sent. Each is about one asset, album or folder.
    public let sentChanges: Int
    /// The number of originals and edits that were uploaded.
    public let uploadedFiles: Int
    /// The size of ``uploadedFiles``.
    public let uploadedBytes: Int
    /// The number of purged files that were removed from the remote.
    public let prunedFiles: Int
    /// The size of ``prunedFiles``.
    public let prunedBytes: Int
    /// Whether the remote has something purged that is still within its waiting time.
    public let hasPurgesWaiting: Bool
    /// What could not be exchanged, such as a damaged file, and each original that the remote has lost. All else was
    /// exchanged, and the next sync tries these again.
    public let problems: [String]
    /// What a person should know, such as that a clock is wrong.
    public let warnings: [String]

    /// - Parameter obstaclesAreProblems: Whether pruning was asked for, so that what keeps it from its end is a
    ///   failure.
    init(_ outcome: SyncOutcome, obstaclesAreProblems: Bool = false) {
        receivedChanges = outcome.received
        sentChanges = outcome.sent
        uploadedFiles = outcome.uploadedFiles
        uploadedBytes = outcome.uploadedBytes
        prunedFiles = outcome.pruned.removedFiles
        prunedBytes = outcome.pruned.removedBytes
        hasPurgesWaiting = outcome.pruned.isWaitingForTime
        problems = outcome.problems + (obstaclesAreProblems ? outcome.pruned.obstacles : [])
        warnings = outcome.warnings + (obstaclesAreProblems ? [] : outcome.pruned.obstacles)
    }
}
