import Photos
import PhotosCatalog
import PhotosPlaces

/// A time away from home, made of moments. The library finds trips by itself, and stores nothing of them.
///
/// ```swift
/// for trip in try library.trips() {
///     print(trip.title, trip.startDate, trip.assets.count)
/// }
/// ```
public struct Trip: Sendable {
    /// The local identifier of its first moment.
    public var identifier: String { momentIdentifiers[0] }
    /// The local identifiers of its moments, oldest first.
    public let momentIdentifiers: [String]
    /// When its first moment began.
    public let startDate: Date
    /// When its last moment ended.
    public let endDate: Date
    /// Its towns, the most photographed first.
    public let towns: [String]
    /// Its countries, the most photographed first.
    public let countries: [String]
    /// All of the timeline that was taken meanwhile, with a location or without, oldest first.
    public let assets: PHFetchResult<PHAsset>

    private static let fewestAssets = 5

    /// Its main countries if it has several, and otherwise its main towns, such as `Bergen and Oslo`.
    public var title: String {
        let names = countries.count > 1 ? countries.prefix(3) : towns.prefix(2)
        guard let last = names.last else { return "At sea" }
        return names.count == 1 ? last : names.dropLast().joined(separator: ", ") + " and " + last
    }

    /// The asset in the middle of the trip.
    public var keyAsset: PHAsset { assets[assets.count / 2] }

    /// Matches its assets, in a fetch whose other options are the default ones.
    public var predicate: NSPredicate { Self.predicate(for: startDate...endDate) }

    /// Nil for a journey with too few assets.
    fileprivate init?(_ journey: Journey, library: PHPhotoLibrary) {
        let options = PHFetchOptions()
        options.ignoresStrictMode = true
        options.predicate = Self.predicate(for: journey.span)
        options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: true)]
        assets = library.use { PHAsset.fetchAssets(with: options) }
        guard assets.count >= Self.fewestAssets else { return nil }
        momentIdentifiers = journey.moments.map { LocalIdentifier.of(.moment, $0.uuid) }
        startDate = journey.span.lowerBound
        endDate = journey.span.upperBound
        towns = journey.towns
        countries = journey.countries
    }

    /// A file that is dated only by the time of its copying belongs to no trip.
    private static func predicate(for span: ClosedRange<Date>) -> NSPredicate {
        NSPredicate(
            format: "creationDate >= %@ AND creationDate <= %@ AND knownCreationDate != nil", span.lowerBound,
            span.upperBound)
    }
}

extension PHPhotoLibrary {
    /// The trips, the newest first. Hidden and deleted assets are in none, and play no part in finding them.
    public func trips() throws -> [Trip] {
        try asOwner { try $0.read(Journey.all).compactMap { Trip($0, library: self) } }
    }

    /// The trip that has a moment, or nil. So a trip's identifier goes on finding it after earlier photos have arrived.
    public func trip(withIdentifier identifier: String) throws -> Trip? {
        let uuid = LocalIdentifier.uuid(in: identifier)
        return try asOwner { engine in
            let journey = try engine.read(Journey.all).first { $0.moments.contains { $0.uuid == uuid } }
            return journey.flatMap { Trip($0, library: self) }
        }
    }
}
