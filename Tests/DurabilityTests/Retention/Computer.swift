import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosRemote
import PhotosTestSupport

/// One of a household's computers: a library, a clock that can be wrong, and a disk that can fill up.
final class Computer {
    let name: String
    let library: Library
    let photos: PHPhotoLibrary
    /// How far its date is from the real one.
    let clockError = Locked<TimeInterval>(0)
    /// A restart begins a new uptime.
    let boot = Locked<(id: Int, at: TimeInterval)>((0, 0))
    /// How many more writes the disk takes. Nil while there is room.
    let writesLeft = Locked<Int?>(nil)
    private let disk: SimulatedDisk

    /// - Parameter realTime: The seconds that have really passed.
    init(_ name: String, in scratch: Scratch, realTime: Locked<TimeInterval>) throws {
        self.name = name
        let root = scratch.path / name
        try FileSystem().makeFolder(root)
        disk = try SimulatedDisk(root: root) { _ in true }
        disk.intercept.withLock { [writesLeft] intercept in
            intercept = { operation, _ in
                writesLeft.withLock { left in
                    guard operation == .write, let count = left else { return nil }
                    left = count - 1
                    return count > 0 ? nil : ENOSPC
                }
            }
        }
        library = try Library(
            root: root, files: disk.files, now: { [clockError] in Date() + realTime.current + clockError.current },
            readUptime: { [boot] in
                UptimeReading(bootID: "\(boot.current.id)", uptime: realTime.current - boot.current.at)
            })
        photos = library.photos
    }

    /// The hashes of the files of assets in use, or of those in Recently Deleted.
    func hashes(trashed: Bool) throws -> Set<ContentHash> {
        Set(try library.allAssets().filter { ($0.trashedAt != nil) == trashed }.flatMap(hashes))
    }

    func hashes(of asset: AssetRecord) throws -> [ContentHash] {
        try library.read { try $0.resources(of: asset.id) }.compactMap(\.blob?.hash)
    }

    func renders() throws -> Set<ContentHash> {
        let resources = try library.allAssets().flatMap { asset in try library.read { try $0.resources(of: asset.id) } }
        return Set(resources.filter { !$0.role.isOriginal }.compactMap(\.blob?.hash))
    }

    /// Whether an asset has these bytes, and they are whole on the library's disk or in the remote.
    func holds(_ hash: ContentHash) throws -> Bool {
        let (local, key) = try library.read { reader -> (FilePath?, String?) in
            guard let blob = try reader.blob(hash), try !reader.uses(of: blob).isEmpty else { return (nil, nil) }
            let local = blob.location?.kind == .managed ? blob.location.flatMap(library.layout.path) : nil
            return (local, try reader.publishedKey(of: hash))
        }
        return (try? local.map { try SHA256.hash(FileSystem().open($0)).hash }) == hash
            || (try? key.map { try library.remote().connect().hash(of: ObjectKey($0)) }) == hash
    }

    func object(_ asset: AssetRecord) -> [PHAsset] { [PHAsset(asset, library: photos)] }
}
