import Foundation
import PhotosCatalog
import PhotosCore

extension Field {
    /// The values that an import must not change once a person has set them. The date is not among them, since it
    /// records its own source.
    static let chosenValues: Set<Field> = [.favorite, .hidden, .location, .title, .caption, .keywords, .rating]
}

/// How one ``AssetValue`` is read from an asset for its entry, and written back.
struct PlainField: Sendable {
    let name: Field
    let isDefault: @Sendable (AssetRecord) -> Bool
    let read: @Sendable (AssetRecord) -> any Encodable
    let write: @Sendable (inout AssetRecord, ObjectState) -> Void

    static let all = AssetValue.allCases.map { value -> PlainField in
        switch value {
        case .favorite: PlainField(value.field, \.isFavorite)
        case .hidden: PlainField(value.field, \.isHidden)
        case .title: PlainField(value.field, \.title)
        case .caption: PlainField(value.field, \.caption)
        case .keywords: PlainField(value.field, \.keywords)
        case .people: PlainField(value.field, \.people)
        case .personDecisions: PlainField(value.field, \.personDecisions)
        case .rating: PlainField(value.field, \.syncedRating)
        case .date: PlainField(value.field, \.syncedDate)
        case .location: PlainField(value.field, \.syncedPlace)
        case .style: PlainField(value.field, \.syncedStyle)
        case .represents: PlainField(value.field, \.representsBurst)
        case .userPick: PlainField(value.field, \.isUserPick)
        case .autoPick: PlainField(value.field, \.isAutoPick)
        }
    }

    private init<Value: Codable & Equatable & Sendable>(
        _ name: Field, _ path: any WritableKeyPath<AssetRecord, Value> & Sendable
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
