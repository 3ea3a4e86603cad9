// Writes the newest photos and videos of a library as one picture, the way an app's grid would show them.
import Photos

let cell = 200
let gap = 4
let defaultLimit = 120

func fail(_ message: String, status: Int32 = 1) -> Never {
    FileHandle.standardError.write(Data("contact-sheet: \(message)\n".utf8))
    exit(status)
}

func newestAssets(limit: Int) -> PHFetchResult<PHAsset> {
    let options = PHFetchOptions()
    options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
    options.predicate = NSPredicate(format: "mediaType != %d", PHAssetMediaType.audio.rawValue)
    options.fetchLimit = limit
    return PHAsset.fetchAssets(with: options)
}

/// The whole picture, at least large enough to fill a cell. Nil, with the reason on standard error, if it is
/// unreadable.
func thumbnail(of asset: PHAsset, side: Int) -> CGImage? {
    let options = PHImageRequestOptions()
    options.isSynchronous = true
    var thumbnail: CGImage?
    PHImageManager.default().requestImage(
        for: asset, targetSize: CGSize(width: side, height: side), contentMode: .aspectFill, options: options
    ) { image, info in
        thumbnail = image?.cgImage
        if let error = info?[PHImageErrorKey] as? any Error {
            FileHandle.standardError.write(Data("contact-sheet: \(error.localizedDescription)\n".utf8))
        }
    }
    return thumbnail
}

/// Crops about the centre, as an image view does with `scaleAspectFill`, but never enlarges.
func draw(_ image: CGImage, filling frame: CGRect, on context: CGContext) {
    let scale = min(1, frame.width / CGFloat(min(image.width, image.height)))
    let width = CGFloat(image.width) * scale
    let height = CGFloat(image.height) * scale
    context.saveGState()
    context.clip(to: frame)
    context.draw(
        image, in: CGRect(x: frame.midX - width / 2, y: frame.midY - height / 2, width: width, height: height).integral)
    context.restoreGState()
}

let arguments = CommandLine.arguments.dropFirst()
guard let output = arguments.first, !output.hasPrefix("-"), arguments.count <= 2,
    let limit = Int(arguments.dropFirst().first ?? String(defaultLimit)), limit > 0
else { fail("usage: contact-sheet OUTPUT.png [LIMIT], for the library in PHOTOKIT_LIBRARY", status: 2) }

let status = await PHPhotoLibrary.requestAuthorization(for: .readWrite)
guard status == .authorized || status == .limited else { fail("this program may not read the library") }

let assets = newestAssets(limit: limit)
guard assets.count > 0 else { fail("the library has no photos or videos") }

// Half as many columns again as rows.
let columns = min(assets.count, Int((Double(assets.count) * 1.5).squareRoot().rounded(.up)))
let rows = (assets.count + columns - 1) / columns
guard
    let sheet = CGContext(
        data: nil, width: columns * (cell + gap) + gap, height: rows * (cell + gap) + gap, bitsPerComponent: 8,
        bytesPerRow: 0, space: CGColorSpaceCreateDeviceRGB(), bitmapInfo: CGImageAlphaInfo.noneSkipLast.rawValue)
else { fail("a sheet of \(assets.count) pictures does not fit in memory") }

sheet.setFillColor(gray: 0.15, alpha: 1)
sheet.fill(CGRect(x: 0, y: 0, width: sheet.width, height: sheet.height))
for index in 0..<assets.count {
    guard let image = thumbnail(of: assets[index], side: cell) else { continue }
    // Core Graphics counts from the bottom.
    let x = gap + index % columns * (cell + gap)
    let y = sheet.height - (index / columns + 1) * (cell + gap)
    draw(image, filling: CGRect(x: x, y: y, width: cell, height: cell), on: sheet)
}

guard let png = sheet.makeImage().flatMap({ UIImage(cgImage: $0).pngData() }) else { fail("the sheet is too large") }
do { try png.write(to: URL(fileURLWithPath: output), options: .atomic) } catch {
    fail("cannot write \(output): \(error.localizedDescription)")
}
print("Wrote the newest \(assets.count) to \(output)")
