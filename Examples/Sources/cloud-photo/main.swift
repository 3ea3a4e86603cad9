// Asks for a photo that is only in the cloud, first without the network and then with it.
// Make one with `photokit remote set`, `photokit sync` and `photokit optimize`.
import Photos

let photos = PHAsset.fetchAssets(with: .image, options: nil)
guard
    let asset = (0..<photos.count).lazy.map(photos.object).first(where: {
        PHAssetResource.assetResources(for: $0).first?.location == .remote
    })
else {
    FileHandle.standardError.write(Data("cloud-photo: every original is on this machine\n".utf8))
    exit(1)
}

for allowsNetwork in [false, true] {
    let options = PHImageRequestOptions()
    options.isNetworkAccessAllowed = allowsNetwork
    options.progressHandler = { share, _, _, _ in print("  downloaded \(Int(share * 100))%") }
    print(allowsNetwork ? "With the network:" : "Without the network:")
    await withCheckedContinuation { done in
        PHImageManager.default().requestImage(
            for: asset, targetSize: PHImageManagerMaximumSize, contentMode: .default, options: options
        ) { image, info in
            let isDegraded = info?[PHImageResultIsDegradedKey] as? Bool == true
            if let image {
                print(
                    "  \(isDegraded ? "degraded" : "final") image of \(Int(image.size.width))x\(Int(image.size.height))"
                )
            } else {
                let place = info?[PHImageResultIsInCloudKey] as? Bool == true ? "in the cloud" : "unavailable"
                print("  \(place), error \((info?[PHImageErrorKey] as? NSError)?.code ?? 0)")
            }
            if !isDegraded { done.resume() }
        }
    }
}
