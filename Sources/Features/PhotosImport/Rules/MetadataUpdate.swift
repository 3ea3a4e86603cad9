import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// What a sidecar, or a file that has changed, says of an asset. An absent field says nothing.
struct MetadataUpdate: Sendable {
    var annotations = Annotations()
    var location: Coordinate?
    var date: CaptureDate?

    init() {}

    init(_ media: IncomingMedia) {
        annotations = media.facts.annotations
        location = media.facts.location
        date = media.captureDate.source == .fileTime ? nil : media.captureDate
    }

    /// - Parameter sidecars: The most trusted first.
    init(_ sidecars: [XMP], of asset: AssetRecord, intake: Intake) {
        for sidecar in sidecars {
            var stated = sidecar.annotations
            if asset.camera.isBoilerplate(stated.caption) { stated.caption = nil }
            annotations.fill(from: stated)
            location = location ?? sidecar.location
        }
        guard var stated = sidecars.lazy.compactMap(\.dates.first).first, !stated.repeats(asset) else { return }
        stated.source = .sidecar
        var facts = MediaFacts(format: .jpeg)
        facts.dates = [stated]
        facts.location = location ?? asset.location
        date = intake.dates.resolve(facts, name: "", modified: nil)
        // A corrected clock is still in the zone that the camera knew.
        if stated.zone == .unknown, date?.offsetSource == .library, let old = asset.captureDate,
            old.offsetSource != .library
        {
            date = CaptureDate(
                instant: stated.clock.instant(offset: old.offset), offset: old.offset, source: .sidecar,
                offsetSource: old.offsetSource)
        }
    }
}

extension StatedDate {
    /// Whether this is only the asset's own date again. Most sidecars copy that, and lose its offset, its fraction or
    /// even its time.
    fileprivate func repeats(_ asset: AssetRecord) -> Bool {
        guard let own = asset.captureDate, own.source != .fileTime else { return false }
        let ahead = own.clock.secondsSince1970 - clock.secondsSince1970
        guard hasTime else { return (0..<86400).contains(ahead) }
        if case .offset(let offset) = zone {
            return abs(ahead) < 1 && offset == own.offset && own.offsetSource == .stated
        }
        // A movie's header is in UTC, and is copied without a zone.
        return abs(ahead) < 1 || (asset.mediaType == .video && abs(ahead - Double(own.offset)) < 1)
    }
}

extension IntakeBatch {
    /// Sets the fields of an asset that an update has, apart from those that a person changed in the library.
    ///
    /// - Returns: The names of the fields that were left for that reason.
    @discardableResult
    func apply(_ update: MetadataUpdate, to id: AssetID) throws -> [String] {
        guard let asset = try transaction.asset(id) else { return [] }
        var wanted = asset
        var kept = [String]()
        let fields: [(name: Field, read: (AssetRecord) -> String, write: (inout AssetRecord) -> Void)] = [
            (.title, { $0.title ?? "" }, { $0.title = update.annotations.title ?? $0.title }),
            (.caption, { $0.caption ?? "" }, { $0.caption = update.annotations.caption ?? $0.caption }),
            (.keywords, { $0.keywords.joined(separator: "\n") }, update.setKeywords),
            (.rating, { String($0.rating) }, { $0.rating = update.annotations.rating ?? $0.rating }),
            (.location, { $0.location.map { "\($0.latitude) \($0.longitude)" } ?? "" }, update.setLocation),
        ]
        for field in fields {
            var changed = wanted
            field.write(&changed)
            guard field.read(changed) != field.read(asset) else { continue }
            if try transaction.wasChangedBefore(field.name, of: asset),
                try transaction.importedValue(of: field.name, in: id) != field.read(asset)
            {
                kept.append(field.name.description)
            } else {
                wanted = changed
                try transaction.setImportedValue(field.read(changed), of: field.name, in: id)
            }
        }
        if let date = update.date, date != asset.captureDate {
            switch asset.captureDate?.source {
            case .user, .catalog: kept.append(Field.date.name)
            case .sidecar where date.source != .sidecar: break
            default: wanted.captureDate = date
            }
        }
        try transaction.updateAsset(id) { $0 = wanted }
        return kept
    }
}

extension MetadataUpdate {
    fileprivate func setKeywords(of asset: inout AssetRecord) {
        if !annotations.keywords.isEmpty { asset.keywords = annotations.keywords }
    }

    /// Sets the location, unless it is within a metre of the one that the asset has. A sidecar's copy of the file's own
    /// position is rounded, and may lack the altitude.
    fileprivate func setLocation(of asset: inout AssetRecord) {
        if let location, asset.location?.distance(to: location) ?? .infinity > 1 { asset.location = location }
    }
}
