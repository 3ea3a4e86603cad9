import Photos
import PhotosCatalog
import PhotosCore

/// Turns PhotoKit's persistent changes into one ``ALAssetsLibrary``'s notifications.
final class ChangeNotifier: NSObject, PHPhotoLibraryPersistentChangesObserver {
    private weak var library: ALAssetsLibrary?
    /// Used only on the observers' serial queue.
    private var token: PHPersistentChangeToken

    /// With more changed assets than this, the notification says only that everything is stale.
    private static let detailLimit = 1000

    init(for library: ALAssetsLibrary) {
        self.library = library
        token = library.photos.currentChangeToken
        super.init()
        library.photos.register(self)
    }

    func photoLibraryPersistentChangesDidUpdate(_ photoLibrary: PHPhotoLibrary) {
        let latest = photoLibrary.currentChangeToken
        guard latest != token else { return }
        let changes = (try? photoLibrary.fetchPersistentChanges(since: token)).map(Array.init) ?? []
        token = changes.last?.changeToken ?? latest
        guard let library else { return }
        NotificationCenter.default.post(
            name: .ALAssetsLibraryChanged, object: library, userInfo: try? userInfo(for: changes))
    }

    /// The notification's sets of changed URLs. Nil when the details are not known, as when access has changed.
    private func userInfo(for changes: [PHPersistentChange]) throws -> [AnyHashable: Any]? {
        let assets = try changes.map { try $0.changeDetails(for: .asset) }
        let albums = try changes.map { try $0.changeDetails(for: .assetCollection) }
        let updated = assets.flatMap(\.updatedLocalIdentifiers)
        guard !changes.isEmpty, updated.count <= Self.detailLimit else { return nil }
        let found = PHAsset.fetchAssets(withLocalIdentifiers: updated, options: nil)
        let cameOrWent = assets.contains { !$0.insertedLocalIdentifiers.isEmpty || !$0.deletedLocalIdentifiers.isEmpty }
        let sets: [String: [URL]] = [
            ALAssetLibraryUpdatedAssetsKey: found.allObjects.map(LegacyURL.asset),
            ALAssetLibraryInsertedAssetGroupsKey: albums.flatMap(\.insertedLocalIdentifiers).map(LegacyURL.group),
            ALAssetLibraryDeletedAssetGroupsKey: albums.flatMap(\.deletedLocalIdentifiers).map(LegacyURL.group),
            ALAssetLibraryUpdatedAssetGroupsKey:
                (albums.flatMap(\.updatedLocalIdentifiers)
                + (cameOrWent || !updated.isEmpty ? [SmartAlbum.userLibrary.uuid] : [])).map(LegacyURL.group),
        ]
        return sets.filter { !$0.value.isEmpty }.mapValues { Set($0) }
    }
}
