import PhotosCatalog
import PhotosCore
import PhotosEngine

// A merge deletes the files of all but one asset. These rules say when that needs no person to compare them.
extension Library {
    /// Whether the first of some copies has a file at least as good for each file of the others.
    package func isFirstBestInEveryWay(among assets: [AssetRecord]) throws -> Bool {
        let copies = try read { catalog in
            try assets.map { PictureCopy($0, resources: try catalog.resources(of: $0.id)) }
        }
        guard let kept = copies.first, kept.files.allSatisfy(isAtHand) else { return false }
        return copies.dropFirst().allSatisfy(kept.canReplace)
    }

    /// The search compares cached thumbnails, so it does not notice that a file has gone from the disk.
    private func isAtHand(_ file: ResourceRecord) -> Bool {
        guard let blob = file.blob, let location = blob.location else { return false }
        switch location.kind {
        case .managed: return holds(blob)
        case .referenced: return (try? files.status(of: location.path))?.size == blob.byteCount
        case .remote: return true
        }
    }
}

/// One asset of a group of copies.
private struct PictureCopy {
    let quality: AssetQuality
    let files: [ResourceRecord]

    init(_ asset: AssetRecord, resources: [ResourceRecord]) {
        quality = AssetQuality(of: asset, resources: resources)
        files = resources.filter(\.isWorthKeeping)
    }

    func canReplace(_ other: PictureCopy) -> Bool {
        other.files.allSatisfy { lost in
            guard let kept = files.first(where: { $0.role == lost.role }) else { return false }
            if kept.blob?.hash == lost.blob?.hash { return true }
            guard kept.pixelCount >= lost.pixelCount, kept.isRAW || !lost.isRAW else { return false }
            let isAsLarge = kept.blob?.byteCount ?? 0 >= lost.blob?.byteCount ?? 0
            guard lost.role.isMain else { return isAsLarge }
            if quality.closenessToCamera != other.quality.closenessToCamera {
                return quality.closenessToCamera > other.quality.closenessToCamera
            }
            // A video that was converted to an older codec is larger than its original, so its size proves nothing.
            return kept.pixelCount > lost.pixelCount || (isAsLarge && lost.role == .photo)
        }
    }
}
