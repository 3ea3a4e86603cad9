import Photos
import PhotosAnalysis
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosModels
import PhotosSearch

/// The timed operations on a library whose vectors and faces scripts/benchmark has made up.
struct AnalysisTrials {
    let root: FilePath
    private let library: PHPhotoLibrary

    init(root: FilePath) throws {
        self.root = root
        library = try PHPhotoLibrary(existingAt: root.url)
    }

    func trial(named name: String) throws -> Trials.Trial {
        switch name {
        case "rank": return { { try require(try bestRows().count == 200, "the search found too few") } }
        case "group-faces": return groupAllFaces
        case "add-copy": return addOneCopy
        default: return addOneFace
        }
    }

    func createDatabases() throws {
        for subject in AnalysisDatabase.Subject.allCases {
            try library.engine().analysisResults()[subject].use { _ in }
        }
    }

    /// The 200 assets of the last five years that are most like the first.
    func bestRows() throws -> [AssetID] {
        try library.use {
            let first = PHFetchOptions()
            first.fetchLimit = 1
            let options = PHFetchOptions()
            options.ranking = try library.ranking(like: PHAsset.fetchAssets(with: first)[0])
            options.predicate = NSPredicate(format: "creationDate > %@", Date() - 5 * 365 * 86_400)
            options.fetchLimit = 200
            return PHAsset.fetchAssets(with: options).allObjects.map(\.record.id)
        }
    }

    /// Starts from a copy of the database in which no face has a group.
    private func groupAllFaces() throws -> () throws -> Void {
        let files = FileSystem()
        let folder = LibraryLayout(root: root).analysis
        for name in try files.names(in: folder) where name.name.hasPrefix("faces.sqlite") {
            try files.remove(folder / name)
        }
        try files.copy(folder / "ungrouped", to: folder / "faces.sqlite")
        let fresh = try Library(root: root)
        return { try fresh.people().groupNewFaces() }
    }

    /// The second asset is a copy of the first. It comes into the timeline of a program that knows the other groups.
    private func addOneCopy() throws -> () throws -> Void {
        let engine = try library.engine()
        _ = try engine.write { try $0.updateAsset(2) { $0.isHidden = true } }
        let before = try engine.duplicateGroups { _, _ in }.count
        _ = try engine.write { try $0.updateAsset(2) { $0.isHidden = false } }
        return { try require(try engine.duplicateGroups { _, _ in }.count == before + 1, "the copy was not found") }
    }

    /// As a running gallery does it, which has the other faces in memory.
    private func addOneFace() throws -> () throws -> Void {
        let engine = try library.engine()
        let vector = (0..<FaceModel.vectorLength).map { Int8.random(in: -20...20) + ($0 % 2 == 0 ? 28 : -28) }
        let face = PictureRegion(x: 0, y: 0, width: 1, height: 1).map {
            FoundFace(region: $0, quality: 1, vector: vector)
        }
        let file = try SHA256.hash(Array(UUID().uuidString.utf8))
        return {
            try engine.analysisResults()[.faces].use {
                try $0.store(
                    .faces([face].compactMap(\.self)), of: file, model: ModelKind.faces.version, outcome: .done)
            }
            try engine.people().groupNewFaces()
        }
    }
}
