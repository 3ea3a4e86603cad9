import Foundation
import PhotosCore

package typealias CollectionID = Int

/// What sort of collection a row is. The catalog stores the raw values, so they never change.
package enum CollectionKind: Int, Sendable, CaseIterable {
    case album = 1
    case smartAlbum, moment, folder, momentCluster, momentYear

    /// Nil for kinds that the library derives from its assets.
    var subject: ChangeSubject? {
        switch self {
        case .album: .album
        case .folder: .folder
        default: nil
        }
    }
}

/// An album, a folder, a moment or a list of moments.
package struct CollectionRecord: Hashable, Sendable {
    /// Apple's raw values for the subtypes that a person makes.
    package static let regularAlbum = 2
    /// The raw value of `albumSyncedFaces`.
    package static let personAlbum = 4
    package static let regularFolder = 100

    /// Zero until the record is inserted.
    package internal(set) var id: CollectionID = 0
    /// The sequence number of the last change, to the collection or to what it contains.
    package internal(set) var since = 0
    package var uuid: String
    package var kind: CollectionKind
    /// Apple's raw value.
    package var subtype: Int
    package var title: String?
    package var parent: CollectionID?
    /// The place among its siblings, for what a person can arrange.
    package var position: Position?
    package var cover: AssetID?
    /// Only a person can be hidden.
    package var isHidden = false
    package internal(set) var modifiedAt = Date.distantPast
    /// Only for moments and their lists.
    package var span: MomentSpan?
    /// How many assets an album or a moment shows by default.
    package var assetCount: Int?

    package init(uuid: String = UUID().uuidString, kind: CollectionKind, subtype: Int, title: String? = nil) {
        self.uuid = uuid
        self.kind = kind
        self.subtype = subtype
        self.title = title
    }

    /// Whether it is the album of someone who is in the photos.
    package var isPerson: Bool { kind == .album && subtype == Self.personAlbum }

    /// Whether lists of albums show it. They leave out the people who are hidden or have no name.
    package var isListed: Bool { !isPerson || (title != nil && !isHidden) }

    /// Whether a person made it, and so may change it.
    package var isUserMade: Bool {
        (kind, subtype) == (.album, Self.regularAlbum) || (kind, subtype) == (.folder, Self.regularFolder)
    }
}

// `columns`, `values` and `init(_:)` list the same fields in the same order.
extension CollectionRecord {
    /// All but `id` and `asset_count`.
    static let columns = """
        uuid, kind, subtype, since, title, parent_id, position, cover_id, is_hidden, modified_at, \
        start_at, end_at, year, latitude, longitude, place_names
        """

    var values: [SQLValue] {
        let fields: [any SQLBindable] = [
            uuid, kind.rawValue, subtype, since, title?.composed, parent, position?.bytes, cover, isHidden, modifiedAt,
            span?.start, span?.end, span?.year, span?.location?.latitude, span?.location?.longitude,
            span?.placeNames.json, kind == .moment ? assetCount : nil,
        ]
        return fields.map(\.sqlValue)
    }

    init(_ row: inout Row) {
        let id = row.int()
        self.init(uuid: row.text(), kind: CollectionKind(rawValue: row.int()) ?? .album, subtype: row.int())
        self.id = id
        since = row.int()
        title = row.optionalText()
        parent = row.optionalInt()
        position = row.optionalBytes().map(Position.init)
        cover = row.optionalInt()
        isHidden = row.bool()
        modifiedAt = row.date()
        let start = row.optionalDate()
        let end = row.date()
        let year = row.int()
        let location = Coordinate(&row)
        let names = [String](json: row.optionalText())
        span = start.map { MomentSpan(start: $0, end: end, year: year, location: location, placeNames: names) }
        assetCount = row.optionalInt()
    }
}
