import PhotosCore

/// The name of one value of an asset or a collection.
///
/// The catalog's clocks and the remote's entries both store these names, so none of them can ever change.
package struct Field: Hashable, Comparable, Sendable, CustomStringConvertible {
    package let name: String

    /// For a name that was stored, and that this version may not know.
    package init(stored name: String) { self.name = name }

    package var description: String { name }

    package static func < (left: Field, right: Field) -> Bool { left.name < right.name }

    package static let favorite = AssetValue.favorite.field
    /// Of an asset or a person.
    package static let hidden = AssetValue.hidden.field
    /// Of an asset or a collection.
    package static let title = AssetValue.title.field
    package static let caption = AssetValue.caption.field
    package static let keywords = AssetValue.keywords.field
    package static let people = AssetValue.people.field
    package static let rating = AssetValue.rating.field
    package static let date = AssetValue.date.field
    package static let location = AssetValue.location.field
    package static let style = AssetValue.style.field
    package static let represents = AssetValue.represents.field
    package static let trashed = Field(stored: "trashed")

    // These are only in an asset's entry in the remote.
    package static let facts = Field(stored: "facts")
    package static let added = Field(stored: "added")
    package static let modified = Field(stored: "modified")
    package static let imported = Field(stored: "imported")
    package static let edit = Field(stored: "edit")

    // These are only in the catalog.
    /// When an asset's files last changed.
    package static let content = Field(stored: "content")
    /// When an asset was last restored, or its file imported again.
    package static let restored = Field(stored: "restored")
    /// When another asset was last merged into this one.
    package static let merged = Field(stored: "merged")
    /// Present if a service has the asset as a picture of its own, although it is named as an edit.
    package static let separate = Field(stored: "separate")
    /// When an import last hid or showed an asset.
    package static let hiddenClock = Field(stored: "hidden-clock")
    /// The turn that a photo manager has stored for an asset.
    package static let turn = Field(stored: "turn")
    /// The asset that has taken over from one whose file changed.
    package static let successor = Field(stored: "successor")

    // These belong to collections.
    package static let kind = Field(stored: "kind")
    package static let place = Field(stored: "place")
    package static let cover = Field(stored: "cover")
    package static let deleted = Field(stored: "deleted")

    /// The hash in the entry of a purged file.
    package static let sha256 = Field(stored: "sha256")

    /// Fields of which an asset has many, such as one for each album. A name is the family's, a space and a key.
    package enum Family: String, Sendable {
        case original, copy, thumbnail, album, same, restored, purged
        /// Only in the catalog: the source that last gave a field its value.
        case author
        /// When the newest copy that an author has sent of an asset was made. The key is the author.
        case copyTimestamp = "copy-timestamp"

        package subscript(key: String) -> Field { Field(stored: rawValue + " " + key) }
    }

    /// Returns the part of the field's name that follows its family. Nil unless the field is of that family.
    package func key(in family: Family) -> String? {
        let prefix = (family.rawValue + " ").utf8
        return name.utf8.starts(with: prefix) ? String(decoding: name.utf8.dropFirst(prefix.count), as: UTF8.self) : nil
    }
}

/// The values of an asset that a person sets, and of which the last one set wins.
///
/// Each switch over it is exhaustive, so a new value cannot be stamped without also being synced.
package enum AssetValue: String, CaseIterable, Sendable {
    case favorite, hidden, title, caption, keywords, people, rating, date, location, style, represents
    case personDecisions = "person-decisions"
    case userPick = "user-pick"
    case autoPick = "auto-pick"

    package var field: Field { Field(stored: rawValue) }

    /// Returns whether two assets have different values for this field.
    func differs(_ left: AssetRecord, _ right: AssetRecord) -> Bool {
        switch self {
        case .favorite: left.isFavorite != right.isFavorite
        case .hidden: left.isHidden != right.isHidden
        case .title: left.title != right.title
        case .caption: left.caption != right.caption
        case .keywords: left.keywords != right.keywords
        case .people: left.people != right.people
        case .personDecisions: left.personDecisions != right.personDecisions
        case .rating: left.rating != right.rating
        case .date: left.captureDate != right.captureDate
        case .location: left.location != right.location
        case .style: left.traits.intersection(.style) != right.traits.intersection(.style)
        case .represents: left.representsBurst != right.representsBurst
        case .userPick: left.isUserPick != right.isUserPick
        case .autoPick: left.isAutoPick != right.isAutoPick
        }
    }
}
