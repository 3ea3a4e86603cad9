/// The catalog's settings that belong to sync.
enum SyncSetting {
    static let device = "sync-device"
    /// Which folder on which machine the device identifier was made for.
    static let home = "sync-home"
    /// Present while uploads may have reached the remote unrecorded.
    static let uploading = "sync-uploading"
    /// Present from a push until the originals have been brought within their budget.
    static let owesEviction = "sync-owes-eviction"
    /// Present while recorded copies may be missing from the remote.
    static let distrust = "sync-distrust"
    /// The catalog's clock when everything had last been sent.
    static let pushedClock = "sync-pushed-clock"
    /// The last asset that has been checked for other halves of its shot.
    static let halvesChecked = "sync-halves-checked"
    /// How many segments the last known snapshot covers.
    static let snapshot = "sync-snapshot"
    /// Present once a damaged segment or snapshot has been found, until a new snapshot has replaced it.
    static let owesSnapshot = "sync-owes-snapshot"
    /// The device identifier whose record is known to have reached the remote.
    static let registered = "sync-registered"
    /// The identifiers under which this library may have a record in the remote.
    static let records = "sync-records"
    /// The position that this device's record acknowledges.
    static let acknowledged = "sync-acknowledged"
    /// Present once all earlier purges have been recorded as prunable.
    static let hasNotedPurges = "sync-has-noted-purges"
    /// Where the audit goes on in the remote's listing.
    static let auditCursor = "sync-audit-page"
    /// How far the rolling check has come.
    static let check = "sync-check"
}
