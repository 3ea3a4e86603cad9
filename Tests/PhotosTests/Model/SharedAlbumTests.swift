import Photos
import PhotosManagement
import PhotosTestSupport
import Testing

/// The model's library is the member's. Another library contributes to the album.
@Suite(.model, .timeLimit(.minutes(10))) struct SharedAlbumTests {
    let other: MediaLibrary
    let theirs: SharedAlbum
    var mine: SharedAlbum { SharedAlbum(id: sideID, in: model.owner) }
    var feed: SharedAlbumFeed { SharedAlbumFeed(from: .album(theirs), named: "other", to: mine) }
    private let sideID = UUID()

    init() throws {
        other = try MediaLibrary()
        theirs = SharedAlbum(id: UUID(), in: other.library)
        try theirs.open(title: "Summer")
    }

    func openAlbum() throws -> PHAssetCollection {
        try mine.open(title: "Summer")
        let albums = PHAssetCollection.fetchAssetCollections(with: .album, subtype: .albumCloudShared, options: nil)
        #expect(albums.names == "Summer")
        return try #require(albums.firstObject)
    }

    @Test func anObserverHearsOfAdditionsAndWithdrawals() async throws {
        let before = try openAlbum().members
        let photo = try other.photo("IMG_1.jpg")
        let listener = Listener()
        try theirs.contribute([photo])
        #expect(try feed.deliver(feed.allIdentifiers()).isEmpty)

        let added = try #require(await listener.next().changeDetails(for: before))
        let copy = try #require(added.insertedObjects.first)
        #expect(added.fetchResultAfterChanges.names == "IMG_1.jpg")
        #expect(copy.sourceType == .typeCloudShared && !copy.canPerform(.delete) && !copy.canPerform(.properties))
        #expect(SharedAlbum.origin(of: copy)?.contributor == "other")
        #expect(everyAsset().count == 0)

        try theirs.withdraw(assetsWithIdentifiers: [photo.localIdentifier])
        try feed.retract(feed.allIdentifiers())
        let removed = try await listener.next().changeDetails(for: added.fetchResultAfterChanges)
        #expect(removed?.removedObjects == [copy])
        #expect(try FileManager.default.fileExists(atPath: other.original(of: photo).path))
    }

    @Test func aCopyIsMadeOnceAndCannotBePassedOn() throws {
        let album = try openAlbum()
        let own = try model.add("Own")
        try mine.contribute([own])
        try theirs.contribute([other.photo("IMG_1.jpg")])
        for _ in 0..<2 { try feed.deliver(feed.allIdentifiers()) }
        #expect(album.members.names == "OwnIMG_1.jpg")
        #expect(throws: PHPhotosError.self) { try mine.contribute([album.members[1]]) }

        try mine.close()
        #expect(
            everyAsset(options { $0.includeAssetSourceTypes = [.typeUserLibrary, .typeCloudShared] }).names == "Own")
    }
}
