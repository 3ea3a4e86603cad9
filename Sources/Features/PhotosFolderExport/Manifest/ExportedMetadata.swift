import Foundation
import PhotosCatalog
import PhotosCore

/// All that a library knows of an asset, apart from its files. Dates are seconds since 2001, and numbers are Apple's.
package struct ExportedMetadata: Codable, Equatable, Sendable {
    struct Taken: Codable, Equatable, Sendable {
        var instant: Date
        var offset: Int
        var source: String
        var offsetSource: String
    }

    struct Place: Codable, Equatable, Sendable {
        var latitude: Double
        var longitude: Double
        var altitude: Double?
    }

    struct Burst: Codable, Equatable, Sendable {
        var id: String
        var represents: Bool
        var autoPick: Bool
        var userPick: Bool
    }

    struct Edit: Codable, Equatable, Sendable {
        var format: String
        var version: String
        var date: Date
        var byCamera: Bool
    }

    var id: String
    var order: Int
    var filename: String
    var contentType: String
    var dataSize: Int
    var mediaType: Int
    var subtypes: Int
    var traits: Int
    var source: Int
    var width: Int
    var height: Int
    var duration: Double
    var favorite: Bool
    var hidden: Bool
    var added: Date
    var modified: Date
    var trashed: Date?
    var taken: Taken?
    var place: Place?
    var burst: Burst?
    var edit: Edit?
    var contentIdentifier: String?
    var title: String?
    var caption: String?
    var keywords: [String]
    var people: [PersonTag]?
    var personDecisions: [PersonDecision]?
    var rating: Int
    var cameraMake: String?
    var cameraModel: String?
    var lensModel: String?

    init(_ asset: AssetRecord) {
        id = asset.uuid
        order = asset.id
        filename = asset.filename
        contentType = asset.contentType
        dataSize = asset.dataSize
        mediaType = asset.mediaType.rawValue
        subtypes = asset.subtypes.rawValue
        source = asset.source.rawValue
        traits = asset.traits.subtracting(.unableToUpload).rawValue
        width = asset.size.width
        height = asset.size.height
        duration = asset.duration
        favorite = asset.isFavorite
        hidden = asset.isHidden
        added = asset.addedAt
        modified = asset.modifiedAt
        trashed = asset.trashedAt
        taken = asset.captureDate.map {
            Taken(
                instant: $0.instant, offset: $0.offset, source: $0.source.rawValue,
                offsetSource: $0.offsetSource.rawValue)
        }
        place = asset.location.map { Place(latitude: $0.latitude, longitude: $0.longitude, altitude: $0.altitude) }
        burst = asset.burstIdentifier.map {
            Burst(id: $0, represents: asset.representsBurst, autoPick: asset.isAutoPick, userPick: asset.isUserPick)
        }
        edit = asset.adjustment.map {
            Edit(format: $0.formatIdentifier, version: $0.formatVersion, date: $0.date, byCamera: $0.isByCamera)
        }
        contentIdentifier = asset.contentIdentifier
        title = asset.title
        caption = asset.caption
        keywords = asset.keywords
        people = asset.people.isEmpty ? nil : asset.people
        personDecisions = asset.personDecisions.isEmpty ? nil : asset.personDecisions
        rating = asset.rating
        cameraMake = asset.camera.make
        cameraModel = asset.camera.model
        lensModel = asset.camera.lens
    }

    /// Makes an asset's record from this metadata. Every value is brought into range, because somebody may have edited
    /// the manifest.
    package func record() throws -> AssetRecord {
        func bounded(_ date: Date) -> Date {
            ClockTime.range.contains(date.timeIntervalSince1970) ? date : .distantPast
        }
        var asset = AssetRecord(
            uuid: try .uuid(stated: id), mediaType: MediaType(rawValue: mediaType) ?? .unknown,
            filename: filename.asFileName,
            contentType: contentType, addedAt: bounded(added))
        asset.subtypes = MediaSubtypes(rawValue: subtypes & 0x3FFF_FFFF)
        asset.traits = MediaTraits(rawValue: traits & 0xFFFF)
        asset.source = AssetSource(rawValue: source) ?? .userLibrary
        asset.dataSize = max(0, dataSize)
        asset.size = PixelSize(width: min(max(0, width), 1 << 24), height: min(max(0, height), 1 << 24))
        asset.duration = max(0, duration)
        asset.isFavorite = favorite
        asset.isHidden = hidden
        asset.modifiedAt = bounded(modified)
        asset.trashedAt = trashed
        asset.captureDate = taken.map {
            CaptureDate(
                instant: bounded($0.instant), offset: min(max($0.offset, -18 * 3600), 18 * 3600),
                source: .init(rawValue: $0.source) ?? .catalog,
                offsetSource: .init(rawValue: $0.offsetSource) ?? .stated)
        }
        asset.location = place.flatMap {
            Coordinate(latitude: $0.latitude, longitude: $0.longitude, altitude: $0.altitude)
        }
        if let burst {
            asset.burstIdentifier = burst.id
            asset.representsBurst = burst.represents
            asset.isAutoPick = burst.autoPick
            asset.isUserPick = burst.userPick
        }
        asset.adjustment = edit.map {
            .init(
                formatIdentifier: $0.format, formatVersion: $0.version, date: bounded($0.date), isByCamera: $0.byCamera)
        }
        asset.contentIdentifier = contentIdentifier
        asset.title = title
        asset.caption = caption
        asset.keywords = keywords
        asset.people = people ?? []
        asset.personDecisions = personDecisions ?? []
        asset.rating = min(max(rating, -1), 5)
        asset.camera = Camera(make: cameraMake, model: cameraModel, lens: lensModel)
        return asset
    }
}
