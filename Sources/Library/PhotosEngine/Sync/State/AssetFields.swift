import Foundation
import PhotosCatalog
import PhotosCore

/// The names of an asset's registers. One that ends in a space is the start of a family.
enum Field {
    static let facts = "facts"
    static let added = "added"
    static let modified = "modified"
    static let imported = "imported"
    static let edit = "edit"
    static let date = "date"
    static let location = "location"
    static let trashed = "trashed"
    static let represents = "represents"

    /// The values that an import must not change once a person has set them. A date says so itself.
    static let chosenValues: Set = ["favorite", "hidden", location, "title", "caption", "keywords", "rating"]

    static let original = "original "
    static let copy = "copy "
    static let thumbnail = "thumbnail "
    static let album = "album "
    static let same = "same "
    static let restored = "restored "
    static let purged = "purged "
}

/// A value that a person sets, and of which the last one set wins. Its name is that of its clock in the catalog.
struct PlainField: Sendable {
    let name: String
    let isDefault: @Sendable (AssetRecord) -> Bool
    let read: @Sendable (AssetRecord) -> any Encodable
    let write: @Sendable (inout AssetRecord, ObjectState) -> Void

    static let all = [
        PlainField("favorite", \.isFavorite), PlainField("hidden", \.isHidden), PlainField("title", \.title),
        PlainField("caption", \.caption), PlainField("keywords", \.keywords), PlainField("rating", \.syncedRating),
        PlainField(Field.date, \.syncedDate), PlainField(Field.location, \.syncedPlace),
        PlainField("style", \.syncedStyle),
        PlainField("user-pick", \.isUserPick), PlainField("auto-pick", \.isAutoPick),
        PlainField(Field.represents, \.representsBurst),
    ]

    private init<Value: Codable & Equatable & Sendable>(
        _ name: String, _ path: any WritableKeyPath<AssetRecord, Value> & Sendable
    ) {
        let blank = AssetRecord(blank: "")
        self.name = name
        isDefault = { $0[keyPath: path] == blank[keyPath: path] }
        read = { $0[keyPath: path] }
        write = { $0[keyPath: path] = $1[name, as: Value.self] ?? blank[keyPath: path] }
    }
}

extension AssetRecord {
    init(blank uuid: String) {
        self.init(uuid: uuid, mediaType: .unknown, filename: "", contentType: "", addedAt: .distantPast)
    }

    fileprivate var syncedRating: Int8 {
        get { Int8(clamping: rating) }
        set { rating = Int(newValue) }
    }

    fileprivate var syncedStyle: Int {
        get { traits.intersection(.style).rawValue }
        set { traits = traits.subtracting(.style).union(MediaTraits(rawValue: newValue).intersection(.style)) }
    }

    fileprivate var syncedDate: SyncedDate? {
        get {
            captureDate.map {
                SyncedDate(
                    instant: $0.instant, offset: Int32(clamping: $0.offset), source: $0.source.rawValue,
                    offsetSource: $0.offsetSource.rawValue)
            }
        }
        set {
            captureDate = newValue.map {
                CaptureDate(
                    instant: $0.instant.clamped, offset: Int($0.offset), source: .init(rawValue: $0.source) ?? .catalog,
                    offsetSource: .init(rawValue: $0.offsetSource) ?? .stated)
            }
        }
    }

    fileprivate var syncedPlace: SyncedPlace? {
        get { location.map { SyncedPlace(latitude: $0.latitude, longitude: $0.longitude, altitude: $0.altitude) } }
        set {
            location = newValue.flatMap {
                Coordinate(latitude: $0.latitude, longitude: $0.longitude, altitude: $0.altitude)
            }
        }
    }
}
