import Photos

/// `Folder/Album`, with `\/` for a slash in a title and `\\` for a backslash.
struct AlbumPath: CustomStringConvertible {
    let titles: [String]

    init(_ titles: [String]) { self.titles = titles }

    init(parsing text: String) {
        var titles = [""]
        var rest = text[...]
        while let character = rest.popFirst() {
            if character == "/" {
                titles.append("")
            } else {
                let isEscape = character == "\\" && (rest.first == "/" || rest.first == "\\")
                titles[titles.count - 1].append(isEscape ? rest.removeFirst() : character)
            }
        }
        self.titles = titles.map(\.trimmed).filter { !$0.isEmpty }
    }

    var description: String {
        titles.map { $0.replacing("\\", with: "\\\\").replacing("/", with: "\\/") }.joined(separator: "/")
    }
}

/// The person's albums and folders, each with its path.
struct AlbumTree {
    struct Node {
        let collection: PHCollection
        let path: [String]

        var kind: String {
            guard let album = collection as? PHAssetCollection else { return "folder" }
            return switch album.assetCollectionSubtype {
            case .albumRegular: "album"
            case .albumSyncedFaces: "person"
            case .albumCloudShared: "sharedAlbum"
            case .albumSyncedAlbum: "syncedAlbum"
            case .albumSyncedEvent: "syncedEvent"
            case .albumImported: "imported"
            case .albumMyPhotoStream: "photoStream"
            default: "smartAlbum"
            }
        }
    }

    /// Each folder is followed by what it holds.
    let nodes: [Node]
    private let indexByIdentifier: [String: Int]

    init() {
        func nodes(of children: PHFetchResult<PHCollection>, in path: [String]) -> [Node] {
            children.objects.reversed().map { Node(collection: $0, path: path + [$0.localizedTitle ?? ""]) }
        }
        var pending = nodes(of: PHCollection.fetchTopLevelUserCollections(with: nil), in: [])
        var found = [Node]()
        while let node = pending.popLast() {
            found.append(node)
            guard let folder = node.collection as? PHCollectionList else { continue }
            pending += nodes(of: PHCollection.fetchCollections(in: folder, options: nil), in: node.path)
        }
        self.nodes = found
        indexByIdentifier = Dictionary(found.enumerated().map { ($1.collection.localIdentifier, $0) }) { $1 }
    }

    /// The paths of the albums that contain an asset. They are in the order of the tree, which is the same on every
    /// device and after an export.
    func paths(containing asset: PHAsset) -> [[String]] {
        guard !nodes.isEmpty else { return [] }
        return PHAssetCollection.fetchAssetCollectionsContaining(asset, with: .album, options: nil).objects
            .compactMap { indexByIdentifier[$0.localIdentifier] }.sorted().map { nodes[$0].path }
    }

    /// The albums of a type that are outside the tree, because the person did not make them.
    static func looseAlbums(_ type: PHAssetCollectionType) -> [Node] {
        PHAssetCollection.fetchAssetCollections(with: type, subtype: .any, options: nil).objects
            .filter { $0.assetCollectionSubtype != .albumRegular }
            .map { Node(collection: $0, path: [$0.localizedTitle ?? ""]) }
    }

    /// One of the person's albums, or a smart, shared or synced album. A whole path counts before a title alone.
    func album(_ text: String) throws -> PHAssetCollection {
        if let own = try Self.find(text, as: PHAssetCollection.self, among: nodes, by: [.path]) { return own }
        let others = Self.looseAlbums(.smartAlbum) + Self.looseAlbums(.album)
        if let found = try Self.find(text, as: PHAssetCollection.self, among: others, by: [.path])
            ?? find(text, as: PHAssetCollection.self) ?? Self.find(text, as: PHAssetCollection.self, among: others)
        {
            return found
        }
        let hint = Self.suggestion(for: text, among: nodes.filter(\.collection.canContainAssets) + others)
        throw Failure("there is no album '\(text)'\(hint ?? ": see `photokit albums`, also with --smart or --others")")
    }

    func collection(_ text: String) throws -> PHCollection {
        guard let found = try find(text, as: PHCollection.self) else {
            let hint = Self.suggestion(for: text, among: nodes)
            throw Failure("there is no album or folder '\(text)'\(hint ?? ": see `photokit albums`")")
        }
        return found
    }

    func folder(_ text: String) throws -> PHCollectionList {
        guard let found = try find(text, as: PHCollectionList.self) else {
            let hint = Self.suggestion(for: text, among: nodes.filter(\.collection.canContainCollections))
            throw Failure("there is no folder '\(text)'\(hint ?? ": make it with `photokit album create --folder`")")
        }
        return found
    }

    /// Finds a collection by its path, its ID or the end of its path. Titles can repeat, so this throws when more than
    /// one fits.
    func find<Kind: PHCollection>(_ text: String, as kind: Kind.Type) throws -> Kind? {
        try Self.find(text, as: kind, among: nodes)
    }

    /// The ways in which text can name a collection, the surest first.
    private enum Match: CaseIterable {
        case path, identifier, endOfPath, endOfPathInAnyCase

        /// The fewest characters that count as the start of an ID. With fewer, a title such as `2024` could pass for
        /// one.
        private static let shortestID = 8

        func holds(for text: String, titles: [String], node: Node) -> Bool {
            let end = node.path.suffix(self == .path ? .max : titles.count).map(\.trimmed)
            // A slash in front says that the path is whole.
            let mayBePartial = !text.hasPrefix("/") && !titles.isEmpty
            return switch self {
            case .path: end == titles
            case .identifier:
                text.count >= Self.shortestID && node.collection.localIdentifier.hasPrefix(text.uppercased())
            case .endOfPath: mayBePartial && end == titles
            case .endOfPathInAnyCase: mayBePartial && end.map { $0.lowercased() } == titles.map { $0.lowercased() }
            }
        }
    }

    private static func find<Kind: PHCollection>(
        _ text: String, as kind: Kind.Type, among nodes: [Node], by ways: [Match] = Match.allCases
    ) throws -> Kind? {
        let titles = AlbumPath(parsing: text).titles
        for way in ways {
            let matches = nodes.filter {
                $0.collection is Kind && way.holds(for: text.trimmed, titles: titles, node: $0)
            }
            guard matches.count <= 1 else {
                let lines = matches.map { "\n  \($0.collection.localIdentifier)  \($0.kind)  \(AlbumPath($0.path))" }
                throw Failure("'\(text)' fits more than one album or folder. Use one of these IDs:\(lines.joined())")
            }
            if let match = matches.first { return match.collection as? Kind }
        }
        return nil
    }

    /// The end of a message that offers the path whose end is closest to the text. Nil if none is close.
    private static func suggestion(for text: String, among nodes: [Node]) -> String? {
        let typed = AlbumPath(parsing: text).titles
        for length in [typed.count, 1] {
            let ends = nodes.map { AlbumPath($0.path.suffix(length)).description }
            guard let end = AlbumPath(typed.suffix(length)).description.closest(among: ends),
                let index = ends.firstIndex(of: end)
            else { continue }
            return ". Did you mean '\(AlbumPath(nodes[index].path))'?"
        }
        return nil
    }

    /// Creates an album or a folder, and the folders above it that are missing. Returns its identifier.
    func create(_ path: AlbumPath, asFolder: Bool, in library: PHPhotoLibrary) throws -> String {
        guard let title = path.titles.last else { throw UsageError("the path has no title") }
        var missing = path.titles.dropLast()
        var parent = PHCollectionList?.none
        for length in 1..<path.titles.count {
            let above = AlbumPath(Array(path.titles.prefix(length))).description
            guard let folder = try Self.find(above, as: PHCollectionList.self, among: nodes, by: [.path, .identifier])
            else { break }
            missing = missing.dropFirst()
            parent = folder
        }
        var identifier = ""
        try library.performChangesAndWait {
            var holder = parent.flatMap(PHCollectionListChangeRequest.init(for:))
            for title in missing + (asFolder ? [title] : []) {
                let folder = PHCollectionListChangeRequest.creationRequestForCollectionList(withTitle: title)
                holder?.addChildCollections([folder.placeholderForCreatedCollectionList])
                holder = folder
                identifier = folder.placeholderForCreatedCollectionList.localIdentifier
            }
            guard !asFolder else { return }
            let album = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: title)
            holder?.addChildCollections([album.placeholderForCreatedAssetCollection])
            identifier = album.placeholderForCreatedAssetCollection.localIdentifier
        }
        return identifier
    }
}
