import Photos
import PhotosAnalysis
import PhotosCatalog

/// Some assets that look alike.
///
/// ```swift
/// for group in try library.duplicateGroups() where group.isSafeToMerge {
///     try library.mergeDuplicates(group.assets)
/// }
/// ```
public struct DuplicateGroup: Sendable {
    /// How alike the assets are.
    public enum Kind: String, Sendable {
        /// One picture in several files, such as an original and a service's compressed copy.
        case same
        /// Different shots of one scene, or different versions of one shot.
        case similar
    }

    /// How alike the assets are.
    public let kind: Kind
    /// The best comes first: the one with the most files, and then the most pixels.
    public let assets: [PHAsset]
    /// Whether they are copies, of which the first is the best in every way. Otherwise a person should choose: another
    /// may have the better original, or the only RAW file, movie or edit.
    public let isSafeToMerge: Bool
}

extension PHPhotoLibrary {
    /// Finds the copies and the similar shots in the timeline. Hidden and deleted assets are in no group.
    ///
    /// It compares thumbnails, downloads nothing and changes nothing. The call blocks, and the first one takes longest.
    /// A later one looks only at what has changed.
    ///
    /// - Parameter progress: Gets how many assets have been looked at and how many there are, on the calling thread.
    public func duplicateGroups(progress: (Int, Int) -> Void = { _, _ in }) throws -> [DuplicateGroup] {
        try asOwner { library in
            try library.duplicateGroups(progress: progress).compactMap { group in
                let records = try library.read { try group.assets.compactMap($0.asset) }
                // Another process may have deleted or hidden some meanwhile.
                let shown = records.filter { KindTest.visible.matches($0.kind) }
                guard shown.count > 1 else { return nil }
                let areCopies = group.likeness == .same
                return DuplicateGroup(
                    kind: areCopies ? .same : .similar, assets: shown.map { PHAsset($0, library: self) },
                    isSafeToMerge: try areCopies && library.isFirstBestInEveryWay(among: shown))
            }
        }
    }

    /// Keeps the first asset, gives it the albums, flags and words of the others, and moves those to Recently Deleted.
    /// ``undoLastChange(expecting:)`` takes it back.
    public func mergeDuplicates(_ assets: [PHAsset]) throws { try mergeDuplicates(inGroups: [assets]) }

    /// Merges several groups as one change.
    public func mergeDuplicates(inGroups groups: [[PHAsset]]) throws {
        try asOwner { library in
            try library.write { transaction in
                try transaction.recordUndoStep {
                    for group in groups {
                        let ids = try group.map { try transaction.asset(uuid: $0.record.uuid)?.id ?? 0 }
                        guard let kept = ids.first else { continue }
                        try transaction.mergeDuplicates(Array(ids.dropFirst()), into: kept)
                    }
                }
            }
        }
    }
}
