import Photos
import PhotosCatalog
import Testing

/// Where an iPhone raises an exception, the program stops and names the mistake.
@Suite(.model) struct TrapTests {
    enum Mistake: String, CaseIterable, Codable {
        case unknownKey = "Unsupported predicate in fetch options: colour == 1"
        case blockPredicate = "Unsupported predicate in fetch options: a predicate made from a block"
        case deepCompound = "Unsupported predicate in fetch options: compound predicates are nested"
        case strictLocation = "Unsupported predicate in fetch options: location != nil"
        case strictConstant = "Unsupported predicate in fetch options: TRUEPREDICATE"
        case folderCount = "Unsupported predicate in fetch options: estimatedAssetCount > 0"
        case badFormat = "Unable to parse the format string \"mediaType ==\""
        case unknownSort = "Unsupported sort descriptor in fetch options: (colour)"
        case strictSort = "Unsupported sort descriptor in fetch options: (localIdentifier)"
        case pastTheEnd = "index 1 is beyond the bounds of a result of 1"
        case indexesPastTheEnd = "index 5 is beyond the bounds"
        case nestedBlock = "Change blocks cannot be nested"
        case madeOutsideBlock = "inside a performChanges block"
        case usedAfterBlock = "can only be made and used inside"
        case resourceForOldAsset = "only be added to a new asset"
        case sharedAsset = "does not allow the operation 'properties'"
        case smartAlbum = "does not allow the operation 'addContent'"
        case countMismatch = "1 objects were given for 2 indexes"
    }

    @Test(arguments: Mistake.allCases) func stops(_ mistake: Mistake) async throws {
        try model.add(letters("AS")) { $1.source = $0 == 0 ? .userLibrary : .cloudShared }
        let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
            [mistake = mistake as Mistake, url = model.app.url as URL] in
            try PHPhotoLibrary(url: url).use { try Self.make(mistake) }
        }
        let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
        #expect(message.contains(mistake.rawValue), "\(message)")
    }

    private static func make(_ mistake: Mistake) throws {
        let asset = everyAsset()[0]
        PHPhotoLibrary.shared().isStrict = [.strictLocation, .strictConstant, .strictSort].contains(mistake)
        switch mistake {
        case .unknownKey: _ = everyAsset(options("colour == 1"))
        case .blockPredicate:
            _ = everyAsset(options { $0.predicate = NSPredicate { asset, _ in (asset as! PHAsset).isFavorite } })
        case .deepCompound:
            let deep = (0..<3000).reduce(NSPredicate(value: true)) { inner, _ in
                NSCompoundPredicate(notPredicateWithSubpredicate: inner)
            }
            _ = everyAsset(options { $0.predicate = deep })
        case .strictLocation: _ = everyAsset(options("location != nil"))
        case .strictConstant: _ = everyAsset(options("TRUEPREDICATE"))
        case .folderCount:
            _ = PHCollectionList.fetchCollectionLists(
                with: .folder, subtype: .any, options: options("estimatedAssetCount > 0"))
        case .badFormat: _ = NSPredicate(format: "mediaType ==")
        case .unknownSort: _ = everyAsset(options(sort: "colour"))
        case .strictSort: _ = everyAsset(options(sort: "localIdentifier"))
        case .pastTheEnd: _ = everyAsset()[1]
        case .indexesPastTheEnd: _ = everyAsset().objects(at: [0, 5])
        case .nestedBlock: try change { try? change {} }
        case .madeOutsideBlock: _ = PHAssetChangeRequest(for: asset)
        case .usedAfterBlock:
            var request: PHAssetChangeRequest?
            try change { request = PHAssetChangeRequest(for: asset) }
            request?.isFavorite = true
        case .resourceForOldAsset:
            try change { PHAssetCreationRequest(for: asset).addResource(with: .photo, data: Data(), options: nil) }
        case .sharedAsset:
            let shared = everyAsset(options { $0.includeAssetSourceTypes = .typeCloudShared })[0]
            try change { PHAssetChangeRequest(for: shared).isFavorite = true }
        case .smartAlbum:
            let favorites = try smartAlbum(.smartAlbumFavorites)
            try change { PHAssetCollectionChangeRequest(for: favorites)?.addAssets([asset]) }
        case .countMismatch:
            try change {
                PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "X").insertAssets(
                    [asset], at: [0, 1])
            }
        }
    }
}
