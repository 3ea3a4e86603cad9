import Photos
import PhotosManagement
import PhotosSearch

/// The assets that a command works on: those that meet every criterion given.
struct Selection {
    static let options = [predicate, album, search, like, likeAsset] + shorthands + [missing, all, limit]
    static let help = """
        A SELECTION is any of ID…, --where, --album, --search, --like, --like-asset, --since, --until, --year,
        --type, --missing and --all. An asset must meet all that are given.
        An ID is a local identifier, its UUID, or a unique start of that.
        """

    private static let predicate = Option(
        "where", "FORMAT", summary: "An NSPredicate format, such as 'favorite == YES'")
    private static let album = Option("album", "PATH", summary: "An album, by its title, as Folder/Album or by its ID")
    private static let search = Option(
        "search", "TEXT", summary: "Words, dates, kinds, people, places, cameras or text in the picture")
    private static let like = Option("like", "TEXT", summary: "What the picture shows, in any language; the best first")
    private static let likeAsset = Option("like-asset", "ID", summary: "Pictures like this one; the best first")
    private static let limit = Option("limit", "N", summary: "At most N; with --like, the best N however weak")
    private static let missing = Option("missing", summary: "Assets whose original is missing")
    private static let all = Option("all", summary: "Also hidden, deleted, synced and shared assets, and whole bursts")

    private let ids: [String]
    private let predicates: [NSPredicate]
    private let albumPath: String?
    private let searchText: String?
    private let description: String?
    private let exampleID: String?
    private let limit: Int?
    private let takesOnlyMissing: Bool
    private let takesAll: Bool

    /// - Parameters:
    ///   - ids: The operands that are IDs, if not all are.
    ///   - onlyReads: Whether the command changes nothing, and so may take a selection whose extent is a model's guess.
    init(_ arguments: Arguments, ids: [String]? = nil, onlyReads: Bool = false) throws {
        self.ids = ids ?? arguments.operands
        takesOnlyMissing = arguments.has(Self.missing)
        let formats: [NSPredicate] = try arguments.all(Self.predicate).map { format in
            do { return try .forAssets(format: format) } catch { throw UsageError("--where: \(error)") }
        }
        predicates = try formats + Self.predicates(ofShorthandsIn: arguments)
        albumPath = try arguments.text(Self.album)
        searchText = try arguments.value(Self.search, form: "some words") { $0.allSatisfy(\.isWhitespace) ? nil : $0 }
        takesAll = arguments.has(Self.all)
        description = try arguments.value(Self.like, form: "some words") { $0.allSatisfy(\.isWhitespace) ? nil : $0 }
        exampleID = try arguments.text(Self.likeAsset)
        limit = try arguments.count(Self.limit)
        guard description == nil || exampleID == nil else { throw UsageError("give --like or --like-asset, not both") }
        if !onlyReads, isRanked != (limit != nil) {
            throw UsageError(
                isRanked
                    ? "a selection by content has no sure end: see it with `photokit list`, and then add --limit N"
                    : "here --limit goes only with --like or --like-asset")
        }
    }

    var isLiteralSearch: Bool { searchText != nil && !isRanked }
    private var isRanked: Bool { description != nil || exampleID != nil }

    var isEmpty: Bool {
        ids.isEmpty && predicates.isEmpty && albumPath == nil && searchText == nil && !takesOnlyMissing && !takesAll
            && !isRanked
    }

    /// Returns the selection, or throws if it is empty, so that a command cannot take the whole library by an
    /// oversight.
    func required() throws -> Selection {
        guard !isEmpty else { throw UsageError("say which assets: ID…, --where, --album, --search, --year or --all") }
        return self
    }

    /// Fetches the selected assets. Those named by ID are found even if hidden or deleted. With `onlyDeleted`, it looks
    /// in Recently Deleted.
    func fetch(sortedBy sorts: [NSSortDescriptor] = [], onlyDeleted: Bool = false) throws -> PHFetchResult<PHAsset> {
        // To a fetch, a limit of 0 means that there is none.
        guard limit != 0 else { return PHFetchResult() }
        let options = takesAll || onlyDeleted || !ids.isEmpty ? Self.everything : PHFetchOptions()
        var parts = predicates
        if !ids.isEmpty {
            let assets = try ids.map(Self.asset)
            if onlyDeleted, let kept = assets.first(where: { !$0.isDeleted }) {
                throw Failure("\(kept.filename) is not in Recently Deleted")
            }
            parts.append(NSPredicate(format: "SELF IN %@", assets))
        }
        if takesOnlyMissing {
            let identifiers = try PHPhotoLibrary.shared().identifiersOfAssetsWithMissingOriginals()
            parts.append(NSPredicate(format: "localIdentifier IN %@", identifiers))
        }
        if onlyDeleted { parts.append(NSPredicate(format: "trashedDate != nil")) }
        if !parts.isEmpty { options.predicate = NSCompoundPredicate(andPredicateWithSubpredicates: parts) }
        options.sortDescriptors = sorts
        options.fetchLimit = limit ?? 0
        options.ranking = try ranking()
        options.searchText = searchText
        guard let albumPath else { return PHAsset.fetchAssets(with: options) }
        return PHAsset.fetchAssets(in: try AlbumTree().album(albumPath), options: options)
    }

    private func ranking() throws -> ContentRanking? {
        let library = PHPhotoLibrary.shared()
        if let exampleID { return try library.ranking(like: Self.asset(exampleID)) }
        guard let description else { return nil }
        let ranking = try library.ranking(byDescription: description)
        guard try library.analyzedFileCount() > 0 else {
            throw Failure("no photo has been analysed: run `photokit analyze`")
        }
        return ranking
    }

    /// Fetches the selected assets, with those named by ID in the order typed, which matters for an album.
    func fetchInGivenOrder() throws -> PHFetchResult<PHAsset> {
        let selected = try fetch()
        guard ids.count > 1 else { return selected }
        let ordered = try ids.map(Self.asset).filter(selected.contains)
        return PHAsset.fetchAssets(in: .transientAssetCollection(with: ordered, title: nil), options: Self.everything)
    }

    /// The asset whose identifier starts with `id`. Throws unless there is exactly one.
    static func asset(_ id: String) throws -> PHAsset {
        let start = id.trimmed.uppercased()
        let options = everything
        options.predicate = NSPredicate(format: "localIdentifier BEGINSWITH %@", start)
        options.fetchLimit = 6
        let matches = start.isEmpty ? [] : PHAsset.fetchAssets(with: options).objects
        guard let match = matches.first else { throw Failure("no asset has the ID '\(id)'") }
        guard matches.count == 1 else {
            let lines = matches.map { "\n  \($0.localIdentifier)  \($0.filename)" }
            throw Failure("the ID '\(id)' fits more than one asset, such as:\(lines.joined())")
        }
        return match
    }

    /// Options that leave no asset out.
    static var everything: PHFetchOptions {
        let options = PHFetchOptions()
        options.includeHiddenAssets = true
        options.includeAllBurstAssets = true
        options.includeRecentlyDeletedAssets = true
        options.includeAssetSourceTypes = [.typeUserLibrary, .typeCloudShared, .typeiTunesSynced]
        return options
    }
}

extension PHFetchResult {
    var objects: [ObjectType] { (0..<count).map(object(at:)) }
}

extension PHAsset {
    var isDeleted: Bool { extendedMetadata.trashedDate != nil }
}

extension PHFetchResult<PHAsset> {
    /// The assets that allow an operation. It prints how many do not, and throws if none does.
    func changeable(by operation: PHAssetEditOperation) throws -> [PHAsset] {
        let assets = objects.filter { !$0.isDeleted && $0.canPerform(operation) }
        guard assets.count < count else { return assets }
        let message = "\(counted(count - assets.count, "asset")) cannot be changed: deleted, shared or synced"
        guard !assets.isEmpty else { throw Failure(message) }
        Terminal.printError(message)
        return assets
    }
}
