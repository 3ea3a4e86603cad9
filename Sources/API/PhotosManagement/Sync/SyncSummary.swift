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
    /// What could not be exchanged, such as a damaged file, and each original that the remote has lost. All else was
    /// exchanged, and the next sync tries these again.
    public let problems: [String]
    /// What a person should know, such as that a clock is wrong.
    public let warnings: [String]

    init(_ outcome: SyncOutcome) {
        receivedChanges = outcome.received
        sentChanges = outcome.sent
        uploadedFiles = outcome.uploadedFiles
        uploadedBytes = outcome.uploadedBytes
        problems = outcome.problems
        warnings = outcome.warnings
    }
}
