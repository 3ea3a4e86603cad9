import Photos
import PhotosCatalog
import PhotosEngine

/// One thing that a ``LibraryVerifier`` found wrong.
public struct LibraryProblem: Sendable, Hashable, CustomStringConvertible {
    /// The part of the library that a problem affects. Later versions may add kinds.
    public struct Kind: RawRepresentable, Sendable, Hashable {
        /// The kind's name, as `photokit verify --json` prints it.
        public let rawValue: String

        /// Makes a kind from its name.
        public init(rawValue: String) { self.rawValue = rawValue }

        init(_ kind: Finding.Kind) { rawValue = kind.rawValue }

        /// The catalog is damaged, or disagrees with itself.
        public static let catalog = Kind(.catalog)
        /// A file that the catalog lists is not there.
        public static let missingFile = Kind(.missingFile)
        /// A file no longer has the bytes that it was added with.
        public static let damagedFile = Kind(.damagedFile)
        /// A file among the originals that the catalog does not know.
        public static let unknownFile = Kind(.unknownFile)
        /// Something is wrong with the remote, or with its copy of a file.
        public static let remote = Kind(.remote)
        /// Something is wrong with the cache of thumbnails.
        public static let cache = Kind(.cache)
    }

    /// An asset that a problem affects.
    public struct Asset: Sendable, Hashable {
        /// The identifier that fetches the asset.
        public let localIdentifier: String
        /// The name of the asset's original.
        public let filename: String
    }

    /// The part of the library that is affected.
    public let kind: Kind
    /// Names the file and the cause.
    public let description: String
    /// The assets that are affected. Empty for a problem that belongs to none.
    public let assets: [Asset]
    /// What a repair did about it. Nil while the problem stands.
    public let remedy: String?

    init(_ finding: Finding) {
        kind = Kind(finding.kind)
        description = finding.description
        remedy = finding.remedy
        assets = finding.assets.map { Asset(localIdentifier: LocalIdentifier.ofAsset($0.uuid), filename: $0.filename) }
    }
}

/// What a ``LibraryVerifier`` has checked so far.
public struct VerificationSummary: Sendable, Hashable {
    /// How many assets have been checked.
    public internal(set) var assets = 0
    /// How many files have been checked.
    public internal(set) var files = 0
    /// How many files there are to check.
    public internal(set) var totalFiles = 0
    /// How much was hashed.
    public internal(set) var bytes = 0
    /// Originals that another library named, and that an import did not find. They are not counted as problems.
    public internal(set) var absentFiles = 0
    /// How many missing thumbnails a repair has made.
    public internal(set) var thumbnailsMade = 0
    /// How many problems were found and not repaired.
    public internal(set) var problems = 0
    /// How many problems were repaired.
    public internal(set) var repairs = 0

    /// A copy with the engine's latest totals, which keeps the counts of problems and repairs.
    func with(_ totals: VerificationTotals) -> Self {
        Self(
            assets: totals.assets, files: totals.files, totalFiles: totals.expectedFiles, bytes: totals.bytes,
            absentFiles: totals.neverSeenFiles, thumbnailsMade: totals.thumbnailsMade, problems: problems,
            repairs: repairs)
    }
}
