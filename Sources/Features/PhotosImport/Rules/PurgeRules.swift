import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Decides what stays out of the library because a person purged it, or reverted the edit that it belongs to.
///
/// Sources ask while they read, so that such a file is not decoded, and where its path tells, not even copied. Any
/// thread may use it.
struct PurgeRules: Sendable {
    let library: Library
    let options: ImportOptions

    /// Whether a file in a folder can stay out at all. One that the caller named always comes back, and one that the
    /// library still knows by its path is followed as it changes.
    func applies(to item: WalkItem) -> Bool {
        !item.isNamed && !options.includesPurgedFiles && !options.isSynced && item.known == nil
    }

    /// Whether a resource that a catalog states can stay out at all. An asset that the library has is given its
    /// originals, even if another asset with the same bytes was purged.
    func applies(to role: ResourceRole, ofAssetStatedAs uuid: String) throws -> Bool {
        let isKnown = try library.read { try $0.asset(describedAs: uuid).known } != nil
        return role.isMain ? !isKnown : isKnown && !role.isOriginal
    }

    /// Whether a file stays out because it was purged. It goes by the file's path, size and time, so the file need not
    /// be read.
    func keepsOut(fileAt origin: Origin) throws -> Bool {
        try !options.includesPurgedFiles && library.read { try $0.wasPurged(source: origin) }
    }

    /// Whether a file with these bytes stays out because it was purged.
    func keepsOut(_ hash: ContentHash) throws -> Bool {
        try !options.includesPurgedFiles && library.read { try $0.wasPurged(hash) }
    }

    /// Whether an asset with this identifier stays out because it was purged. Hashes cannot show that for an asset that
    /// was purged without its original, or whose bytes another asset has kept.
    func keepsOut(assetStatedAs uuid: String) throws -> Bool {
        guard !options.includesPurgedFiles else { return false }
        return try library.read { catalog in
            try catalog.wasPurged(assetUUID: uuid) && catalog.asset(describedAs: uuid).known == nil
        }
    }

    /// Whether the file was part of an edit that a person has since reverted or replaced.
    func wasReverted(_ origin: Origin) throws -> Bool {
        let known = try library.read { try $0.knownFiles(in: origin.folder, named: origin.name, synced: false) }[
            origin.name]
        return known?.kind == .revertedRender && known?.stamp == origin.stamp
    }
}
