/// The gallery's bounds. docs/owner/limits.md and docs/owner/gallery.md state them.
enum Limits {
    static let connections = 256
    /// Guests have these besides, so that a crowd of them cannot take the others.
    static let guestConnections = 768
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
    static let guestJobs = 2
    /// How long a job goes on after a client last asked about it.
    static let jobPatienceSeconds = 15.0

    static let snapshots = 16
    /// A snapshot keeps the library's history from being trimmed, so an unused one must go.
    static let snapshotIdleSeconds = 600.0
    static let thumbnailCacheBytes = 64 << 20
    static let videoCopyBytes = 4 << 30
    /// Of one library: the streams that are kept, and the room that their segments take.
    static let videoStreams = 16
    static let videoStreamBytes = 2 << 30

    static let accounts = 100
    /// Each of these is for one account.
    static let links = 500
    static let devices = 100
    static let signIns = 50
    static let sharedAlbums = 200
    static let nameBytes = 255
    static let passwordBytes = 1024
    static let signInSeconds = 31_536_000

    /// What a link takes in, unless its owner chooses another amount.
    static let guestUploadBytes = 2_000_000_000
    /// A smaller file counts as this much of a quota, so that the quota also bounds the number of files.
    static let leastUploadCharge = 10_000
    /// Pictures that are made for guests at once, and zips that they are being sent.
    static let guestRenders = 2
    static let guestArchives = 16
    static let unfinishedUploads = 1000
    static let unfinishedUploadSeconds = 86_400.0

    static let pathDepth = 32
    static let pathBytes = 2048
    /// Of one device: files and folders in its listing, and files that are kept although they are no photos.
    static let listedFiles = 1_000_000
    static let otherFiles = 10_000
}
