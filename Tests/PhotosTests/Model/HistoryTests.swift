import Photos
import Testing

@Suite(.model) struct HistoryTests {
    private func outline(_ changes: PHPersistentChangeFetchResult, _ type: PHObjectType) throws -> [[Set<String>]] {
        try changes.map { try $0.changeDetails(for: type) }
            .map { [$0.insertedLocalIdentifiers, $0.updatedLocalIdentifiers, $0.deletedLocalIdentifiers] }
    }

    @Test func eachChangeHasItsTokenAndIdentifiers() throws {
        let start = model.app.currentChangeToken
        let asset = try model.add("A")
        let album = try makeAlbum("X", [asset])
        try change { PHAssetChangeRequest(for: asset).isFavorite = true }
        try change { PHAssetChangeRequest.deleteAssets([asset]) }
        try change { PHAssetChangeRequest.restoreAssets([asset]) }
        let folder = try makeFolder("F")

        let changes = try model.app.fetchPersistentChanges(since: start)
        let (one, its): (Set, Set) = ([asset.localIdentifier], [album.localIdentifier])
        let none: [Set<String>] = [[], [], []]
        #expect(
            try outline(changes, .asset) == [
                [one, [], []], none, [[], one, []], [[], [], one], [one, [], []], none,
            ])
        #expect(
            try outline(changes, .assetCollection) == [
                none, [its, [], []], none, [[], its, []], [[], its, []], none,
            ])
        #expect(try outline(changes, .collectionList).last == [[folder.localIdentifier], [], []])
        let tokens = changes.map(\.changeToken)
        #expect(try Array(model.app.fetchPersistentChanges(since: tokens[3])).map(\.changeToken) == Array(tokens[4...]))
        #expect(tokens.last == model.app.currentChangeToken)
    }

    @Test func aTokenSurvivesArchiving() throws {
        let asset = try model.add("A")
        let data = try NSKeyedArchiver.archivedData(
            withRootObject: model.app.currentChangeToken, requiringSecureCoding: true)
        let token = try #require(
            try NSKeyedUnarchiver.unarchivedObject(ofClass: PHPersistentChangeToken.self, from: data))
        _ = everyAsset()
        try change { PHAssetChangeRequest(for: asset).isFavorite = false }
        #expect(token == model.app.currentChangeToken, "neither a fetch nor a change to the same value is a change")
        try model.add("B")
        #expect(
            try token != model.app.currentChangeToken
                && Array(model.app.fetchPersistentChanges(since: token)).count == 1)
    }

    @Test func oldHistoryExpires() throws {
        let start = model.app.currentChangeToken
        try model.add("A")
        let old = Array(try model.app.fetchPersistentChanges(since: start))
        let recent = model.app.currentChangeToken
        model.wait(days: 31)
        try model.add("B")
        for token in [start, try Model().app.currentChangeToken] {
            #expect(
                #expect(throws: PHPhotosError.self) { try model.app.fetchPersistentChanges(since: token) }?.errorCode
                    == 3105)
        }
        #expect(#expect(throws: PHPhotosError.self) { try old[0].changeDetails(for: .asset) }?.errorCode == 3210)
        #expect(try Array(model.app.fetchPersistentChanges(since: recent)).count == 1)
    }

    @Test func cloudIdentifiersMapBothWays() throws {
        let known = [try model.add("A").localIdentifier, try makeAlbum("X").localIdentifier]
        let mappings = model.app.cloudIdentifierMappings(forLocalIdentifiers: known + ["unknown"])
        #expect(#expect(throws: PHPhotosError.self) { try mappings["unknown"]?.get() }?.errorCode == 3201)
        let cloud = try known.map { PHCloudIdentifier(stringValue: try #require(mappings[$0]).get().stringValue) }
        let back = model.app.localIdentifierMappings(for: cloud)
        #expect(try cloud.map { try back[$0]?.get() } == known)
        #expect(model.app.localIdentifiers(for: cloud + [.notFound]) == known + [PHLocalIdentifierNotFound])
        #expect(model.app.cloudIdentifiers(forLocalIdentifiers: ["unknown", known[0]]) == [.notFound, cloud[0]])
        #expect(PHCloudIdentifier(archivalStringValue: cloud[0].archivalStringValue) == cloud[0])
        #expect(PHCloudIdentifier(archivalStringValue: "nonsense") == nil)
        let data = try NSKeyedArchiver.archivedData(withRootObject: cloud[1], requiringSecureCoding: true)
        #expect(try NSKeyedUnarchiver.unarchivedObject(ofClass: PHCloudIdentifier.self, from: data) == cloud[1])
    }
}
