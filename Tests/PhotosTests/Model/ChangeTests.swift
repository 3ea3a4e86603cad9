import Photos
import PhotosCore
import PhotosTestSupport
import Testing

@Suite(.model, .timeLimit(.minutes(10))) struct ChangeTests {
    @Test(arguments: [86_400, -3_600_000, Int.min]) func anOffsetThatNoClockHasFailsTheBlock(offset: Int) throws {
        let asset = try model.add("A")
        #expect(errorCode { PHAssetChangeRequest(for: asset).setCreationDate(day(1), timeZoneOffset: offset) } == 3300)
        #expect(asset.refetched?.extendedMetadata.localCreationDate == "2024-06-01T12:00:00.000+00:00")
        try change { PHAssetChangeRequest(for: asset).setCreationDate(day(1), timeZoneOffset: -12_600) }
        #expect(asset.refetched?.extendedMetadata.localCreationDate == "2024-06-02T08:30:00.000-03:30")
    }

    @Test func theThreeFormsRunInOrderAndFetchesThenShowTheChange() async throws {
        let asset = try model.add("A")
        let library = PHPhotoLibrary.shared()
        for word in letters("abc") {
            library.performChanges({ PHAssetChangeRequest(for: asset).addKeyword(word) }, completionHandler: nil)
        }
        let seen = await withCheckedContinuation { continuation in
            library.performChanges {
                PHAssetChangeRequest(for: asset).addKeyword("d")
            } completionHandler: { success, error in
                let keywords = asset.refetched?.extendedMetadata.keywords.joined()
                // Waiting for another change from here must not deadlock.
                try? library.performChangesAndWait { PHAssetChangeRequest(for: asset).removeKeyword("a") }
                continuation.resume(returning: success && error == nil ? keywords : nil)
            }
        }
        #expect(seen == "abcd")
        try await library.performChanges { PHAssetChangeRequest(for: asset).addKeyword("e") }
        #expect(asset.refetched?.extendedMetadata.keywords == letters("bcde"))
    }

    @Test func propertiesAreSetAndOthersLeftAlone() throws {
        let stale = try model.add("A") { $0.captureDate?.offset = 7200 }
        try change { PHAssetChangeRequest(for: stale).isFavorite = true }
        try change {
            let request = PHAssetChangeRequest(for: stale)
            request.caption = "Hello"
            request.rating = .four
            request.isHidden = true
            request.location = CLLocation(latitude: 52.52, longitude: 13.4)
            #expect(
                request.caption == "Hello" && request.creationDate == day(0)
                    && request.placeholderForCreatedAsset == nil)
        }
        let asset = try #require(stale.refetched)
        #expect(
            asset.isFavorite && asset.isHidden && asset.rating == .four && asset.extendedMetadata.caption == "Hello")
        #expect(asset.extendedMetadata.placeName?.hasPrefix("Berlin") == true)
        #expect(asset.extendedMetadata.localCreationDate == "2024-06-01T14:00:00.000+02:00", "a place moves no date")

        try change {
            let request = PHAssetChangeRequest(for: asset)
            request.creationDate = day(1)
            request.location = nil
            request.caption = ""
        }
        let details = try #require(stale.refetched?.extendedMetadata)
        #expect(
            (details.localCreationDate, details.placeName, details.caption) == (
                "2024-06-02T14:00:00.000+02:00", nil, nil
            ))
    }

    @Test func aPlaceholderJoinsAnAlbumAndBecomesTheAsset() throws {
        let album = try makeAlbum("X")
        var placeholder: PHObjectPlaceholder?
        try change {
            let membership = PHAssetCollectionChangeRequest(for: album)
            let request = PHAssetChangeRequest.creationRequestForAsset(from: smallImage())
            request.creationDate = day(3)
            request.isFavorite = true
            request.location = CLLocation(latitude: 1, longitude: 2)
            placeholder = request.placeholderForCreatedAsset
            membership?.addAssets([placeholder!] as NSArray)
        }
        let asset = try #require(album.members.firstObject)
        #expect(asset == placeholder && placeholder == asset)
        #expect((asset.pixelWidth, asset.pixelHeight, asset.creationDate, asset.isFavorite) == (32, 24, day(3), true))
        #expect(asset.location?.coordinate.longitude == 2 && asset.contentType == .jpeg)
        #expect(try smartAlbum(.smartAlbumUserLibrary).members.all == [asset])
    }

    @Test func aFailedBlockChangesNothingFilesIncluded() async throws {
        let assets = try model.add(letters("AB"))
        try change { PHAssetChangeRequest.deleteAssets([assets[1]]) }
        let good = try model.scratch.write("good.jpg", #require(smallImage().jpegData(compressionQuality: 0.9)))
        let text = try model.scratch.write("text.jpg", "not a picture".utf8)
        let token = model.app.currentChangeToken
        let faults: [(Int, () -> Void)] = [
            (3302, { _ = PHAssetChangeRequest.creationRequestForAssetFromImage(atFileURL: text) }),
            (3302, { _ = PHAssetChangeRequest.creationRequestForAssetFromVideo(atFileURL: good) }),
            (
                3303,
                {
                    _ = PHAssetChangeRequest.creationRequestForAssetFromImage(
                        atFileURL: text.appendingPathExtension("gone"))
                }
            ),
            (3303, { _ = PHAssetCreationRequest.forAsset() }),
            (3302, { _ = PHAssetChangeRequest.creationRequestForAsset(from: UIImage()) }),
            (3201, { PHAssetChangeRequest(for: assets[1]).isFavorite = true }),
            (3201, { PHAssetChangeRequest.deleteAssets([assets[1]]) }),
        ]
        for (code, fault) in faults {
            let error = errorCode {
                let moving = PHAssetResourceCreationOptions()
                moving.shouldMoveFile = true
                PHAssetCreationRequest.forAsset().addResource(with: .photo, fileURL: good, options: moving)
                PHAssetChangeRequest(for: assets[0]).isFavorite = true
                _ = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "X")
                fault()
            }
            #expect(error == code)
        }
        #expect(model.app.currentChangeToken == token && everyAsset().all.map(\.isFavorite) == [false])
        #expect(FileManager.default.fileExists(atPath: good.path) && storedFiles().isEmpty)

        let error = await #expect(throws: PHPhotosError.self) {
            try await model.app.performChanges {
                _ = PHAssetChangeRequest.creationRequestForAssetFromImage(atFileURL: text)
            }
        }
        #expect(error?.localizedDescription.contains("text.jpg") == true)
    }

    @Test func albumEditsFollowNSMutableArray() throws {
        let assets = Dictionary(uniqueKeysWithValues: zip("ABCDEFG", try model.add(letters("ABCDEFG"))))
        func list(_ names: String) -> [PHAsset] { names.map { assets[$0]! } }
        let album = try makeAlbum("X", list("ABCD"))
        let steps: [(String, (PHAssetCollectionChangeRequest) -> Void)] = [
            ("ABCDE", { $0.addAssets(list("AEE")) }), ("BDACE", { $0.moveAssets(at: [0, 2], to: 2) }),
            ("FBDGACE", { $0.insertAssets(list("FG"), at: [0, 3]) }), ("BDGAC", { $0.removeAssets(at: [0, 6]) }),
            ("BEGAC", { $0.replaceAssets(at: [1], withAssets: list("E")) }), ("BEC", { $0.removeAssets(list("AGF")) }),
            ("ABEC", { $0.insertAssets(list("CA"), at: [0, 1]) }),
            (
                "DCABE",
                {
                    $0.addAssets(list("D"))
                    $0.moveAssets(at: [3], to: 0)
                    $0.moveAssets(at: [4], to: 0)
                }
            ),
        ]
        for (expected, edit) in steps {
            try change { edit(PHAssetCollectionChangeRequest(for: album)!) }
            #expect(album.members.names == expected)
        }
        #expect(everyAsset().count == 7)
        #expect(errorCode { PHAssetCollectionChangeRequest(for: album)?.removeAssets(at: [5]) } == 3300)
    }

    @Test func indexesReferToTheSnapshotGiven() throws {
        let assets = try model.add(letters("ABCDE"))
        let album = try makeAlbum("X", Array(assets[..<3]))
        let snapshot = album.members
        try change { PHAssetCollectionChangeRequest(for: album)?.insertAssets([assets[3]], at: [0]) }
        try change {
            let request = PHAssetCollectionChangeRequest(for: album, assets: snapshot)
            request?.removeAssets(at: [0])
            request?.insertAssets([assets[4]], at: [1])
        }
        #expect(album.members.names == "DBEC")
    }

    @Test func deletedAssetsWaitThirtyDaysAndComeBackToTheirAlbums() throws {
        try change {
            for color in [UIColor.red, .green, .green] {
                _ = PHAssetChangeRequest.creationRequestForAsset(from: smallImage(color))
            }
        }
        let assets = everyAsset().all
        let album = try makeAlbum("X", assets)
        let trash = try smartAlbum(.smartAlbumRecentlyDeleted)
        try change { PHAssetChangeRequest.deleteAssets(assets + assets) }
        #expect(
            everyAsset().count == 0 && album.members.count == 0 && assets[0].refetched == nil
                && trash.members.all == assets)

        model.wait(days: 29)
        try change {
            PHAssetChangeRequest(for: assets[1]).isFavorite = true
            PHAssetChangeRequest.restoreAssets([assets[1]])
        }
        #expect(album.members.all == [assets[1]] && trash.members.count == 2 && storedFiles().count == 2)
        #expect(errorCode { PHAssetChangeRequest.purgeAssets([assets[1]]) } == 3300)

        model.wait(days: 2)
        try makeAlbum("Y")
        #expect(trash.members.count == 0 && storedFiles().count == 1, "bytes that another asset shares must stay")
    }

    @Test func errorsHaveApplesCodes() {
        let codes: [PHPhotosError.Code] = [
            .internalError, .userCancelled, .networkAccessRequired, .networkError, .changeNotSupported,
            .operationInterrupted,
            .invalidResource, .missingResource, .notEnoughSpace, .requestNotSupportedForAsset, .limitExceeded,
            .accessRestricted, .accessUserDenied, .libraryVolumeOffline, .relinquishingLibraryBundleToWriter,
            .switchingSystemPhotoLibrary, .libraryInFileProviderSyncRoot,
        ]
        #expect(
            codes.map(\.rawValue) == [
                -1, 3072, 3164, 3169, 3300, 3301, 3302, 3303, 3305, 3306, 3307, 3310, 3311, 3114, 3142, 3143, 5423,
            ])
        do {
            try change { _ = PHAssetCreationRequest.forAsset() }
            Issue.record("an asset without resources was created")
        } catch PHPhotosError.missingResource {
        } catch {
            Issue.record(error)
        }
        #expect((PHPhotosError(.userCancelled) as NSError).domain == "PHPhotosErrorDomain")
    }

    private func storedFiles() -> [String] {
        let folder = model.app.url.appendingPathComponent("originals").path
        return ((try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? []).filter { $0.contains(".") }
    }
}
