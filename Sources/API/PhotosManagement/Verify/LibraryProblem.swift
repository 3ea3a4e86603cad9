import Photos
import PhotosCatalog
import PhotosEngine

/// One thing that a ``LibraryVerifier`` found wrong.
public struct LibraryProblem: Sendable, Hashable, CustomStringConvertible {
    /// Later versions may add kinds.
    public struct Kind: RawRepresentable, Sendable, Hashable {
        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }

        init(_ kind: Finding.Kind) { rawValue = kind.rawValue }

        public static let catalog = Kind(.catalog)
        public static let missingFile = Kind(.missingFile)
        public static let damagedFile = Kind(.damagedFile)
        /// A file among the originals that the catalog does not know.
        public static let unknownFile = Kind(.unknownFile)
        public static let remote = Kind(.remote)
        public static let cache = Kind(.cache)
    }

    /// An asset that a problem affects.
    public struct Asset: Sendable, Hashable {
        public let localIdentifier: String
        public let filename: String
    }

    public let kind: Kind
    /// Names the file and the cause.
    public let description: String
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
    public internal(set) var assets = 0
    public internal(set) var files = 0
    public internal(set) var totalFiles = 0
    /// How much was hashed.
    public internal(set) var bytes = 0
    /// Originals that another library named, and that an import did not find. They are not counted as problems.
    public internal(set) var absentFiles = 0
    public internal(set) var thumbnailsMade = 0
    /// Problems that stand, and problems that were mended.
    public internal(set) var problems = 0
    public internal(set) var repairs = 0

    func with(_ totals: VerificationTotals) -> Self {
        Self(
            assets: totals.assets, files: totals.files, totalFiles: totals.expectedFiles, bytes: totals.bytes,
            absentFiles: totals.neverSeenFiles, thumbnailsMade: totals.thumbnailsMade, problems: problems,
            repairs: repairs)
    }
}
