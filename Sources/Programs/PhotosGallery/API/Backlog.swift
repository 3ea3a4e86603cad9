import Photos
import PhotosManagement

/// What is not yet safe in the remote.
struct Backlog: Encodable {
    private static let mostNamed = 50

    let hasRemote: Bool
    let count: Int
    let bytes: Int
    /// The file names of the newest few.
    let names: [String]
    let problems: [String]

    init(of library: PHPhotoLibrary) throws {
        let backlog = try library.uploadBacklog()
        hasRemote = backlog != nil
        count = backlog?.assetIdentifiers.count ?? 0
        bytes = backlog?.bytes ?? 0
        problems = Array(backlog?.problems.prefix(Self.mostNamed) ?? [])
        let newest = Array(backlog?.assetIdentifiers.prefix(Self.mostNamed) ?? [])
        let assets = PHAsset.fetchAssets(withLocalIdentifiers: newest, options: nil)
        names = (0..<assets.count).compactMap {
            PHAssetResource.assetResources(for: assets[$0]).first?.originalFilename
        }
    }
}
