import Foundation
import PhotosCore

// `columns`, `values` and `init(_:)` list the same fields in the same order.
extension AssetRecord {
    static let columns = """
        id, uuid, kind, since, created_at, utc_offset, date_source, offset_source, added_at, modified_at, trashed_at, \
        width, height, duration, latitude, longitude, altitude, place_name, burst_id, content_id, \
        filename, content_type, data_size, title, caption, keywords, rating, camera_make, camera_model, lens_model, \
        people, person_decisions, content_version, adjustment_format, adjustment_version, adjusted_at, adjusted_by_camera
        """

    var values: [SQLValue] {
        let fields: [any SQLBindable] = [
            id == 0 ? nil : id, uuid, kind.rawValue, since,
            captureDate?.instant, captureDate?.offset, captureDate?.source.rawValue, captureDate?.offsetSource.rawValue,
            addedAt, modifiedAt, trashedAt, size.width, size.height, duration,
            location?.latitude, location?.longitude, location?.altitude, placeName, burstIdentifier, contentIdentifier,
            filename, contentType, dataSize, title, caption, keywords.json, rating,
            camera.make, camera.model, camera.lens, people.json, personDecisions.json, contentVersion,
            adjustment?.formatIdentifier, adjustment?.formatVersion, adjustment?.date, adjustment?.isByCamera,
        ]
        return fields.map(\.sqlValue)
    }

    init(_ row: inout Row) {
        let id = row.int()
        self.init(uuid: row.text(), mediaType: .unknown, filename: "", contentType: "", addedAt: .distantPast)
        self.id = id
        unpack(AssetKind(rawValue: row.int()))
        since = row.int()
        captureDate = CaptureDate(&row)
        addedAt = row.date()
        modifiedAt = row.date()
        trashedAt = row.optionalDate()
        size = PixelSize(width: row.int(), height: row.int())
        duration = row.double()
        location = Coordinate(&row)
        let altitude = row.optionalDouble()
        location?.altitude = altitude
        placeName = row.optionalText()
        burstIdentifier = row.optionalText()
        contentIdentifier = row.optionalText()
        filename = row.text()
        contentType = row.text()
        dataSize = row.int()
        title = row.optionalText()
        caption = row.optionalText()
        keywords = [String](json: row.optionalText())
        rating = row.int()
        camera = Camera(make: row.optionalText(), model: row.optionalText(), lens: row.optionalText())
        people = [PersonTag](json: row.optionalText())
        personDecisions = [PersonDecision](json: row.optionalText())
        contentVersion = row.int()
        adjustment = row.optionalText().map {
            Adjustment(formatIdentifier: $0, formatVersion: row.text(), date: row.date(), isByCamera: row.bool())
        }
    }
}

extension CaptureDate {
    fileprivate init?(_ row: inout Row) {
        let instant = row.optionalDate()
        let offset = row.int()
        let source = row.text()
        let offsetSource = row.text()
        guard let instant else { return nil }
        self.init(
            instant: instant, offset: offset, source: Source(rawValue: source) ?? .catalog,
            offsetSource: OffsetSource(rawValue: offsetSource) ?? .stated)
    }
}

extension Coordinate {
    /// Takes a latitude and a longitude.
    init?(_ row: inout Row) {
        let latitude = row.optionalDouble()
        let longitude = row.double()
        guard let latitude else { return nil }
        self.init(latitude: latitude, longitude: longitude)
    }
}

extension [String] {
    /// Nil for an empty list.
    var json: String? { isEmpty ? nil : "[\(map(\.jsonQuoted).joined(separator: ","))]" }

    init(json: String?) {
        self = json.flatMap { try? JSONDecoder().decode([String].self, from: Data($0.utf8)) } ?? []
    }
}
