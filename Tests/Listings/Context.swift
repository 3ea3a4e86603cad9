import Photos
import PhotosManagement

// What the docs' Swift fragments take for granted. Each runs in a process of its own: listings PAGE:LINE

let listing = CommandLine.arguments[1]
let page = listing.prefix { $0 != "." }

let library = PHPhotoLibrary.shared()
let manager = PHImageManager.default()
let cachingManager = PHCachingImageManager()
var fetchResult: PHFetchResult<PHAsset> { PHAsset.fetchAssets(with: nil) }
var asset: PHAsset { PHAsset.fetchAssets(with: page == "video" ? .video : .image, options: nil)[0] }
var phAsset: PHAsset { asset }
var album: PHAssetCollection { PHAssetCollection.fetchAssetCollections(with: .album, subtype: .any, options: nil)[0] }
nonisolated(unsafe) let options = PHFetchOptions()
let url = URL(fileURLWithPath: ["video", "editing"].contains(page) ? "written" : "IMG_1.HEIC")
let folder = URL(fileURLWithPath: page == "exporting" ? "exported" : "media/card")
let cellSize = CGSize(width: 200, height: 200)
let recipe = Data("sepia".utf8)

func show(_ image: UIImage) { print(image.size) }

func sepiaJPEG(of url: URL) throws -> Data { try Data(contentsOf: url) }

@main struct Listings {
    static func main() async throws {
        // The page has set one up by then.
        if page == "remotes" {
            try library.setRemote("mnt/nas/photos")
            try LibrarySync().run()
        }
        try await fragments[listing]!()
        // These two pages' fragments end in a callback.
        while page == "video" || page == "editing", !asset.hasAdjustments,
            !FileManager.default.fileExists(atPath: url.path)
        {
            try await Task.sleep(for: .milliseconds(50))
        }
    }
}
