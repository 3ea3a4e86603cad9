import PhotosCatalog
import PhotosCore
import PhotosEngine

/// An asset's files as they are now. Making one is the access check that every request for content passes.
struct AssetMedia: Sendable {
    let asset: PHAsset
    let files: AssetFiles
    let renditions: Renditions
    /// The library's `memory-cache` setting, in bytes.
    let memoryBudget: Int

    var filename: String { asset.record.filename }

    init(_ asset: PHAsset) throws(PhotoError) {
        guard let library = asset.library else {
            throw asset.readFault ?? PhotoError(.notFound, "the asset was not fetched from a library")
        }
        self.asset = asset
        do {
            let engine = try library.engine()
            renditions = try engine.renditions()
            (files, memoryBudget) = try engine.read { reader in
                try library.checkAccess(to: asset.record.id, in: reader)
                let files = AssetFiles(try reader.resources(of: asset.record.id), traits: asset.record.traits)
                return (files, try reader.byteCount(.memoryCache))
            }
        } catch let error as PHPhotosError {
            throw PhotoError(PhotoError.Code(rawValue: error.code.rawValue) ?? .internalError, error.description)
        } catch {
            // Some callers, such as `assetResources(for:)`, can only give an empty result.
            library.becameUnavailable(because: error)
            throw PhotoError(error)
        }
        if files.all.isEmpty { throw PhotoError(.missingResource, "\(filename) has no files in the library") }
    }

    func picture(_ version: AssetFiles.Version) throws(PhotoError) -> ResourceRecord {
        if let picture = files.picture(version) { return picture }
        guard files[.audio] == nil else {
            throw PhotoError(.notSupportedForAsset, "\(filename) is a sound, and has no image")
        }
        throw PhotoError(.missingResource, "the library has no image file for \(filename)")
    }
}
