import Foundation
import Photos
import PhotosAnalysis
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosModels
import PhotosSearch
import PhotosTestSupport
import PhotosTesting
import Testing

/// Made-up faces that are spread as dlib's are: one person's lie about 0.4 apart, and two people's about 0.85.
struct FaceMaker {
    private var random = SeededRandom(seed: 7)
    private var people: [Int: [Float]] = [:]

    private mutating func noise(_ length: Float) -> [Float] {
        (0..<128).map { _ in Float.random(in: -1...1, using: &random) * length * (3 / 128 as Float).squareRoot() }
    }

    mutating func face(of person: Int) -> [Int8] {
        let centre = people[person] ?? noise(0.53).enumerated().map { $1 + ($0 % 2 == 0 ? 0.11 : -0.11) }
        people[person] = centre
        return zip(centre, noise(0.28)).map { Int8((($0 + $1) * 256).rounded()) }
    }
}

/// A real library whose analysis is written by the test, so that no model is needed.
final class AnalyzedLibrary {
    let test: TestLibrary
    let engine: Library
    private var faces = FaceMaker()
    var library: PHPhotoLibrary { test.owner }

    init() throws {
        test = try TestLibrary()
        engine = try test.owner.engine()
    }

    /// Where the face with some number is in every photo.
    static func region(_ number: Int) -> PictureRegion {
        PictureRegion(x: 0.05 + 0.3 * Double(number), y: 0.1, width: 0.2, height: 0.3)!
    }

    func addPhoto(date: Date? = nil) throws -> PHAsset {
        let id = try test.add(date: date, size: CGSize(width: 64, height: 48)).localIdentifier
        return try #require(library.use { PHAsset.fetchAssets(withLocalIdentifiers: [id], options: nil).firstObject })
    }

    /// Adds a photo with the faces of these people, from left to right.
    @discardableResult
    func addPhoto(of people: [Int]) throws -> PHAsset {
        let asset = try addPhoto()
        try plant(people, in: asset)
        return asset
    }

    func addPhotos(_ count: Int, of people: [Int]) throws -> [PHAsset] {
        try (0..<count).map { _ in try addPhoto(of: people) }
    }

    func plant(_ people: [Int], in asset: PHAsset) throws {
        let found = people.enumerated().map {
            FoundFace(region: Self.region($0), quality: 1, vector: faces.face(of: $1))
        }
        try store(.faces(found), as: .faces, in: asset)
        try engine.people().groupNewFaces()
        try library.refreshPeople()
    }

    func store(_ findings: AnalysisDatabase.Findings, as subject: AnalysisDatabase.Subject, in asset: PHAsset) throws {
        let file = try #require(try engine.read { try $0.analyzedResource(of: asset.record.id) }?.blob?.hash)
        let model = try #require(ModelKind(rawValue: subject.rawValue)).version
        try engine.analysisResults()[subject].use { try $0.store(findings, of: file, model: model, outcome: .done) }
    }

    func person(in asset: PHAsset, face: Int = 0) throws -> Person {
        try #require(try library.faces(in: asset)[face].person)
    }

    func assets(of name: String) throws -> Set<String> {
        let person = try #require(try library.people(includingHidden: true).first { $0.name == name })
        return library.fetchAssets(of: person).allObjects.ids
    }

    func search(_ text: String) -> Set<String> {
        let options = PHFetchOptions()
        options.searchText = text
        return library.use { PHAsset.fetchAssets(with: options).allObjects.ids }
    }

    /// The people as a PhotoKit program sees them.
    func collections() -> [String: Set<String>] {
        library.use {
            let albums = PHAssetCollection.fetchAssetCollections(with: .album, subtype: .albumSyncedFaces, options: nil)
            return Dictionary(
                uniqueKeysWithValues: albums.allObjects.map { album in
                    let assets = PHAsset.fetchAssets(in: album, options: nil).allObjects
                    #expect(album.estimatedAssetCount == assets.count)
                    return (album.localizedTitle ?? "unnamed", assets.ids)
                })
        }
    }

    func change(_ body: @escaping () -> Void) throws { try library.use { try library.performChangesAndWait(body) } }
}

extension Sequence<PHAsset> {
    var ids: Set<String> { Set(map(\.localIdentifier)) }
}
