import Foundation
import PhotosCore

// Dates and places that an import gave an asset, and that cannot be read again from its bytes. They are kept so that
// the asset can go back to them after a person has set another value.
extension CatalogReader {
    /// The date that a sidecar, a file's time or another library had given, before a person set one.
    package func statedDate(of asset: AssetID) throws -> CaptureDate? {
        guard let parts = try importedValue(of: .date, in: asset)?.split(separator: " ").map(String.init),
            parts.count == 4, let instant = Double(parts[0]), let offset = Int(parts[1]),
            let source = CaptureDate.Source(rawValue: parts[2]),
            let offsetSource = CaptureDate.OffsetSource(rawValue: parts[3])
        else { return nil }
        return CaptureDate(
            instant: Date(timeIntervalSinceReferenceDate: instant), offset: offset, source: source,
            offsetSource: offsetSource)
    }

    /// The place that a sidecar gave.
    package func statedLocation(of asset: AssetID) throws -> Coordinate? {
        let degrees = try importedValue(of: .location, in: asset)?.split(separator: " ").compactMap { Double($0) }
        guard let degrees, degrees.count == 2 else { return nil }
        return Coordinate(latitude: degrees[0], longitude: degrees[1])
    }
}

extension Transaction {
    func rememberStatedDate(of asset: AssetRecord, replacedBy new: CaptureDate?) throws {
        guard let old = asset.captureDate, old.source != .user, new == nil || new?.source == .user else { return }
        let instant = old.instant.timeIntervalSinceReferenceDate
        let text = "\(instant) \(old.offset) \(old.source.rawValue) \(old.offsetSource.rawValue)"
        try setImportedValue(text, of: .date, in: asset.id)
    }
}
