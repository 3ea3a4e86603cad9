import PhotosAdapter
import PhotosCore
import PhotosTesting
import Testing

@Suite(.photoLibrary, .timeLimit(.minutes(10))) struct AdapterTests {
    enum API: CaseIterable {
        case photos, legacy

        func asset(_ asset: PHAsset) async throws -> MediaAsset {
            self == .photos ? MediaAsset(asset) : MediaAsset(try await ALAssetsLibrary().asset(asset))
        }
    }

    @Test func anEditedAssetHasEqualPixelsOverBothAPIs() async throws {
        let asset = try photos.add(.editedPhoto)
        let new = try await API.photos.asset(asset).original.image()
        let old = try await API.legacy.asset(asset).original.image()
        #expect(new.cgImage?.quarters == "gbyr" && new.cgImage?.dataProvider?.data == old.cgImage?.dataProvider?.data)
    }

    @Test(arguments: API.allCases) func everyFormGivesTheFinalImage(api: API) async throws {
        let made = try photos.add(size: CGSize(width: 4000, height: 1000))
        func blocking(_ picture: MediaPicture) throws -> UIImage { try picture.image() }
        let screen = UIScreen.main.bounds.width
        #expect(try blocking(await api.asset(made).original).size == CGSize(width: 4000, height: 1000))
        #expect(try await api.asset(made).preview.image().size.width == screen)

        let asset = try await api.asset(made)
        let points = CGSize(width: 200, height: 150)
        var flags: [Bool] = []
        for try await stage in asset.thumbnail(size: points).stages() { flags.append(stage.isFinal) }
        let kept = try #require(asset.thumbnail(size: points).keptImage)
        #expect(
            flags == [false, true] && kept.size == points && kept.scale == UIScreen.main.scale
                && asset.orientation == .up)

        let again = await withCheckedContinuation { done in
            asset.thumbnail(size: points).request { done.resume(returning: try? $0.get()) }
        }
        #expect(again?.image === kept && again?.isFinal == true)
    }

    @Test(arguments: API.allCases) func albumsHaveANameACountAndAPoster(api: API) async throws {
        let collections = [
            try photos.addAlbum("Trip", [photos.add(.editedPhoto, date: Date()), photos.add()]),
            try photos.addAlbum("Empty"),
        ]
        let albums =
            api == .photos
            ? collections.map { MediaAlbum($0) }
            : try await ALAssetsLibrary().groups(ALAssetsGroupAlbum).map(MediaAlbum.init)
        #expect(albums.map(\.name) == ["Trip", "Empty"] && albums.map(\.count) == [2, 0])
        #expect(try await albums[0].poster(size: CGSize(width: 40, height: 40))?.image().cgImage?.quarters == "gbyr")
        #expect(albums[1].poster(size: CGSize(width: 40, height: 40)) == nil)
    }

    @Test(arguments: API.allCases) func onlyAFinalResultIsKept(api: API) async throws {
        let made = try photos.add()
        try photos.makeCloudOnly(made)
        let picture = try await api.asset(made).original

        photos.downloads = .failing
        #expect(await code { try await picture.image() } == 3169 && picture.keptImage == nil)

        photos.downloads = .paused
        let (started, signal) = AsyncStream<Void>.makeStream()
        let task = Task { try await picture.image { _ in signal.yield() } }
        await started.first { true }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(picture.keptImage == nil)

        photos.downloads = .slow(bytesPerSecond: 50_000)
        let shares = Locked<[Double]>([])
        let image = try await picture.image { share in shares.withLock { $0.append(share) } }
        #expect(picture.keptImage === image && shares.current.last == 1 && shares.current == shares.current.sorted())
    }

    @Test func aViewersNeighboursArePrefetched() async throws {
        let album = MediaAlbum(try photos.addAlbum("Pages", (0..<5).map { _ in try photos.add() }))
        let prefetcher = NeighbourPrefetcher(assets: album)
        prefetcher.show(page: 0)
        #expect(prefetcher.pages == [0, 1])
        // Nothing else can bring this page's original back.
        try photos.makeCloudOnly(album[4].asset)
        prefetcher.show(page: 3)
        #expect(prefetcher.pages == [2, 3, 4])
        while PHAssetResource.assetResources(for: album[4].asset)[0].location == .remote {
            try await Task.sleep(for: .milliseconds(20))
        }
        prefetcher.show(page: 99)
        #expect(prefetcher.pages.isEmpty)
    }
}
