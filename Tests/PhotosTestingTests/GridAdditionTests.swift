import Photos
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

    @Test func aThumbnailIsAJPEGOfTheGridsSize() throws {
        let (data, type) = try PHImageManager().thumbnailData(for: photos.add())
        #expect(type == .jpeg && UIImage(data: data)?.size == CGSize(width: 320, height: 240))
    }
}
