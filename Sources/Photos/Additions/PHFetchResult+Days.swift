import Foundation
import PhotosCatalog
import PhotosCore

/// Neighbours in a fetch result that were taken on one day, each by the clock where it was taken.
public struct PHAssetDay: Hashable, Sendable {
    /// Such as `2025-08-17`, or nil for assets with no date.
    public let date: String?
    /// Where they are in the result.
    public let indexes: Range<Int>
}

extension PHFetchResult where ObjectType == PHAsset {
    /// The result cut wherever the day changes, for the headings of a grid. Not in Apple's PhotoKit.
    ///
    /// It makes no asset objects, and costs one pass over the result. Even in a result sorted by `creationDate` a day
    /// can come twice, where shots from two time zones alternate around midnight.
    public func days() throws -> [PHAssetDay] {
        guard let listing = (contents as? AssetContents)?.listing else {
            // A subclass has only its objects.
            let dates = (0..<count).map { self[$0].extendedMetadata.localCreationDate.map(Self.day) }
            let starts = dates.indices.filter { $0 == 0 || dates[$0] != dates[$0 - 1] }
            return zip(starts, starts.dropFirst() + [count]).map { PHAssetDay(date: dates[$0], indexes: $0..<$1) }
        }
        do {
            var end = 0
            return try listing.dayRuns().map { day, count in
                end += count
                let midnight = day.map { Double($0) * 86_400 + Date.timeIntervalBetween1970AndReferenceDate }
                return PHAssetDay(
                    date: midnight.map { Self.day(of: "\(ClockTime(secondsSince1970: $0))") },
                    indexes: end - count..<end)
            }
        } catch {
            throw PHPhotosError(error)
        }
    }

    private static func day(of clockTime: String) -> String { String(clockTime.prefix { $0 != "T" }) }
}
