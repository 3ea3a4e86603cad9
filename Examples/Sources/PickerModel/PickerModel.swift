import Photos
import UIKit

/// The model behind a photo picker, written for an iPhone in Swift 5. Nothing in it knows about Linux.
public final class PickerModel {
    public enum State: Equatable {
        case waiting, noAccess, ready
    }

    public private(set) var state = State.waiting
    public private(set) var selection: [PHAsset] = []
    public private(set) var assets = PHFetchResult<PHAsset>()

    private let limit: Int
    private let manager = PHCachingImageManager()

    public init(limit: Int) { self.limit = limit }

    /// Fetches on a background queue, and calls back on the main one.
    public func load(completion: @escaping () -> Void) {
        PHPhotoLibrary.requestAuthorization(for: .readWrite) { status in
            DispatchQueue.global(qos: .userInitiated).async {
                let options = PHFetchOptions()
                options.predicate = NSPredicate(
                    format: "NOT ((mediaSubtype & %d) != 0)", PHAssetMediaSubtype.photoScreenshot.rawValue)
                options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
                let assets = PHAsset.fetchAssets(with: .image, options: options)
                DispatchQueue.main.async {
                    self.assets = assets
                    self.state = status == .authorized || status == .limited ? .ready : .noAccess
                    completion()
                }
            }
        }
    }

    public func toggle(at indexPath: IndexPath) {
        let asset = assets[indexPath.item]
        if let index = selection.firstIndex(of: asset) {
            selection.remove(at: index)
        } else if selection.count < limit {
            selection.append(asset)
        }
    }

    /// The full picture, downloaded if need be.
    public func image(of asset: PHAsset) async -> UIImage? {
        let options = PHImageRequestOptions()
        options.deliveryMode = .highQualityFormat
        options.isNetworkAccessAllowed = true
        return await withCheckedContinuation { done in
            manager.requestImage(
                for: asset, targetSize: PHImageManagerMaximumSize, contentMode: .default, options: options
            ) { image, _ in
                done.resume(returning: image)
            }
        }
    }

    /// The selection stays if the person refuses.
    public func deleteSelection() async throws {
        try await PHPhotoLibrary.shared().performChanges {
            PHAssetChangeRequest.deleteAssets(self.selection as NSArray)
        }
        selection = []
    }
}
