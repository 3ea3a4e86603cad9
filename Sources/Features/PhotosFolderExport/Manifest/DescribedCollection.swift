import PhotosCatalog

/// An album or a folder as a manifest or another library describes it. Assets and folders are named by UUID.
package struct DescribedCollection: Codable, Sendable, Equatable {
    package var id: String
    package var isFolder: Bool
    /// Apple's raw value.
    package var subtype: Int
    package var title: String?
    package var parent: String?
    package var cover: String?
    package var assets: [String]
    /// True for a person who is hidden, and else nil.
    package var isHidden: Bool?

    package init(
        id: String, isFolder: Bool = false, subtype: Int = CollectionRecord.regularAlbum, title: String? = nil,
        parent: String? = nil, cover: String? = nil, assets: [String] = [], isHidden: Bool = false
    ) {
        self.id = id
        self.isFolder = isFolder
        self.subtype = subtype
        self.title = title
        self.parent = parent
        self.cover = cover
        self.assets = assets
        self.isHidden = isHidden ? true : nil
    }

    package var kind: CollectionKind { isFolder ? .folder : .album }
}
