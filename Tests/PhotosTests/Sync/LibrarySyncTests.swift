import Photos
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

@Suite struct LibrarySyncTests {
    let files: CameraFiles
    let first: Model
    let second: Model

    init() throws {
        files = try CameraFiles()
        first = try Model()
        second = try Model()
        for model in [first, second] { try model.owner.setRemote(files.url("remote").path) }
    }

    @discardableResult
    private func importFile(_ url: URL, into model: Model) throws -> String {
        var identifier: String?
        _ = try PhotoImporter(library: model.owner).run([url]) { identifier = $0.assetIdentifier }
        return try #require(identifier)
    }

    private func sync(_ models: Model...) throws { for model in models { try LibrarySync(library: model.owner).run() } }

    private func use<Result>(_ model: Model, _ body: () throws -> Result) rethrows -> Result {
        try model.owner.use(body)
    }

    @Test func aPassphraseAloneInsistsOnEncryption() throws {
        let error = #expect(throws: (any Error).self) {
            try second.owner.setRemote(files.url("remote").path, options: RemoteOptions(passphrase: "sesame"))
        }
        #expect(error?.localizedDescription.contains("is a plain remote") == true)
    }

    @Test func bothIdentifiersOfAMergedAssetWork() throws {
        let url = try files.jpeg("a.jpg", taken: "2024:05:01 10:00:00")
        let identifiers = try [first, second].map { try importFile(url, into: $0) }
        let clouds = zip([first, second], identifiers).flatMap { $0.owner.cloudIdentifiers(forLocalIdentifiers: [$1]) }
        let held = try #require(use(second) { PHAsset.fetchAssets(with: nil).firstObject })
        try sync(first, second, first)

        let survivor = try #require(identifiers.min())
        try use(second) { try second.owner.performChangesAndWait { PHAssetChangeRequest(for: held).isFavorite = true } }
        try sync(second, first)
        for model in [first, second] {
            #expect(model.owner.localIdentifiers(for: clouds) == [survivor, survivor])
            for identifier in identifiers {
                let found = use(model) { PHAsset.fetchAssets(withLocalIdentifiers: [identifier], options: nil) }
                #expect(found.count == 1 && found[0].localIdentifier == survivor && found[0].isFavorite)
            }
        }
    }

    @Test func aWatchBringsPhotosToObserversAndMyPhotoStream() async throws {
        let before = use(second) { PHAsset.fetchAssets(with: nil) }
        let observer = use(second) { Listener() }
        let watches = [LibrarySync(library: first.owner), LibrarySync(library: second.owner)]
        let (ends, ended) = AsyncStream<Void>.makeStream()
        // The first has only its local change to wake it.
        for (watch, interval) in zip(watches, [3600, 0.1]) {
            Thread.detachNewThread {
                watch.watch(interval: interval) { _ in }
                ended.yield()
            }
        }
        let identifier = try importFile(files.jpeg("a.jpg"), into: first)
        let change = try await observer.next()
        for watch in watches { watch.cancel() }
        for await _ in ends.prefix(watches.count) {}

        #expect(change.changeDetails(for: before)?.insertedObjects.map(\.localIdentifier) == [identifier])
        try use(second) {
            let albums = PHAssetCollection.fetchAssetCollections(
                with: .album, subtype: .albumMyPhotoStream, options: nil)
            let stream = try #require(albums.firstObject)
            #expect(PHAsset.fetchAssets(in: stream, options: nil).firstObject?.localIdentifier == identifier)
            #expect(!stream.canPerform(.addContent))
        }
    }
}
