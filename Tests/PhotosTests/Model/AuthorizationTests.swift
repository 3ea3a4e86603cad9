import Photos
import PhotosManagement
import Testing

@Suite(.model, .timeLimit(.minutes(10))) struct AuthorizationTests {
    private var statuses: [PHAuthorizationStatus] {
        [.readWrite, .addOnly].map(PHPhotoLibrary.authorizationStatus(for:))
    }

    @Test func eachLevelIsUndeterminedUntilItIsAskedFor() async {
        #expect(statuses == [.notDetermined, .notDetermined])
        #expect(await PHPhotoLibrary.requestAuthorization(for: .addOnly) == .authorized)
        #expect(statuses == [.notDetermined, .authorized])
        #expect(await PHPhotoLibrary.requestAuthorization(for: .readWrite) == .authorized)
        #expect(statuses == [.authorized, .authorized])
    }

    @Test func aFirstFetchAsksByItself() throws {
        try model.add("A")
        #expect(everyAsset().count == 1)
        #expect(PHPhotoLibrary.authorizationStatus() == .authorized)
    }

    @Test func theHandlerDoesNotNeedTheMainQueue() async {
        let isOnMainQueue = DispatchSpecificKey<Bool>()
        DispatchQueue.main.setSpecific(key: isOnMainQueue, value: true)
        let seen = await withCheckedContinuation { continuation in
            PHPhotoLibrary.requestAuthorization {
                continuation.resume(returning: ($0, DispatchQueue.getSpecific(key: isOnMainQueue)))
            }
        }
        #expect(seen == (.authorized, nil))
    }

    @Test(arguments: [(false, PHAuthorizationStatus.denied, 3311), (true, .restricted, 3310)])
    func aRefusalStandsAndIsEnforced(isRestricted: Bool, status: PHAuthorizationStatus, code: Int) async throws {
        let asset = try model.add("A")
        let token = model.app.currentChangeToken
        try model.owner.setAccess(isRestricted ? .restricted : .denied, forProgram: "app")
        #expect(await PHPhotoLibrary.requestAuthorization(for: .readWrite) == status)
        #expect(statuses == [status, status])
        #expect(everyAsset().count == 0 && asset.refetched == nil)
        #expect(
            PHAssetCollection.fetchAssetCollections(with: .smartAlbum, subtype: .smartAlbumUserLibrary, options: nil)
                .count == 0)
        #expect(errorCode { PHAssetChangeRequest(for: asset).isFavorite = true } == code)
        #expect(errorCode { _ = PHAssetChangeRequest.creationRequestForAsset(from: smallImage()) } == code)
        #expect(imageError(for: asset) == code)
        #expect(
            #expect(throws: PHPhotosError.self) { try model.app.fetchPersistentChanges(since: token) }?.errorCode
                == code)
        #expect(throws: PHPhotosError.self) { try model.app.setAccess(.full, forProgram: "app") }
        #expect(model.owner.use { everyAsset().all.map(\.isFavorite) } == [false])

        try model.owner.setAccess(.notDetermined, forProgram: "app")
        #expect(everyAsset().names == "A")
    }

    @Test func addOnlyAccessAddsAndSeesNothing() throws {
        try model.owner.setAccess(.addOnly, forProgram: "app")
        try change { PHAssetChangeRequest.creationRequestForAsset(from: smallImage()).isFavorite = true }
        #expect(everyAsset().count == 0)
        #expect(PHAssetCollection.fetchAssetCollections(with: .smartAlbum, subtype: .any, options: nil).count == 0)
        #expect(
            errorCode { _ = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "A") } == 3311)
        #expect(model.owner.use { everyAsset().all.map(\.isFavorite) } == [true])
    }

    @Test func limitedAccessSeesTheSelectionAndWhatItAdds() async throws {
        let assets = try model.add(letters("ABC"))
        try makeAlbum("Private", assets)
        try model.owner.setAccess(.limited(to: [assets[1]]), forProgram: "app")
        #expect(statuses == [.limited, .authorized])
        #expect(PHPhotoLibrary.authorizationStatus() == .authorized)
        #expect(
            await withCheckedContinuation { done in PHPhotoLibrary.requestAuthorization { done.resume(returning: $0) } }
                == .authorized)
        #expect(everyAsset().names == "B")
        #expect(try smartAlbum(.smartAlbumUserLibrary).members.names == "B")
        #expect(assets[0].refetched == nil && imageError(for: assets[0]) == 3311)
        #expect(PHAssetCollection.fetchAssetCollections(with: .album, subtype: .any, options: nil).count == 0)
        #expect(
            errorCode { _ = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "A") } == 3311)
        #expect(errorCode { PHAssetChangeRequest.deleteAssets([assets[0]]) } == 3311)

        try change { _ = PHAssetChangeRequest.creationRequestForAsset(from: smallImage()) }
        #expect(everyAsset().count == 2)

        let token = model.app.currentChangeToken
        try model.owner.performChangesAndWait { PHAssetChangeRequest.deleteAssets(assets) }
        try model.owner.performChangesAndWait { PHAssetChangeRequest.purgeAssets(assets) }
        let deleted = try model.app.fetchPersistentChanges(since: token).flatMap {
            try $0.changeDetails(for: .asset).deletedLocalIdentifiers
        }
        #expect(deleted == [assets[1].localIdentifier])
    }

    @Test func aChangedSelectionReachesObservers() async throws {
        let assets = try model.add(letters("ABC"))
        try model.owner.setAccess(.limited(to: [assets[0], assets[1]]), forProgram: "app")
        let before = everyAsset()
        let listener = Listener()
        try model.owner.setAccess(.limited(to: [assets[1], assets[2]]), forProgram: "app")
        let details = try #require(await listener.next().changeDetails(for: before))
        #expect(details.removedObjects == [assets[0]] && details.insertedObjects == [assets[2]])
        #expect(before.names == "AB")
    }

    private func imageError(for asset: PHAsset) -> Int? {
        let options = PHImageRequestOptions()
        options.isSynchronous = true
        var code: Int?
        PHImageManager.default().requestImage(
            for: asset, targetSize: square(10), contentMode: .default, options: options
        ) {
            code = ($1?[PHImageErrorKey] as? NSError)?.code
        }
        return code
    }
}
