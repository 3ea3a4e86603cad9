import Photos
import PhotosManagement
import PhotosTestSupport
import PhotosTesting
import Testing

/// The map, the list of places and the trips.
@Suite(.photoLibrary) struct PlaceTests {
    private var photos: TestLibrary { .current }
    private var library: PHPhotoLibrary { photos.library }

    private static let bergen = CLLocation(latitude: 60.39, longitude: 5.32)
    private static let oslo = CLLocation(latitude: 59.91, longitude: 10.75)
    private static let paris = CLLocation(latitude: 48.86, longitude: 2.35)
    private static let rome = CLLocation(latitude: 41.89, longitude: 12.48)

    /// Adds photos from noon of a day of 2020 on, a minute apart.
    private func add(_ count: Int, at place: CLLocation?, day: Int = 0) throws {
        let noon = Date(timeIntervalSince1970: 1_577_880_000 + Double(day) * 86_400)
        try photos.addPhotos(count: count, startingAt: noon, location: place)
    }

    private func assets(_ predicate: NSPredicate? = nil) -> [PHAsset] {
        let options = PHFetchOptions()
        options.predicate = predicate
        library.isStrict = false
        defer { library.isStrict = true }
        let result = PHAsset.fetchAssets(with: options)
        return result.objects(at: IndexSet(0..<result.count))
    }

    private func places() throws -> [String] {
        try library.visitedPlaces().flatMap { [$0] + $0.towns }.map { "\($0.name) \($0.count)" }
    }

    private func trips() throws -> [String] { try library.trips().map { "\($0.title) \($0.assets.count)" } }

    @Test func everyAssetIsInOneClusterAtEveryZoom() throws {
        try add(300, at: nil)
        var random = SeededRandom(seed: 1)
        let corners = [(90.0, 180.0), (-90, -180), (0, 0), (51.5, -0.000_01), (51.5, 0.000_01)]
        let all = assets()
        try library.performChangesAndWait {
            for (index, asset) in all.enumerated() {
                let spread = index % 2 == 0 ? 80.0 : 3
                let scattered = (
                    Double.random(in: -spread...spread, using: &random),
                    2 * .random(in: -spread...spread, using: &random)
                )
                let point = index < corners.count ? corners[index] : scattered
                PHAssetChangeRequest(for: asset).location = CLLocation(latitude: point.0, longitude: point.1)
            }
        }
        for zoom in 0...5 {
            let clusters = try library.mapClusters(in: .world, zoom: zoom)
            let members = clusters.map { assets($0.predicate) }
            #expect(members.map(\.count) == clusters.map(\.count) && members.map(\.last) == clusters.map(\.keyAsset))
            #expect(members.joined().count == all.count && Set(members.joined()) == Set(all))
            #expect(members.contains { $0.contains(all[3]) && $0.contains(all[4]) }, "a cell's edge parts no town")
        }
    }

    @Test func aViewHasOnlyWhatIsNearIt() throws {
        try add(2, at: Self.bergen)
        try add(3, at: Self.oslo)
        try add(1, at: Self.rome)
        let norway = try #require(MapArea(south: 58, west: 4, north: 62, east: 12))
        #expect(try library.mapClusters(in: norway, zoom: 7).map(\.count) == [3, 2])
        #expect(try library.mapClusters(in: .world, zoom: 3).map(\.count) == [5, 1])
        #expect(throws: PHPhotosError.self) { try library.mapClusters(in: .world, zoom: 12) }
        #expect(
            MapArea(south: 1, west: 0, north: 0, east: 1) == nil
                && MapArea(south: .nan, west: 0, north: 0, east: 1) == nil)
        #expect(KnownTown.largest(in: norway, limit: 2).map(\.name) == ["Oslo", "Bergen"])
    }

    @Test func theMapFollowsChangesAndNeverHasWhatIsHiddenOrDeleted() throws {
        try add(3, at: Self.bergen)
        try add(1, at: Self.oslo, day: 1)
        try add(1, at: Self.rome, day: 2)
        try photos.add(location: Self.paris, source: .typeCloudShared)
        #expect(try places() == ["Norway 4", "Bergen 3", "Oslo 1", "Italy 1", "Rome 1"])
        let all = assets()
        #expect(try library.visitedPlaces().map { assets($0.predicate) } == [Array(all[..<4]), [all[4]]])

        try photos.changeFromAnotherApp {
            PHAssetChangeRequest(for: all[0]).location = Self.paris
            PHAssetChangeRequest(for: all[2]).isHidden = true
            PHAssetChangeRequest.deleteAssets([all[3], all[4]] as NSArray)
        }
        try library.performChangesAndWait { PHAssetChangeRequest.purgeAssets([all[4]] as NSArray) }
        #expect(try places() == ["France 1", "Paris 1", "Norway 1", "Bergen 1"])
        #expect(try Set(library.mapClusters(in: .world, zoom: 5).map(\.keyAsset)) == [all[0], all[1]])
        try library.performChangesAndWait { PHAssetChangeRequest.restoreAssets([all[3]] as NSArray) }
        #expect(try places() == ["Norway 2", "Bergen 1", "Oslo 1", "France 1", "Paris 1"])

        try photos.setAuthorization(.limited(to: [all[0]]))
        #expect(throws: PHPhotosError.self) { try library.mapClusters(in: .world, zoom: 0) }
        #expect(throws: PHPhotosError.self) { try library.trips() }
    }

    @Test func aTripIsARunOfMomentsAwayFromHome() throws {
        // A year in Paris with a long weekend there, and then a year in Oslo.
        for month in 0..<24 { try add(1, at: month < 12 ? Self.paris : Self.oslo, day: month * 30) }
        for day in 40...42 { try add(4, at: Self.paris, day: day) }
        try add(9, at: Self.rome, day: 50)
        for (day, place) in [(100, Self.rome), (101, nil), (102, Self.rome)] { try add(2, at: place, day: day) }
        for (day, count, place) in [(130, 2, Self.rome), (132, 3, Self.bergen)] { try add(count, at: place, day: day) }
        for day in [400, 401, 760, 761] { try add(3, at: Self.bergen, day: day) }
        #expect(try trips() == ["Bergen 6", "Bergen 6", "Norway and Italy 5", "Rome 6"])

        let rome = try #require(library.trips().last)
        #expect(assets(rome.predicate).count == 6 && rome.countries == ["Italy"])
        #expect(
            PHAssetCollection.fetchAssetCollections(withLocalIdentifiers: rome.momentIdentifiers, options: nil).count
                == 3)
        try add(1, at: Self.rome, day: 99)
        #expect(try library.trip(withIdentifier: rome.identifier)?.assets.count == 7)

        let bergen = assets(NSPredicate(format: "placeName BEGINSWITH 'Bergen'"))
        try library.performChangesAndWait {
            for asset in bergen.prefix(3) { PHAssetChangeRequest(for: asset).isHidden = true }
            PHAssetChangeRequest.deleteAssets(Array(bergen.suffix(6)) + [rome.assets[2]] as NSArray)
        }
        #expect(try trips() == ["Bergen 6", "Rome 6"])
    }

    @Test func streetTilesNeedAnAddressOfTiles() throws {
        #expect(try library.mapTiles() == nil)
        try library.setSetting("map-tiles", to: "https://{s}.tiles.example:8443/%7Bz%7D/{x}/{y}.png?key=a")
        #expect(try library.mapTiles()?.origin == "https://*.tiles.example:8443")
        #expect(try library.mapTiles()?.template == "https://{s}.tiles.example:8443/{z}/{x}/{y}.png?key=a")
        for address in [
            "https://tiles.example/", "ftp://a/{z}/{x}/{y}", "https://a; script-src */{z}/{x}/{y}",
            "https://a/{z}/{x}/{y}?{key}", "https://me@a/{z}/{x}/{y}",
        ] {
            #expect(throws: PHPhotosError.self) { try library.setSetting("map-tiles", to: address) }
        }
        try library.setSetting("map-tiles", to: "none")
        #expect(try library.mapTiles() == nil)
    }
}
