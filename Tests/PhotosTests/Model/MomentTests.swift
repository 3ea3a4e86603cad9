import Photos
import PhotosCatalog
import PhotosCore
import PhotosTestSupport
import Testing

@Suite(.model) struct MomentTests {
    private let paris = Coordinate(latitude: 48.8584, longitude: 2.2945)
    private let lyon = Coordinate(latitude: 45.7640, longitude: 4.8357)
    private let hour = 1.0 / 24

    private var moments: [PHAssetCollection] { PHAssetCollection.fetchMoments(with: nil).all }

    private func lists(_ subtype: PHCollectionListSubtype) -> [PHCollectionList] {
        PHCollectionList.fetchMomentLists(with: subtype, options: nil).all
    }

    private func contents(_ subtype: PHCollectionListSubtype) -> [[String]] {
        lists(subtype).map { PHAssetCollection.fetchMoments(inMomentList: $0, options: nil).all.map(\.members.names) }
    }

    @Test func aMomentEndsAtAGapInTimeOrPlace() throws {
        try model.add("B", day: hour)
        let first = try model.add("A", day: 0) { $0.location = paris }
        try model.add("C", day: 3 * hour) { $0.location = lyon }
        try model.add("D", day: 1) { $0.location = lyon }
        try model.add("E", day: 300)
        let hidden = try model.add("H", day: hour) { $0.isHidden = true }
        try model.add("S", day: hour) { $0.source = .cloudShared }
        try model.add("U", day: nil)

        #expect(contents(.momentListCluster) == [["AB"], ["C", "D"], ["E"]])
        #expect(
            contents(.momentListYear) == [["AB", "C", "D"], ["E"]]
                && lists(.momentListYear).map(\.name) == ["2024", "2025"])
        let moment = moments[0]
        #expect((moment.startDate, moment.endDate, moment.estimatedAssetCount) == (day(0), day(hour), 2))
        #expect(moments.map(\.localizedLocationNames) == [["Paris"], ["Lyon"], ["Lyon"], []])
        #expect(first.extendedMetadata.placeName == "Paris, Île-de-France, France")
        #expect(try #require(moment.approximateLocation).distance(from: #require(first.location)) < 1)
        #expect(PHAsset.fetchAssets(in: moment, options: options { $0.includeHiddenAssets = true }).names == "AB")
        #expect(PHAssetCollection.fetchAssetCollectionsContaining(first, with: .moment, options: nil).all == [moment])
        #expect(PHAssetCollection.fetchAssetCollectionsContaining(hidden, with: .moment, options: nil).count == 0)
        #expect(
            PHCollectionList.fetchMomentLists(with: .momentListYear, containingMoment: moment, options: nil).names
                == "2024")
        #expect(PHCollectionList.fetchCollectionListsContaining(moment, options: nil).count == 2)
    }

    @Test(.timeLimit(.minutes(5))) func aMomentKeepsItsIdentifierAsItGrows() async throws {
        try model.add("B", day: 0)
        let moment = moments[0]
        let year = lists(.momentListYear)
        let members = moments[0].members
        let listener = Listener()
        try model.add(letters("AC")) { $1.captureDate = captured($0 == 0 ? -hour : hour) }
        let change = try await listener.next()
        #expect(moments == [moment] && lists(.momentListYear) == year && members.names == "B")
        #expect(change.changeDetails(for: members)?.insertedIndexes == [0, 2])
        #expect(change.changeDetails(for: moment)?.objectAfterChanges?.estimatedAssetCount == 3)
    }

    @Test(arguments: 0..<4 as Range<UInt64>)
    func batchesWithFewPlacesGiveWhatOneImportWould(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        for _ in 0..<12 {
            // Whole hours, so that many share an instant with the start or the end of a moment.
            try model.add(letters("ABCDE")) {
                $1.captureDate = captured(Double(Int.random(in: 0..<90, using: &random)) * hour)
                if Int.random(in: 0..<15, using: &random) == 0 { $1.location = paris }
            }
        }
        func outline() -> [String] {
            (moments.map { "\($0.startDate!) \($0.endDate!) \($0.estimatedAssetCount) \($0.localizedLocationNames)" })
                + lists(.any).map { "\($0.startDate!) \($0.endDate!) \($0.localizedLocationNames)" }
        }
        let all = everyAsset().all
        let fresh = try Model()
        try fresh.add(all.map(\.name)) {
            $1.captureDate = all[$0].record.captureDate
            $1.location = all[$0].record.location
        }
        #expect(outline().sorted() == fresh.app.use(outline).sorted())
        #expect(moments.map(\.estimatedAssetCount) == moments.map(\.members.count))
    }

    @Test(arguments: 0..<3 as Range<UInt64>)
    func changesOneByOneGiveWhatOneImportWould(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let places = [paris, lyon, nil, nil]
        // Around New Year, with many gaps near the thresholds.
        func someDay() -> Double { 209 + Double(Int.random(in: 0..<120, using: &random)) * 2 * hour }
        var assets: [PHAsset] = []
        for step in 0..<90 {
            guard step % 3 == 2, let asset = assets.randomElement(using: &random)?.refetched else {
                assets.append(
                    try model.add("\(step),", day: someDay()) { $0.location = places.randomElement(using: &random)! })
                continue
            }
            let choice = Int.random(in: 0..<3, using: &random)
            let date = day(someDay())
            try change {
                if choice == 0 { PHAssetChangeRequest.deleteAssets([asset]) }
                if choice == 1 { PHAssetChangeRequest(for: asset).creationDate = date }
                if choice == 2 { PHAssetChangeRequest(for: asset).location = nil }
            }
        }
        func outline() -> [[[String]]] {
            [
                contents(.momentListCluster), contents(.momentListYear),
                lists(.any).map { ["\($0.startDate!)\($0.endDate!)"] + $0.localizedLocationNames },
            ]
        }
        let survivors = everyAsset().all
        let fresh = try Model()
        try fresh.add(survivors.map(\.name)) {
            $1.captureDate = survivors[$0].record.captureDate
            $1.location = survivors[$0].record.location
        }
        #expect(outline() == fresh.app.use(outline))
        #expect(moments.map(\.estimatedAssetCount).reduce(0, +) == survivors.count)
    }
}
