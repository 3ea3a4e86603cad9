import Photos
import PhotosTestSupport
import PhotosTesting
import Testing

@Suite(.photoLibrary, .timeLimit(.minutes(10))) struct GridAdditionTests {
    private var photos: TestLibrary { .current }

    private func days(_ result: PHFetchResult<PHAsset>) throws -> [String] {
        try result.days().map { "\($0.date ?? "none") \($0.indexes)" }
    }

    @Test func daysFollowTheResultsOrderClockAndMoment() throws {
        let assets = try (0..<4).map { _ in try photos.add() }
        let lateEvening = Date(timeIntervalSince1970: 1_600_038_000)  // 2020-09-13, 23:00 UTC
        try photos.library.performChangesAndWait {
            for (number, offset) in [0, 7200, 7200].enumerated() {
                PHAssetChangeRequest(for: assets[number])
                    .setCreationDate(lateEvening + Double(number), timeZoneOffset: offset)
            }
            PHAssetChangeRequest(for: assets[3]).creationDate = nil
        }
        let options = PHFetchOptions()
        options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
        let newestFirst = PHAsset.fetchAssets(with: options)
        options.fetchLimit = 1
        #expect(try days(PHAsset.fetchAssets(with: options)) == ["2020-09-14 0..<1"])

        let mixed = [assets[1], assets[0], assets[2]]
        let collections = [
            try photos.addAlbum("Mixed", mixed), PHAssetCollection.transientAssetCollection(with: mixed, title: nil),
        ]
        for collection in collections {
            #expect(
                try days(PHAsset.fetchAssets(in: collection, options: nil))
                    == ["2020-09-14 0..<1", "2020-09-13 1..<2", "2020-09-14 2..<3"])
        }

        try photos.library.performChangesAndWait { PHAssetChangeRequest.deleteAssets([assets[1]]) }
        #expect(try days(newestFirst) == ["2020-09-14 0..<2", "2020-09-13 2..<3", "none 3..<4"])
    }

    @Test(arguments: [false, true]) func refreshedDaysAreThoseOfANewFetch(isSorted: Bool) throws {
        var random = SeededRandom(seed: 7)
        func someDate() -> Date { Date(timeIntervalSince1970: 1.6e9 + .random(in: 0..<6 * 86_400, using: &random)) }
        let options = PHFetchOptions()
        if isSorted { options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)] }
        var result = PHAsset.fetchAssets(with: options)
        for _ in 0..<25 {
            for _ in 0..<Int.random(in: 0..<3, using: &random) {
                try photos.addPhotos(
                    count: 2, startingAt: someDate(), interval: 30_000, size: CGSize(width: 8, height: 8))
            }
            let chosen = (0..<result.count).shuffled(using: &random).prefix(2).map { result[$0] }
            try photos.library.performChangesAndWait {
                for asset in chosen {
                    switch Int.random(in: 0..<8, using: &random) {
                    case 0, 1: PHAssetChangeRequest.deleteAssets([asset])
                    case 2, 3: PHAssetChangeRequest(for: asset).isFavorite = !asset.isFavorite
                    case 4: PHAssetChangeRequest(for: asset).creationDate = someDate()
                    case 5: PHAssetChangeRequest(for: asset).creationDate = nil
                    default: break
                    }
                }
            }
            result = try result.refreshed()
            let new = PHAsset.fetchAssets(with: options)
            #expect(try days(result) == days(new) && days(result.refreshed()) == days(new))
            #expect((0..<result.count).map { result[$0] } == (0..<new.count).map { new[$0] })
        }
        #expect(try result.days().count > 3)
    }

    @Test func aThumbnailIsAJPEGOfTheGridsSize() throws {
        let (data, type) = try PHImageManager().thumbnailData(for: photos.add())
        #expect(type == .jpeg && UIImage(data: data)?.size == CGSize(width: 320, height: 240))
    }
}
