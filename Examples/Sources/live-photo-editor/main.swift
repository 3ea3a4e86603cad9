// Makes a Live Photo from a still and a video, adds it to a library, and edits every frame of it.
import Photos

func fail(_ message: String, status: Int32 = 1) -> Never {
    FileHandle.standardError.write(Data("live-photo-editor: \(message)\n".utf8))
    exit(status)
}

/// Fetches an asset, and prints what kind it is.
@discardableResult
func describe(_ identifier: String?) -> PHAsset {
    guard let identifier, let asset = PHAsset.fetchAssets(withLocalIdentifiers: [identifier], options: nil).firstObject
    else { fail("the Live Photo is not in the library") }
    print(
        asset.hasAdjustments ? "Edited:" : "Added:",
        asset.mediaSubtypes.contains(.photoLive) ? "a Live Photo" : "a still")
    return asset
}

let files = CommandLine.arguments.dropFirst().map { URL(fileURLWithPath: $0) }
guard files.count == 2 else {
    fail("usage: live-photo-editor STILL VIDEO, for the library in PHOTOKIT_LIBRARY", status: 2)
}
guard await PHPhotoLibrary.requestAuthorization(for: .readWrite) == .authorized else {
    fail("this program may not change the library")
}

do {
    let identifier = try await LivePhotoMaker().add(still: files[0], video: files[1])
    let times = try await LivePhotoEditor().edit(describe(identifier))
    describe(identifier)
    print("The still is at \(times.photoTime.seconds) of \(times.duration.seconds) seconds")
} catch {
    fail(error.localizedDescription)
}
