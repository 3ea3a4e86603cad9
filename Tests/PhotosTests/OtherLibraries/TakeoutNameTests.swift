import Foundation
import PhotosCore
import PhotosManagement
import PhotosTestSupport
import Testing

struct TakeoutNameTests {
    let bench: ImportBench
    let year = ImportBench.year

    init() throws { bench = try ImportBench() }

    /// Gives each picture a JSON file with a time of its own, and expects it to get that time.
    @discardableResult
    private func expectMatched(_ pairs: [(picture: String, json: String)], titles: [String?]? = nil) throws
        -> [ImportEntry]
    {
        for (index, pair) in pairs.enumerated() {
            try bench.files.jpeg("\(year)/\(pair.picture)")
            try bench.googleJSON("\(year)/\(pair.json)", title: titles?[index], taken: 1_500_000_000 + index * 100_000)
        }
        let entries = try bench.run()
        for (index, pair) in pairs.enumerated() {
            let asset = try bench.assets().first { entries[pair.picture]?.assetIdentifier?.hasPrefix($0.uuid) == true }
            #expect(asset?.timestamp == 1_500_000_000 + index * 100_000, "\(pair)")
            #expect(entries[pair.json]?.outcome == .sidecar, "\(pair)")
        }
        #expect(entries.count == 2 * pairs.count)
        return entries
    }

    @Test(.bug("https://github.com/TheLastGimbus/GooglePhotosTakeoutHelper/issues/353"), arguments: ["a", "é", "😀"])
    func aSidecarsNameIsCutAtAnyPoint(letter: String) throws {
        // Every length, in both schemes, with and without a counter.
        var pairs: [(String, String)] = []
        for length in 12...51 {
            for (tag, mark, counter) in [
                ("n", ".supplemental-metadata", ""), ("o", "", ""), ("n", ".supplemental-metadata", "(1)"),
            ] {
                let start = "\(tag)\(length)\(letter)"
                let stem = start + String(repeating: "x", count: length - 4 - start.utf16.count)
                let cut = String(decoding: (stem + ".jpg" + mark).utf16.prefix(46), as: UTF16.self)
                if letter == "a" || length > 42 { pairs.append((stem + counter + ".jpg", cut + counter + ".json")) }
            }
        }
        let entries = try expectMatched(pairs)
        #expect(pairs.contains { $0.1.hasSuffix(".jpg..json") })
        #expect(entries.allSatisfy { !$0.guesses.contains(.partner) })
    }

    @Test(.bug("https://github.com/simulot/immich-go/issues/674")) func aSidecarMayLeaveOutTheExtension() throws {
        try expectMatched([
            ("Cake.jpg", "Cake.supplemental-metadata.json"),
            ("2013-12-23.jpg", "2013-12-23.supplemental-metadata.json"),
            ("2013-12-23(1).jpg", "2013-12-23.supplemental-metadata(1).json"), ("old.jpeg", "old.json"),
            ("v1.2.jpg", "v1.2.json"),
        ])
    }

    @Test(.bug("https://github.com/TheLastGimbus/GooglePhotosTakeoutHelper/issues/59")) func countersCaseAndAccents()
        throws
    {
        try expectMatched([
            ("A.JPG", "A.JPG.json"), ("A(1).JPG", "A.JPG(1).json"),
            ("A(10).JPG", "A.JPG.supplemental-metadata(10).json"),
            ("a.jpg", "a.jpg.json"), ("B(1).jpg", "B(1).jpg.json"), ("B(1)(1).jpg", "B(1).jpg(1).json"),
            ("C(1).jpg", "C.JPG(1).json"), ("d.jpg", "D.JPG.JSON"), ("Cafe\u{301} 1.jpg", "Caf\u{E9} 1.jpg.json"),
            ("Caf\u{E9} 2.jpg", "Cafe\u{301} 2.jpg.json"),
            ("cat.jpg", "cat.jpg.json"), ("cat-edited.jpg", "cat-edited.jpg.json"),
        ])
        #expect(try bench.assets().count == 12)
    }

    @Test(.bug("https://github.com/andyjohnson0/TakeoutExtractor/issues/23")) func longNamesAreToldApartAndRestored()
        throws
    {
        let start = String(repeating: "w", count: 46)
        let titles = ["\(start)1 first.jpg", "\(start)2 second.jpg"]
        try expectMatched([("\(start)1.jpg", "\(start)(1).json"), ("\(start)2.jpg", "\(start).json")], titles: titles)
        #expect(try bench.assets().map(\.filename) == titles)
    }

    @Test func weakMatchesAreMarkedAsGuesses() throws {
        let pairs = [
            ("a.jpg", "a.HEIC.json"), ("b_c.jpg", "b'c.jpg.json"), ("d(1).jpg", "d.jpg.json"), ("e.jpg", "e.jpg.json"),
        ]
        let entries = try expectMatched(pairs, titles: ["a.HEIC", "b'c.jpg", "d.jpg", "e.jpg"])
        #expect(pairs.map { entries[$0.1]?.guesses } == [[.partner], [.partner], [.partner], []])
    }

    @Test func aNamesakeDoesNotTakeAnothersSidecar() throws {
        try bench.files.jpeg("\(year)/a.jpg")
        try bench.files.jpeg("\(year)/a(1).jpg", taken: "2001:02:03 04:05:06")
        try bench.googleJSON("\(year)/a.jpg.json", title: "a.jpg", ["description": "only a's"])
        try bench.googleJSON("\(year)/gone.jpg.json", title: "gone.jpg")
        let entries = try bench.run()
        #expect(try bench.asset(named: "a(1).jpg").caption == nil)
        #expect(try bench.asset(named: "a(1).jpg").localTime == "2001-02-03T04:05:06 -5.0")
        #expect(entries["gone.jpg.json"]?.reason?.contains("part of the Takeout may be missing") == true)
    }

    @Test(arguments: [
        ("a.jpg", "a-bearbeitet.jpg"), ("a.jpg", "a-modifie\u{301}.jpg"), ("a.jpg", "a-ha editado.jpg"),
        ("a.jpg", "a-編集済み.jpg"),
        ("a(1).jpg", "a-edited(1).jpg"), ("a(1).jpg", "a(1)-edited.jpg"), ("a.jpeg", "a-EDITED.jpg"),
        ("a.jpg", "a-redigeeritud.jpg"),
        ("PXL_1.MP.jpg", "PXL_1.MP-edited.jpg"),
        (String(repeating: "w", count: 44) + ".jpg", String(repeating: "w", count: 44) + "-ed.jpg"),
    ])
    func anEditJoinsItsOriginal(original: String, edit: String) throws {
        for name in [original, edit] { try bench.files.jpeg("\(year)/\(name)", taken: "2019:06:08 15:20:00") }
        try bench.googleJSON("\(year)/\(original.prefix(46)).json")
        let entries = try bench.run()
        #expect(try bench.layout() == ["photo \(original) + fullSizePhoto \(edit)"])
        #expect(entries[edit]?.guesses == (edit.contains("redigeeritud") ? [.partner] : []))
    }

    @Test func googlesCreationsAndOtherPicturesStandAlone() throws {
        try bench.files.jpeg("\(year)/cat.jpg", taken: "2019:06:08 15:20:00")
        try bench.files.jpeg("\(year)/cat-asleep.jpg", taken: "2019:06:09 15:20:00")
        try bench.files.jpeg("\(year)/cat-EFFECTS.jpg")
        try bench.googleJSON("\(year)/cat.jpg.json")
        let entries = try bench.run()
        #expect(try bench.layout().sorted() == ["photo cat-EFFECTS.jpg", "photo cat-asleep.jpg", "photo cat.jpg"])
        #expect(try bench.asset(named: "cat-EFFECTS.jpg").timestamp == 1_560_000_000)
        #expect(entries["cat-EFFECTS.jpg"]?.guesses.contains(.date) == true)
    }
}
