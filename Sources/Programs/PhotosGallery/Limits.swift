/// The gallery's bounds. docs/owner/limits.md and docs/owner/gallery.md state them.
enum Limits {
    static let connections = 256
    static let idleSeconds = 30
    /// For the headers of a connection's first request.
    static let headerSeconds = 10
    static let jsonBytes = 1 << 20
    static let uploadBytes = 64 << 30
    static let textBytes = 10_000

    static let assetsInPage = 500
    static let albumsInPage = 200
    static let daysInPage = 10_000
    /// In a page, and in one change.
    static let ids = 10_000
    static let imageSide = 16_384

    /// Downloads and conversions at once.
    static let jobs = 8
    /// How long a job goes on after a client last asked about it.
    static let jobPatienceSeconds = 15.0

    static let snapshots = 16
    /// A snapshot keeps the library's history from being trimmed, so an unused one must go.
    static let snapshotIdleSeconds = 600.0
    static let thumbnailCacheBytes = 64 << 20
    static let videoCopyBytes = 4 << 30
}
