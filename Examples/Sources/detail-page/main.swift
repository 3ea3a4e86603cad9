// Fills a grid with the newest photos, and then opens the first as a detail page would.
import Photos

let newestFirst = PHFetchOptions()
newestFirst.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
newestFirst.fetchLimit = 6
let assets = PHAsset.fetchAssets(with: .image, options: newestFirst)
let manager = PHCachingImageManager()

/// The sizes that a view would show in turn: first the thumbnail, then the sharp picture.
@MainActor func show(_ asset: PHAsset, side: Int) async -> [String] {
    await withCheckedContinuation { done in
        var shown: [String] = []
        manager.requestImage(
            for: asset, targetSize: CGSize(width: side, height: side), contentMode: .aspectFit, options: nil
        ) { image, info in
            shown.append(image.map { "\(Int($0.size.width))x\(Int($0.size.height))" } ?? "nothing")
            if info?[PHImageResultIsDegradedKey] as? Bool != true { done.resume(returning: shown) }
        }
    }
}

for index in 0..<assets.count {
    print("cell \(index):", await show(assets[index], side: 600).joined(separator: ", then "))
}

if let asset = assets.firstObject {
    let options = PHImageRequestOptions()
    options.isSynchronous = true
    manager.requestImageData(for: asset, options: options) { data, type, _, info in
        let name = (info?["PHImageFileURLKey"] as? URL)?.lastPathComponent ?? "?"
        print("detail: \(name), \(type ?? "?"), \(asset.pixelWidth)x\(asset.pixelHeight), \(data?.count ?? 0) bytes")
    }
}
