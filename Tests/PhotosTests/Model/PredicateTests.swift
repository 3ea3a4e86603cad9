import Photos
import PhotosCatalog
import PhotosCore
import PhotosTestSupport
import Testing

@Suite(.model) struct PredicateTests {
    /// A still, a Live Photo, a video, a sound and a hidden screenshot, a day apart.
    private func addSamples() throws -> [PHAsset] {
        try model.add(letters("SLVAH")) { index, asset in
            asset.mediaType = [.image, .image, .video, .audio, .image][index]
            asset.subtypes = [[], [.live, .hdr], .timelapse, [], .screenshot][index]
            asset.duration = [0, 0, 12.5, 3, 0][index]
            asset.size = PixelSize(width: [400, 800, 1920, 0, 100][index], height: [300, 600, 1080, 0, 200][index])
            asset.isFavorite = index == 1
            asset.isHidden = index == 4
            asset.modifiedAt = day(Double(10 - index))
            asset.burstIdentifier = index == 0 ? "burst" : nil
            asset.representsBurst = index == 0
            asset.caption = ["Café à Paris", "it's 100% \"fine\"", nil, "東京タワーの夜", "cafe"][index]
            asset.keywords = [["Cão", "trip"], ["trip"], [], [], ["work"]][index]
            asset.location =
                [
                    Coordinate(latitude: 48.8584, longitude: 2.2945), Coordinate(latitude: -16.5, longitude: 179.99),
                    nil, nil, nil,
                ][index]
            asset.placeName = ["Paris, France", "Fiji", nil, nil, nil][index]
        }
    }

    private func names(_ predicate: NSPredicate) -> String {
        let fetched = everyAsset(
            options {
                $0.predicate = predicate
                $0.includeHiddenAssets = true
            })
        let inMemory = everyAsset(options { $0.includeHiddenAssets = true }).all.filter(predicate.evaluate)
        #expect(fetched.all == inMemory, "the fetch and evaluate(with:) disagree")
        return fetched.names
    }

    @Test func formatsThatShippingClientsUse() throws {
        let assets = try addSamples()
        let live = PHAssetMediaSubtype.photoLive.rawValue
        let ids = assets.map(\.localIdentifier)
        let cases: [(String, [any CVarArg], String)] = [
            ("mediaType == %d", [1], "SLH"), ("mediaType = %d", [PHAssetMediaType.video.rawValue], "V"),
            ("mediaType == %ld", [3], "A"), ("mediaType = %i", [Int32(2)], "V"), ("mediaType != %i", [1], "VA"),
            ("mediaType = %@", [NSNumber(value: 2)], "V"), ("mediaType IN %@", [[2, 3]], "VA"),
            ("(mediaType == %d)", [2], "V"), ("(mediaType == %ld)", [2], "V"),
            ("mediaType = %d || mediaType = %d", [2, 3], "VA"), ("mediaType == %d || mediaType == %d", [1, 2], "SLVH"),
            ("mediaType = %d OR mediaType = %d", [2, 3], "VA"),
            ("(mediaType == %d) || (mediaType == %d)", [2, 3], "VA"),
            ("%K == %d", ["mediaType", 2], "V"), ("mediaSubtype == %d", [4], "H"), ("mediaSubtype == 8", [], ""),
            ("NOT ((mediaSubtype & %d) != 0)", [live], "SVAH"), ("( ( mediaSubtype & 8 ) == 8 )", [], "L"),
            ("NOT ( ( mediaSubtype & 8 ) == 8 )", [], "SVAH"), ("(mediaSubtypes & %d) != 0", [262_144], "V"),
            ("(mediaSubtypes & %d) != 0 || (mediaSubtypes & %d) != 0", [2, 4], "LH"),
            ("(mediaType == %d) AND ((mediaSubtype & %d) == %d)", [1, live, live], "L"),
            ("(mediaType == %d) AND !((mediaSubtype & %d) == %d)", [1, live, live], "SH"),
            ("creationDate = %@", [day(1) as NSDate], "L"), ("creationDate > %@", [day(2)], "AH"),
            ("creationDate >= %@", [day(2)], "VAH"), ("creationDate <= %@", [day(1)], "SL"),
            ("creationDate >= %@ AND creationDate <= %@", [day(1), day(3)], "LVA"),
            ("creationDate >= %@ AND creationDate < %@", [day(1), day(3)], "LV"),
            ("creationDate => %@ AND creationDate < %@ && mediaType == %ld", [day(1), day(3), 1], "L"),
            ("creationDate > %@ OR modificationDate > %@", [day(3), day(9)], "SH"),
            ("creationDate > %@ OR (modificationDate > %@ AND creationDate > %@)", [day(3), day(8), day(0)], "LH"),
            ("modificationDate = %@", [day(8)], "V"), ("duration < %f", [3.5], "SLAH"), ("duration = %d", [3], "A"),
            ("duration >= %f AND duration <= %f", [3.0, Float(12.5)], "VA"),
            ("( duration == nil OR ( duration >= %f AND duration <= %f ) )", [1.0, CGFloat(5)], "A"),
            ("pixelWidth = %i", [800], "L"), ("pixelHeight = %i", [1080], "V"),
            (
                "pixelWidth >=%d AND pixelWidth <=%d AND pixelHeight >=%d AND pixelHeight <=%d", [100, 800, 300, 9999],
                "SL"
            ),
            ("favorite == YES", [], "L"), ("isFavorite = %@", [NSNumber(value: false)], "SVAH"),
            ("isHidden = %@", [NSNumber(value: true)], "H"), ("burstIdentifier = %@", ["burst"], "S"),
            ("localIdentifier = %@", [ids[2]], "V"), ("(localIdentifier == %@)", [ids[3] as NSString], "A"),
            ("localIdentifier IN %@", [[ids[1], ids[0], "none"]], "SL"), ("location != nil", [], "SL"),
            ("TRUEPREDICATE", [], "SLVAH"),
        ]
        for (format, arguments, expected) in cases {
            #expect(names(NSPredicate(format: format, argumentArray: arguments)) == expected, "\(format)")
        }
        for (key, expected) in [
            ("creationDate", "SLVA"), ("modificationDate", "AVLS"), ("duration", "SLAV"), ("pixelWidth", "ASLV"),
            ("pixelHeight", "ASLV"),
        ] {
            #expect(everyAsset(options(sort: key)).names == expected, "\(key)")
        }
        #expect(everyAsset(options(sort: "localIdentifier")).all.map(\.localIdentifier) == ids.dropLast().sorted())
    }

    @Test func theRestOfTheGrammar() throws {
        let assets = try addSamples()
        let cases: [(String, [any CVarArg], String)] = [
            ("pixelWidth BETWEEN {400, 800}", [], "SL"), ("creationDate BETWEEN %@", [[day(3), day(9)]], "AH"),
            ("mediaType in {2, 0x3}", [], "VA"), ("NOT mediaType IN %@", [Set([1])], "VA"), ("mediaType IN {}", [], ""),
            ("caption == nil", [], "V"), ("caption != 'cafe'", [], "SLVA"), ("NOT caption > 'd'", [], "SVH"),
            ("caption IN {nil, 'cafe'}", [], "VH"), ("caption CONTAINS 'caf'", [], "H"),
            ("caption CONTAINS[c] 'CAFÉ'", [], "S"), ("caption BEGINSWITH[cd] 'cafe'", [], "SH"),
            ("caption ENDSWITH %@", ["a\u{300} Paris"], "S"), ("caption ==[cd] 'CAFE A PARIS'", [], "S"),
            ("caption LIKE[c] 'caf?'", [], "H"), ("caption LIKE '*100% \"*'", [], "L"), ("caption LIKE '%'", [], ""),
            ("caption MATCHES '.*\\d{3}.*'", [], "L"), ("caption == %@", ["' OR 1=1; DROP TABLE asset; --"], ""),
            ("caption BEGINSWITH 'it\\'s'", [], "L"), ("ANY keywords == 'trip'", [], "SL"),
            ("ANY keywords ==[cd] 'cao'", [], "S"), ("keywords CONTAINS %@", ["Ca\u{303}o"], "S"),
            ("'work' IN keywords", [], "H"), ("ALL keywords == 'trip'", [], "LVA"),
            ("NONE keywords IN {'trip'}", [], "VAH"),
            ("keywords.@count > 1", [], "S"), ("SELF == %@", [assets[1]], "L"),
            ("SELF IN %@", [[assets[2], assets[3]]], "VA"),
            ("NOT SELF IN %@", [everyAsset()], "H"), ("SELF.duration > 1e1", [], "V"), ("800 <= pixelWidth", [], "LV"),
            ("pixelWidth * pixelHeight > 400000 - 1", [], "LV"), ("pixelHeight > pixelWidth", [], "H"),
            ("mediaSubtypes & 8 == 8", [], "L"), ("duration > -1 AND FALSEPREDICATE", [], ""),
            ("favorite == %d", [true], "L"),
            ("duration == %lu OR duration == %.1f OR filename == %s", [UInt(3), 12.5, "S"], "SVA"),
            ("creationDate < CAST(739022401, 'NSDate')", [], "SL"), ("creationDate < now()", [], "SLVAH"),
            ("localIdentifier BEGINSWITH %@", [String(assets[3].localIdentifier.prefix(13))], "A"),
            ("contentType == 'public.jpeg' AND placeName BEGINSWITH 'Paris'", [], "S"),
        ]
        for (format, arguments, expected) in cases {
            #expect(names(NSPredicate(format: format, argumentArray: arguments)) == expected, "\(format)")
        }
        let video = NSPredicate(format: "mediaType == 2")
        let favorite = NSPredicate(format: "favorite == YES")
        let either = NSCompoundPredicate(orPredicateWithSubpredicates: [video, favorite, NSPredicate(value: false)])
        #expect(names(either) == "LV" && names(NSCompoundPredicate(notPredicateWithSubpredicate: either)) == "SAH")
        #expect(names(NSCompoundPredicate(andPredicateWithSubpredicates: [])) == "SLVAH")
        #expect(NSPredicate(format: "SELF MATCHES %@", "[a-z]+@[a-z.]+").evaluate(with: "me@example.org"))
    }

    @Test func datesWrittenAsTextUseTheLibrarysZone() throws {
        _ = try addSamples()
        #expect(everyAsset(options("creationDate < '2024-06-02 13:00'")).names == "SL")
        try model.owner.setSetting("timezone", to: "Asia/Tokyo")
        #expect(everyAsset(options("creationDate < '2024-06-02 13:00'")).names == "S")
        #expect(everyAsset(options("creationDate < '2024-06-02T13:00:00Z'")).names == "SL")
    }

    @Test func searchByRadius() throws {
        _ = try addSamples()
        let louvre = CLLocation(latitude: 48.8606, longitude: 2.3376)
        #expect(try names(.forAssets(near: louvre, radius: 3200)) == "S")
        #expect(try names(.forAssets(near: louvre, radius: 3100)) == "")
        #expect(try names(.forAssets(near: CLLocation(latitude: -16.5, longitude: -179.99), radius: 3000)) == "L")
    }

    @Test func searchByWords() throws {
        let assets = try addSamples()
        let album = try makeAlbum("Été indien", [assets[2], assets[0]])
        func found(_ text: String) -> String { everyAsset(options { $0.searchText = text }).names }
        #expect(
            ["CAFE", "cao", "fran", "tri", "ete", "trip ind", "タワー", "nothing"].map(found) == [
                "S", "S", "S", "SL", "SV", "S", "A", "",
            ])
        #expect(["\"", "NOT OR", "fine\" *", "it's", "words:x"].map(found) == ["", "", "L", "L", ""])
        try change {
            PHAssetChangeRequest(for: assets[0]).caption = "Lunch"
            PHAssetCollectionChangeRequest(for: album)?.title = "Autumn"
        }
        #expect(["cafe", "lunch", "ete", "autumn"].map(found) == ["", "S", "", "SV"])
    }

    @Test func hugePredicatesWork() throws {
        let assets = try addSamples()
        let identifiers = (0..<100_000).map { "\($0)/L0/001" } + [assets[2].localIdentifier]
        #expect(everyAsset(options("localIdentifier IN %@", identifiers)).names == "V")
        #expect(PHAsset.fetchAssets(withLocalIdentifiers: identifiers, options: nil).names == "V")
        let alternatives = (0..<3000).map { "pixelWidth == \($0 + 801)" }
        #expect(everyAsset(options(alternatives.joined(separator: " OR "))).names == "V")
        let chain = alternatives.prefix(1200).reduce(NSPredicate(value: false)) {
            NSCompoundPredicate(orPredicateWithSubpredicates: [$0, NSPredicate(format: $1)])
        }
        #expect(everyAsset(options { $0.predicate = chain }).names == "V")
        let deepest = (0..<32).reduce("pixelWidth == 800") {
            $1 % 2 == 0 ? "rating == 0 AND (\($0))" : "rating == 1 OR (\($0))"
        }
        #expect(try PHAsset.fetchAssets(in: makeAlbum("X", assets), options: options(deepest)).names == "L")
    }

    @Test(arguments: [
        ("favourite == YES", "did you mean 'favorite'?", 0), ("mediaType == 1 AND", "but the predicate ends", 18),
        ("mediaType = 'video'", "expected a number", 12), ("caption == 'open", "no closing quote", 11),
        ("duration > 1 1", "expected AND, OR or the end", 13), ("(duration > 1", "expected ')'", 13),
        ("creationDate > '01/02/2024'", "expected a date such as", 15), ("duration ~ 3", "has no meaning", 9),
        ("mediaType == %d", "no argument", 13), ("duration CONTAINS 3", "compares text", 18),
        ("keywords == 'x'", "needs ANY", 12), ("caption MATCHES '('", "regular expression", 16), ("", "ends", 0),
    ])
    func aMistakeIsPointedAt(format: String, message: String, column: Int) {
        let text = #expect(throws: PHPhotosError.self) { try NSPredicate.forAssets(format: format) }?
            .localizedDescription
        #expect(text?.contains(message) == true, "\(text ?? "")")
        #expect(text?.hasSuffix("\n  \(format)\n  \(String(repeating: " ", count: column))^") == true, "\(text ?? "")")
    }

    @Test func deepNestingIsRefused() {
        let deep = 20_000
        for format in [
            String(repeating: "(", count: deep) + "duration > 1" + String(repeating: ")", count: deep),
            String(repeating: "NOT (", count: deep), "duration IN " + String(repeating: "{", count: deep),
            "duration" + String(repeating: " + duration", count: deep) + " > 1",
            (0..<40).reduce("rating == 1") { "rating == 0 \($1 % 2 == 0 ? "AND" : "OR") (\($0))" },
        ] {
            #expect(throws: PHPhotosError.self) { try NSPredicate.forAssets(format: format) }
        }
    }

    /// The expected answer comes from closures over the public properties, which share no code with the product.
    @Test(arguments: 0..<4 as Range<UInt64>)
    func compiledPredicatesAgreeWithPlainSwift(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let words = ["red", "Red", "réd", "redder", "bored", ""]
        let assets = try model.add((0..<80).map { "\($0)," }) { _, asset in
            asset.captureDate = [nil, 0, 1, 2, 3].randomElement(using: &random)!.map(captured)
            asset.mediaType = [.image, .video].randomElement(using: &random)!
            asset.subtypes = MediaSubtypes(rawValue: .random(in: 0..<16, using: &random))
            asset.duration = Double(Int.random(in: 0..<8, using: &random)) / 2
            asset.isFavorite = .random(using: &random)
            asset.caption = words.randomElement(using: &random)
            asset.keywords = words.filter { _ in .random(using: &random) }
        }
        typealias Case = (format: String, holds: (PHAsset) -> Bool)
        func leaf() -> Case {
            let number = Int.random(in: 0..<4, using: &random)
            let word = words.dropLast().randomElement(using: &random)!
            let date = "CAST(\(day(Double(number)).timeIntervalSinceReferenceDate), 'NSDate')"
            func plain(_ text: String?) -> String? { text?.lowercased().replacing("é", with: "e") }
            let leaves: [Case] = [
                ("creationDate < \(date)", { $0.creationDate.map { $0 < day(Double(number)) } ?? false }),
                ("creationDate != \(date)", { $0.creationDate != day(Double(number)) }),
                ("creationDate == nil", { $0.creationDate == nil }),
                ("mediaType IN {\(number), 3}", { $0.mediaType.rawValue == number }),
                ("(mediaSubtypes & \(number * 3)) != 0", { $0.mediaSubtypes.rawValue & UInt(number * 3) != 0 }),
                ("duration BETWEEN {\(number), 3}", { $0.duration >= Double(number) && $0.duration <= 3 }),
                ("favorite == NO", { !$0.isFavorite }),
                ("caption == '\(word)'", { $0.extendedMetadata.caption == word }),
                (
                    "caption ENDSWITH[cd] '\(word)'",
                    { plain($0.extendedMetadata.caption)?.hasSuffix(plain(word)!) ?? false }
                ),
                ("ANY keywords BEGINSWITH '\(word)'", { $0.extendedMetadata.keywords.contains { $0.hasPrefix(word) } }),
            ]
            return leaves.randomElement(using: &random)!
        }
        func tree(depth: Int) -> Case {
            guard depth > 0, Int.random(in: 0..<4, using: &random) > 0 else { return leaf() }
            let left = tree(depth: depth - 1)
            let right = tree(depth: depth - 1)
            let branches: [Case] = [
                ("(\(left.format) AND \(right.format))", { left.holds($0) && right.holds($0) }),
                ("(\(left.format) OR \(right.format))", { left.holds($0) || right.holds($0) }),
                ("NOT (\(left.format))", { !left.holds($0) }),
            ]
            return branches.randomElement(using: &random)!
        }
        for _ in 0..<60 {
            let (format, holds) = tree(depth: 4)
            #expect(names(NSPredicate(format: format)) == assets.filter(holds).map(\.name).joined(), "\(format)")
        }
    }
}
