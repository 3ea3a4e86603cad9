import PhotosEngine

/// How far a sync has come.
public struct SyncProgress: Sendable {
    /// The steps of a sync, in order. One with nothing to do is left out.
    public enum Stage: Sendable {
        /// Reading and applying the changes of other devices.
        case receivingChanges
        /// Downloading the thumbnails of assets that came from other devices.
        case receivingThumbnails
        /// Uploading this device's files and changes.
        case sending
    }

    /// The step under way.
    public let stage: Stage
    /// Of this stage: batches when receiving, and assets and collections when sending.
    public let completedItems: Int
    /// How many items this stage has.
    public let totalItems: Int
    /// Since the sync began, in both directions.
    public let transferredBytes: Int
    /// Why the sync stands still, while it waits to try a request again. Nil otherwise.
    public let waitingReason: String?

    init(_ reading: TransferMeter.Reading) {
        stage =
            switch reading.stage {
            case .receiving: .receivingChanges
            case .thumbnails: .receivingThumbnails
            case .sending: .sending
            }
        completedItems = reading.completed
        totalItems = reading.total
        transferredBytes = reading.bytes
        waitingReason = reading.waitingReason
    }
}
