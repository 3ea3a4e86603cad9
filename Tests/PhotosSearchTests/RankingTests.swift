import Foundation
import Photos
import PhotosSearch
import PhotosTestSupport
import Testing

@testable import PhotosAnalysis

@Suite struct RankingTests {
    let bench: AnalyzedLibrary

    init() throws { bench = try AnalyzedLibrary() }

    /// Adds a photo whose vectors lie at these angles to the first axis.
    private func add(degrees: Double..., year: Double = 2020) throws -> PHAsset {
        let asset = try bench.addPhoto(date: Date(timeIntervalSince1970: (year - 1970 + 0.5) * 31_557_600))
        let vectors = degrees.map {
            [cos($0 * .pi / 180), sin($0 * .pi / 180)].map { Int8($0 * 127) } + [Int8](repeating: 0, count: 766)
        }
        try bench.store(.vectors(vectors), as: .content, in: asset)
        return asset
    }

    private func fetch(like example: PHAsset, _ configure: (PHFetchOptions) -> Void = { _ in }) throws -> [PHAsset] {
        let options = PHFetchOptions()
        options.ranking = try bench.library.ranking(like: example)
        configure(options)
        return bench.library.use { PHAsset.fetchAssets(with: options).allObjects }
    }

    @Test func theOtherOptionsNarrowBeforeTheBestAreChosen() throws {
        let example = try add(degrees: 0)
        let far = try add(degrees: 80, year: 2018)
        let near = try add(degrees: 30, year: 2019)
        let video = try add(degrees: 90, 10)
        let hidden = try add(degrees: 1)
        _ = try bench.addPhoto()
        try bench.change { PHAssetChangeRequest(for: hidden).isHidden = true }

        #expect(try fetch(like: example) == [video, near])
        #expect(try fetch(like: example) { $0.fetchLimit = 9 } == [video, near, far])
        #expect(try fetch(like: example) { ($0.fetchLimit, $0.searchText) = (1, "2018") } == [far])
        let byDate = [NSSortDescriptor(key: "creationDate", ascending: true)]
        #expect(try fetch(like: example) { ($0.fetchLimit, $0.sortDescriptors) = (2, byDate) } == [near, video])
    }

    @Test func aFilterFindsItsBestHoweverManyBetterOnesItLeavesOut() throws {
        let example = try add(degrees: 0)
        for number in 0..<60 { _ = try add(degrees: Double(number % 20), year: 2021 + Double(number) / 100) }
        let old = try add(degrees: 70, year: 2010)
        let undated = try add(degrees: 60, year: 2009)
        try bench.change {
            PHAssetChangeRequest(for: old).isFavorite = true
            PHAssetChangeRequest(for: undated).creationDate = nil
        }
        let then = try #require(old.creationDate)
        for predicate in [
            NSPredicate(format: "favorite == YES"), NSPredicate(format: "creationDate <= %@", then),
            NSPredicate(format: "creationDate >= %@ AND creationDate < %@", then, then + 1),
        ] {
            #expect(
                try fetch(like: example) { ($0.fetchLimit, $0.predicate) = (2, predicate) } == [old], "\(predicate)")
        }
        let late = try add(degrees: 65, year: 2008)
        let before = NSPredicate(format: "creationDate <= %@", then)
        #expect(try fetch(like: example) { ($0.fetchLimit, $0.predicate) = (2, before) } == [late, old])
    }

    @Test func productsThatAreSharedAmongTheCoresStayInOrder() {
        let matrix = VectorMatrix(length: 32)
        for number in 0..<100 { [Int8(number)].withUnsafeBytes(matrix.append) }
        let rows = (0..<20_000).map { Int32($0 * 7 % 100) }
        #expect(matrix.products(of: [Int16](repeating: 3, count: 32), with: rows) == rows.map { 3 * $0 })
    }

    @Test func anAssetThatWasNotAnalysedIsNamed() throws {
        let error = #expect(throws: PHPhotosError.self) { try bench.library.ranking(like: bench.addPhoto()) }
        #expect(error?.description.contains("has not been analysed") == true)
    }

    @Test func theBestFewAreThoseOfAFullSort() {
        var random = SeededRandom(seed: 5)
        let matches = (0..<500).map {
            ContentIndex.Match(asset: $0, score: Float(Int.random(in: 0..<60, using: &random)))
        }
        let sorted = matches.sorted { $0.score > $1.score }.map(\.asset)
        for count in [1, 7, 200, 600] { #expect(matches.best(count).map(\.asset) == Array(sorted.prefix(count))) }
    }

    @Test func textInAPictureJoinsTheOtherWords() throws {
        let sign = try bench.addPhoto()
        let other = try bench.addPhoto()
        try bench.store(.lines(["Café \"Zürich\" OR", "東京駅"]), as: .text, in: sign)
        try bench.change { for asset in [sign, other] { PHAssetChangeRequest(for: asset).caption = "holiday" } }
        for words in ["cafe", "zuri holiday", "京駅", "\"zurich\" OR"] {
            #expect(bench.search(words) == [sign].ids, "\(words)")
        }
        #expect(try bench.library.textLines(in: sign) == ["Café \"Zürich\" OR", "東京駅"])
    }

    @Test func aDamagedDatabaseOfTextCostsOnlyItself() throws {
        let asset = try bench.addPhoto()
        try bench.change { PHAssetChangeRequest(for: asset).caption = "holiday" }
        let folder = bench.library.url.appending(path: "analysis")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        try Data(repeating: 7, count: 8192).write(to: folder.appending(path: "text.sqlite"))
        #expect(bench.search("holiday") == [asset].ids)
        try bench.store(.lines(["Harbour"]), as: .text, in: asset)
        #expect(bench.search("harbour") == [asset].ids)
    }
}
