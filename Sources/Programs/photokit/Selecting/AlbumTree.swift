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
        self.titles = titles.filter { !$0.isEmpty }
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

    /// One of the person's albums, or else a smart, shared or synced album of that title.
    func album(_ text: String) throws -> PHAssetCollection {
        if let own = try find(text, as: PHAssetCollection.self) { return own }
        let others = Self.looseAlbums(.smartAlbum) + Self.looseAlbums(.album)
        guard let other = try Self.find(text, as: PHAssetCollection.self, among: others) else {
            throw Failure("there is no album '\(text)': see `photokit albums`, also with --smart or --others")
        }
        return other
    }

    func collection(_ text: String) throws -> PHCollection {
        guard let found = try find(text, as: PHCollection.self) else {
            throw Failure("there is no album or folder '\(text)': see `photokit albums`")
        }
        return found
    }

    /// Finds a collection by its path, or else by its ID. Titles can repeat, so this throws when more than one fits.
    func find<Kind: PHCollection>(_ text: String, as kind: Kind.Type) throws -> Kind? {
        try Self.find(text, as: kind, among: nodes)
    }

    /// The fewest characters that count as the start of an ID. With fewer, a title such as `2024` could pass for one.
    private static let shortestID = 8

    private static func find<Kind: PHCollection>(_ text: String, as kind: Kind.Type, among nodes: [Node]) throws
        -> Kind?
    {
        let titles = AlbumPath(parsing: text).titles
        let id = text.uppercased()
        var matches = nodes.filter { $0.path == titles && $0.collection is Kind }
        if matches.isEmpty, id.count >= shortestID {
            matches = nodes.filter { $0.collection.localIdentifier.hasPrefix(id) && $0.collection is Kind }
        }
        guard matches.count <= 1 else {
            let lines = matches.map { "\n  \($0.collection.localIdentifier)  \($0.kind)" }
            throw Failure("'\(text)' fits more than one album or folder. Use one of these IDs:\(lines.joined())")
        }
        return matches.first?.collection as? Kind
    }

    /// Creates an album or a folder, and the folders above it that are missing. Returns its identifier.
    func create(_ path: AlbumPath, asFolder: Bool, in library: PHPhotoLibrary) throws -> String {
        guard let title = path.titles.last else { throw UsageError("the path has no title") }
        var missing = path.titles.dropLast()
        var parent = PHCollectionList?.none
        for length in 1..<path.titles.count {
            guard
                let folder = try find(
                    AlbumPath(Array(path.titles.prefix(length))).description, as: PHCollectionList.self)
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
