// A client in Swift 5 mode, written as it would be for an iPhone: consumer PHOTO THUMBNAIL
import Photos

let photo = URL(fileURLWithPath: CommandLine.arguments[1])
let thumbnail = URL(fileURLWithPath: CommandLine.arguments[2])

let answered = DispatchSemaphore(value: 0)
PHPhotoLibrary.requestAuthorization { _ in answered.signal() }
answered.wait()
precondition(PHPhotoLibrary.authorizationStatus() == .authorized)

var placeholder: PHObjectPlaceholder?
try PHPhotoLibrary.shared().performChangesAndWait {
    placeholder = PHAssetChangeRequest.creationRequestForAssetFromImage(atFileURL: photo)?.placeholderForCreatedAsset
    let album = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "Uploads")
    album.addAssets([placeholder!] as NSFastEnumeration)
}

let fetchOptions = PHFetchOptions()
fetchOptions.predicate = NSPredicate(
    format: "mediaType = %d AND creationDate < %@", PHAssetMediaType.image.rawValue, Date.distantFuture as NSDate)
fetchOptions.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
let asset = PHAsset.fetchAssets(with: fetchOptions)[0]
precondition(asset.localIdentifier == placeholder?.localIdentifier && asset.value(forKey: "filename") is String)

let albums = PHAssetCollection.fetchAssetCollections(with: .smartAlbum, subtype: .albumRegular, options: nil)
var kinds: Set<String> = []
albums.enumerateObjects { album, _, _ in
    switch album.assetCollectionSubtype {
    case .smartAlbumUserLibrary: kinds.insert("all")
    case PHAssetCollectionSubtype(rawValue: 1_000_000_201): kinds.insert("deleted")
    default: break
    }
}
precondition(kinds == ["all", "deleted"] && IndexPath(item: 3, section: 0).item == 3)

let options = PHImageRequestOptions()
options.isSynchronous = true
options.resizeMode = .exact
let start = Date()
try autoreleasepool {
    var data: Data?
    PHImageManager.default().requestImage(
        for: asset, targetSize: CGSize(width: 480, height: 480), contentMode: .aspectFit, options: options
    ) { image, _ in data = image?.jpegData(compressionQuality: 0.8) }
    try data!.write(to: thumbnail)
}
print("\(asset.pixelWidth)x\(asset.pixelHeight) to 480 px in \(Int(-start.timeIntervalSinceNow * 1000)) ms")
