// Tones a library's newest photo with a Core Image filter, or reverts it.
import Photos

func fail(_ message: String, status: Int32 = 1) -> Never {
    FileHandle.standardError.write(Data("photo-editor: \(message)\n".utf8))
    exit(status)
}

/// Names the colour that the photo has on the whole.
func averageColor(of asset: PHAsset) -> String {
    let options = PHImageRequestOptions()
    options.isSynchronous = true
    var picture: CIImage?
    PHImageManager.default().requestImageDataAndOrientation(for: asset, options: options) { data, _, _, _ in
        picture = data.flatMap { CIImage(data: $0) }
    }
    guard let picture else { fail("cannot read the photo") }
    let average = picture.applyingFilter(
        "CIAreaAverage", parameters: [kCIInputExtentKey: CIVector(cgRect: picture.extent)])
    var pixel = [UInt8](repeating: 0, count: 4)
    CIContext().render(
        average, toBitmap: &pixel, rowBytes: 4, bounds: average.extent, format: .RGBA8,
        colorSpace: CGColorSpaceCreateDeviceRGB())
    return "red \(pixel[0]), green \(pixel[1]), blue \(pixel[2])"
}

func newestPhoto() -> PHAsset {
    let options = PHFetchOptions()
    options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
    guard let photo = PHAsset.fetchAssets(with: .image, options: options).firstObject else {
        fail("the library has no photos")
    }
    return photo
}

let arguments = CommandLine.arguments.dropFirst()
guard arguments.count == 1, let action = arguments.first, action == "revert" || Float(action) != nil else {
    fail("usage: photo-editor INTENSITY|revert, for the library in PHOTOKIT_LIBRARY", status: 2)
}
guard await PHPhotoLibrary.requestAuthorization(for: .readWrite) == .authorized else {
    fail("this program may not change the library")
}

do {
    if let intensity = Float(action) {
        let earlier = try await PhotoEditor().applySepia(to: newestPhoto(), intensity: intensity)
        print("Sepia: \(intensity), and was \(earlier ?? 0)")
    } else {
        try await PhotoEditor().revert(newestPhoto())
    }
    let photo = newestPhoto()
    print("\(photo.hasAdjustments ? "Edited" : "Original"): \(averageColor(of: photo))")
} catch {
    fail(error.localizedDescription)
}
