import PhotosTesting
import Testing

@Suite(.photoLibrary, .timeLimit(.minutes(10))) struct SampleTests {
    private var photos: TestLibrary { .current }

    private static let kinds: [(TestLibrary.Kind, PHAssetMediaSubtype, [Int])] = [
        (.photo, [], [1]), (.screenshot, .photoScreenshot, [1]), (.livePhoto, .photoLive, [1, 9]),
        (.editedPhoto, [], [1, 5, 7]), (.video, [], [2]), (.slowMotion, .videoHighFrameRate, [2]),
    ]

    @Test(arguments: kinds)
    func eachKindIsReal(kind: TestLibrary.Kind, subtypes: PHAssetMediaSubtype, resources: [Int]) async throws {
        let date = Date(timeIntervalSince1970: 1_600_000_000)
        let place = CLLocation(latitude: -33.87, longitude: 151.21)
        let asset = try photos.add(kind, date: date, location: place, size: CGSize(width: 120, height: 160))
        #expect(PHAsset.fetchAssets(with: nil).firstObject == asset && asset.hasAdjustments == (kind == .editedPhoto))
        #expect(
            (asset.mediaSubtypes, asset.creationDate, asset.pixelWidth, asset.pixelHeight) == (subtypes, date, 120, 160)
        )
        #expect(PHAssetResource.assetResources(for: asset).map(\.type.rawValue) == resources)

        // The files themselves say the same to a library that imports them.
        let other = try TestLibrary()
        let folder = photos.library.url.deletingLastPathComponent().appendingPathComponent("out")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        for resource in PHAssetResource.assetResources(for: asset)
        where [.photo, .video, .pairedVideo].contains(resource.type) {
            try await PHAssetResourceManager.default().writeData(
                for: resource, toFile: folder.appendingPathComponent(resource.originalFilename), options: nil)
        }
        try await PhotoImporter(library: other.library).result(importing: [folder])
        let imported = try #require(other.use { PHAsset.fetchAssets(with: nil).lastObject })
        #expect(imported.creationDate == date && imported.mediaSubtypes == subtypes.subtracting(.photoScreenshot))
        #expect(try #require(imported.location).distance(from: place) < 10)
    }

    @Test func burstsAlbumsAndCrowds() throws {
        let shots = try photos.addBurst(count: 3)
        let folder = try photos.addFolder("Trips")
        let album = try photos.addAlbum("Rome", [shots[0]], in: folder)
        try photos.addAlbum("Family", [photos.add(source: .typeCloudShared)], subtype: .albumCloudShared)
        #expect(shots.map(\.representsBurst) == [true, false, false] && album.estimatedAssetCount == 1)
        #expect(PHCollection.fetchCollections(in: folder, options: nil).firstObject == album)
        #expect(throws: PHPhotosError.self) { try photos.addAlbum("No", subtype: .smartAlbumVideos) }

        try photos.addPhotos(count: 1000)
        let all = PHAsset.fetchAssets(with: nil)
        #expect(all.count == 1001 && all[1000].creationDate == all[999].creationDate.map { $0 + 60 })
        #expect(PHAssetResource.assetResources(for: all[1000]).map(\.location) == [.managed])
    }

    @Test func oneLineSetsEachCondition() throws {
        let asset = try photos.add()
        let other = try photos.add()
        func code(_ block: @escaping () -> Void) -> PHPhotosError.Code? {
            do { try PHPhotoLibrary.shared().performChangesAndWait(block) } catch {
                return (error as? PHPhotosError)?.code
            }
            return nil
        }
        try photos.setAuthorization(.limited(to: [asset]))
        #expect(
            PHPhotoLibrary.authorizationStatus(for: .readWrite) == .limited && PHAsset.fetchAssets(with: nil).count == 1
        )
        try photos.setAuthorization(.full)

        photos.isDiskFull = true
        #expect(code { PHAssetChangeRequest(for: asset).isFavorite = true } == .notEnoughSpace)
        photos.isDiskFull = false
        photos.refusesDeletion = true
        #expect(code { PHAssetChangeRequest.deleteAssets([asset]) } == .userCancelled)
        #expect(code { PHAssetChangeRequest(for: asset).isFavorite = true } == nil)

        try photos.changeFromAnotherApp { PHAssetChangeRequest.deleteAssets([other]) }
        try photos.makeCloudOnly(asset)
        #expect(
            PHAsset.fetchAssets(with: nil).count == 1
                && PHAssetResource.assetResources(for: asset)[0].location == .remote)
    }
}
