import Foundation
import Photos
import PhotosAnalysis
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosSearch
import PhotosTestSupport
import PhotosTesting
import Testing

@Suite struct DuplicateTests {
    private func groups(in library: PHPhotoLibrary) throws -> [String] {
        try library.duplicateGroups().map { "\($0.kind) \($0.assets.map(\.record.filename))" }
    }

    @Test(arguments: [.max / 2, .max / 2 + 1] as [UInt64]) func noHashIsTakenForDamageToTheCache(hash: UInt64) throws {
        let test = try TestLibrary()
        let renditions = try test.owner.engine().renditions()
        let file = try SHA256.hash([1])
        renditions.keep(perceptualHashes: [file: hash])
        #expect(renditions.perceptualHashes(of: [file]) == [file: hash])
        withExtendedLifetime(test) {}
    }

    @Test func followingEachChangeFindsWhatAWholeSearchDoes() throws {
        let test = try TestLibrary()
        let library = test.owner
        let scratch = try Scratch()
        let versions = [[], ["-resize", "50%"], ["-resize", "70%"], ["-evaluate", "add", "10%"]]
        var files: [URL] = []
        for seed in 1...3 {
            for (number, steps) in versions.enumerated() {
                let file = scratch.url("\(seed)-\(number).jpg")
                let source = ["-seed", "\(seed)", "-size", "40x30", "plasma:", "-resize", "640x480", "-normalize"]
                try Tool.run("convert", source + steps + [file.path])
                files.append(file)
            }
        }

        var random = SeededRandom(seed: 5)
        files.shuffle(using: &random)
        var results: Set<[String]> = []
        let everything = PHFetchOptions()
        everything.includeHiddenAssets = true
        for step in 0..<20 {
            if step % 3 != 2, let file = files.popLast() {
                _ = try PhotoImporter(library: library).run([file]) { _ in }
            } else {
                let assets = library.use { PHAsset.fetchAssets(with: everything).allObjects }
                let asset = try #require(assets.randomElement(using: &random))
                try library.performChangesAndWait {
                    if step % 2 == 0 {
                        PHAssetChangeRequest(for: asset).isHidden.toggle()
                    } else {
                        PHAssetChangeRequest.deleteAssets([asset])
                    }
                }
            }
            let known = try groups(in: library)
            let afresh = try DuplicateIndex(library: library.engine()).groups(in: library.engine()) { _, _ in }
            #expect(try library.engine().duplicateGroups { _, _ in }.map(\.assets) == afresh.map(\.assets), "\(step)")
            results.insert(known)
        }
        #expect(results.count > 5)
        #expect(results.joined().contains { $0.hasPrefix("similar") })
    }
}
