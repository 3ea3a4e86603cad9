import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Fills a library with the metadata of twenty years of photos, through the engine's ordinary transactions.
///
/// Shots come in outings, and outings are added out of order. There are 1,000 albums, and one more that holds a
/// fifth of the library.
struct LibraryGenerator {
    static let largeAlbumTitle = "Large"

    private let library: Library
    private var random = SystemRandomNumberGenerator()

    private static let batchSize = 20_000
    private static let span = 20 * 365.0 * 86_400
    private static let towns = [(48.86, 2.35), (35.68, 139.69), (40.71, -74.0), (-33.87, 151.21), (52.52, 13.4)]

    static func generate(count: Int, at root: FilePath) throws {
        var generator = LibraryGenerator(library: try Library(root: root))
        var remaining = count
        while remaining > 0 {
            var assets: [AssetRecord] = []
            while assets.count < min(batchSize, remaining) {
                assets += generator.outing(from: count - remaining + assets.count)
            }
            try generator.library.write { for asset in assets.prefix(remaining) { try $0.insert(asset) } }
            remaining -= min(assets.count, remaining)
        }
        try generator.addAlbums(assetCount: count)
    }

    private mutating func outing(from firstNumber: Int) -> [AssetRecord] {
        var date = Date() - .random(in: 0..<Self.span, using: &random)
        let added = min(Date(), date + 86_400)
        let town = Self.towns[Int(date.timeIntervalSince1970 / (30 * 86_400)) % Self.towns.count]
        return (0..<Int.random(in: 1...120, using: &random)).map { shot in
            date += .random(in: 0.1..<120, using: &random)
            let luck = Int.random(in: 0..<1000, using: &random)
            let isVideo = luck < 80
            var asset = AssetRecord(
                mediaType: isVideo ? .video : .image,
                filename: "IMG_\((firstNumber + shot) % 10_000).\(isVideo ? "MOV" : "HEIC")",
                contentType: isVideo ? "com.apple.quicktime-movie" : "public.heic", addedAt: added)
            asset.captureDate = CaptureDate(instant: date, offset: 3600, source: .exif, offsetSource: .stated)
            asset.size = PixelSize(width: 4032, height: 3024)
            asset.duration = isVideo ? 12 : 0
            asset.dataSize = 2_000_000
            asset.subtypes =
                luck > 700 ? .live : luck == 500 ? .panorama : (100..<140).contains(luck) ? .screenshot : []
            asset.isFavorite = luck % 25 == 0
            asset.isHidden = luck == 333
            asset.camera = Camera(
                make: "Apple", model: "iPhone 15 Pro", lens: "iPhone 15 Pro back camera 6.765mm f/1.78")
            if luck % 4 != 0 {
                asset.location = Coordinate(latitude: town.0 + Double(luck) / 1e5, longitude: town.1)
                asset.placeName = asset.location.flatMap(Gazetteer.shared.placeName)
            }
            return asset
        }
    }

    private mutating func addAlbums(assetCount: Int) throws {
        let size = max(2, assetCount / 5000)
        let lists = (0..<1000).map { number in
            let start = Int.random(in: 1...assetCount - size, using: &random)
            return ("Album \(number)", Array(start..<start + size))
        }
        try library.write { transaction in
            for (title, members) in lists + [(Self.largeAlbumTitle, Array(stride(from: 5, through: assetCount, by: 5)))]
            {
                let album = CollectionRecord(kind: .album, subtype: CollectionRecord.regularAlbum, title: title)
                try transaction.append(members, toAlbum: transaction.insert(album).id)
            }
        }
    }
}
