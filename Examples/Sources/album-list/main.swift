// Lists the albums that have something in them, with their counts, and saves a poster of each: album-list FOLDER
import PhotosAdapter

let folder = URL(fileURLWithPath: CommandLine.arguments.dropFirst().first ?? "posters")
try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)

for type in [PHAssetCollectionType.smartAlbum, .album] {
    let collections = PHAssetCollection.fetchAssetCollections(with: type, subtype: .any, options: nil)
    for index in 0..<collections.count {
        let album = MediaAlbum(collections[index])
        guard let poster = album.poster(size: CGSize(width: 60, height: 60)) else { continue }
        print("\(album.name): \(album.count)")
        let file = folder.appendingPathComponent("\(album.collection.localIdentifier.prefix(36)).jpg")
        try poster.image().jpegData(compressionQuality: 0.8)?.write(to: file)
    }
}
