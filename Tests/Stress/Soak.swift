import Photos

func image(of asset: PHAsset, side: Int, from manager: PHImageManager = .default()) -> UIImage? {
    let options = PHImageRequestOptions()
    options.isSynchronous = true
    options.resizeMode = .exact
    var result: UIImage?
    manager.requestImage(
        for: asset, targetSize: CGSize(width: side, height: side), contentMode: .aspectFit, options: options
    ) { image, _ in
        result = image
    }
    return result
}

/// Asks for images of ever new sizes: most from a thumbnail, some from the original, and some only to cancel them.
func soak(requests: Int) throws {
    let assets = PHAsset.fetchAssets(with: nil)
    let manager = PHCachingImageManager()
    manager.callbackQueue = DispatchQueue(label: "soak")
    for number in 1...requests {
        let asset = assets[number % assets.count]
        let side = number % 50 == 0 ? 400 + number % 397 : 16 + number % 101
        if number % 7 == 0 {
            let size = CGSize(width: side + 200, height: side + 200)
            manager.cancelImageRequest(
                manager.requestImage(for: asset, targetSize: size, contentMode: .aspectFill, options: nil) { _, _ in })
        } else if image(of: asset, side: side, from: manager) == nil {
            fail("request \(number) gave no image")
        }
        guard number % (requests / 10) == 0 else { continue }
        let pages = Int(try String(contentsOfFile: "/proc/self/statm", encoding: .utf8).split(separator: " ")[1])!
        print(pages * Int(getpagesize()), try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count)
    }
}
