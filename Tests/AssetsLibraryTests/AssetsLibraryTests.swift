import AssetsLibrary
import PhotosTesting
import Testing

@Suite(.photoLibrary, .timeLimit(.minutes(10))) struct AssetsLibraryTests {
    private func names(_ groups: [ALAssetsGroup]) -> [String?] {
        groups.map { $0.value(forProperty: ALAssetsGroupPropertyName) as? String }
    }

    private func picture() async throws -> CGImage {
        try await ALAssetsLibrary().asset(photos.add()).defaultRepresentation().fullResolutionImage()
            .takeUnretainedValue()
    }

    @Test func aFaultThatHasPassedFailsNoLaterCall() async throws {
        let library = ALAssetsLibrary()
        _ = photos.library.read { _ -> Int? in throw POSIXError(.EIO) }
        #expect(try await names(library.groups()) == ["Recents"])
    }

    @Test func groupsComeByTypeAndEndWithNil() async throws {
        let library = ALAssetsLibrary()
        try photos.addAlbum("Album", [photos.add()])
        try photos.addAlbum("Event", [photos.add(source: .typeiTunesSynced)], subtype: .albumSyncedEvent)
        try photos.addAlbum("Face", subtype: .albumSyncedFaces)
        #expect(try await names(library.groups()) == ["Album", "Event", "Face", "Recents"])
        #expect(
            try await names(library.groups(ALAssetsGroupLibrary | ALAssetsGroupFaces)) == ["Photo Library", "Face"])
        let saved = try await library.groups(ALAssetsGroupSavedPhotos)[0]
        #expect(saved.value(forProperty: "ALAssetsGroupPropertyType") as? Int == 16 && !saved.isEditable)
        #expect(saved.value(forProperty: "nonsense") as? String == ALErrorInvalidProperty)

        let url = try #require(saved.value(forProperty: ALAssetsGroupPropertyURL) as? URL)
        #expect(url.absoluteString.hasPrefix("assets-library://group/?id="))
        #expect(PHAssetCollection.fetchAssetCollections(withALAssetGroupURLs: [url], options: nil).count == 1)
        for (url, expected) in [(url, saved), (URL(string: "assets-library://group/?id=0"), nil), (nil, nil)] {
            #expect(
                await withCheckedContinuation { done in
                    library.group(for: url, resultBlock: { done.resume(returning: $0) }, failureBlock: nil)
                } == expected)
        }
    }

    @Test(arguments: [(false, -3311, ALAuthorizationStatus.denied), (true, -3312, .restricted)])
    func deniedAccessCallsTheFailureBlock(isRestricted: Bool, expected: Int, status: ALAuthorizationStatus) async throws
    {
        #expect(ALAssetsLibrary.authorizationStatus() == .notDetermined)
        let library = ALAssetsLibrary()
        let image = try await picture()
        let file = try await library.asset(photos.add()).defaultRepresentation()!
        try photos.setAuthorization(isRestricted ? .restricted : .denied)
        #expect(ALAssetsLibrary.authorizationStatus() == status)
        #expect(await code { try await library.groups() } == expected)
        #expect(await code { try await library.asset(file.url()) as Any } == expected)
        #expect(
            await code {
                try await written {
                    library.writeImage(toSavedPhotosAlbum: image, orientation: .up, completionBlock: $0)
                }
            } == expected)
        var byte = UInt8(0)
        var error = NSError?.none
        #expect(file.getBytes(&byte, fromOffset: 0, length: 1, error: &error) == 0 && error?.code == expected)
    }

    @Test func assetsAreEnumeratedAtOnceThroughOneFilter() async throws {
        for kind in [TestLibrary.Kind.photo, .video, .photo] { try photos.add(kind) }
        let group = try await ALAssetsLibrary().groups(ALAssetsGroupSavedPhotos)[0]
        var calls: [String] = []
        let record: ALAssetsGroupEnumerationResultsBlock = { asset, index, _ in
            calls.append("\(asset?.defaultRepresentation().filename() ?? "nil") \(index == NSNotFound ? -1 : index)")
        }
        group.enumerateAssets(record)
        group.enumerateAssets(at: [0, 2, 99], options: .reverse, using: record)
        group.setAssetsFilter(.allVideos())
        group.setAssetsFilter(.allPhotos())
        group.enumerateAssets { asset, index, stop in
            record(asset, index, stop)
            stop?.pointee = true
        }
        #expect(
            calls == [
                "IMG_0001.JPG 0", "IMG_0002.MOV 1", "IMG_0003.JPG 2", "nil -1", "IMG_0003.JPG 2", "IMG_0001.JPG 0",
                "nil -1", "IMG_0001.JPG 0",
            ])
        #expect(group.numberOfAssets() == 2 && group.posterImage().takeUnretainedValue().size == [150, 150])
    }

    @Test func propertiesAndURLs() async throws {
        let library = ALAssetsLibrary()
        let date = Date(timeIntervalSince1970: 1e9)
        let made = try photos.add(date: date, location: CLLocation(latitude: 1, longitude: 2))
        let photo = try await library.asset(made)
        let video = try await library.asset(photos.add(.video))
        #expect(photo.value(forProperty: "ALAssetPropertyType") as? String == "ALAssetTypePhoto")
        #expect(photo.value(forProperty: ALAssetPropertyDate) as? Date == date)
        #expect((photo.value(forProperty: ALAssetPropertyLocation) as? CLLocation)?.coordinate.longitude == 2)
        #expect(photo.value(forProperty: ALAssetPropertyRepresentations) as? [String] == ["public.jpeg"])
        #expect(
            [ALAssetPropertyDuration, "nonsense", nil].allSatisfy {
                photo.value(forProperty: $0) as? String == ALErrorInvalidProperty
            })
        #expect(
            video.value(forProperty: ALAssetPropertyDuration) as? Double == 1
                && video.value(forProperty: ALAssetPropertyLocation) == nil)
        #expect(photo.representation(forUTI: "public.jpeg") != nil && photo.representation(forUTI: "public.png") == nil)

        let url = try #require(photo.value(forProperty: ALAssetPropertyAssetURL) as? URL)
        #expect(url.absoluteString == "assets-library://asset/asset.JPG?id=\(made.localIdentifier.prefix(36))&ext=JPG")
        #expect(photo.value(forProperty: ALAssetPropertyURLs) as? [String: URL] == ["public.jpeg": url])
        #expect(PHAsset.fetchAssets(withALAssetURLs: [url], options: nil).firstObject == made)
        for unknown in [URL(string: "assets-library://asset/asset.JPG?id=0"), URL(string: "file:///a"), nil] {
            #expect(try await library.asset(unknown) == nil)
        }
    }

    @Test func thumbnailsHaveEditsAndTheFullImageDoesNot() async throws {
        let asset = try await ALAssetsLibrary().asset(photos.add(.editedPhoto))
        let file = try #require(asset.defaultRepresentation())
        let edited = [asset.thumbnail(), asset.aspectRatioThumbnail(), file.fullScreenImage()].map {
            $0!.takeUnretainedValue()
        }
        #expect(
            edited.map(\.size) == [[150, 150], [150, 113], [640, 480]] && edited.allSatisfy { $0.quarters == "gbyr" })
        #expect(
            file.fullResolutionImage().takeUnretainedValue().quarters == "rgby"
                && file.editedFullResolutionImage()?.quarters == "gbyr")
        #expect(
            file.cgImage(options: [kCGImageSourceThumbnailMaxPixelSize: 64]).takeUnretainedValue().size == [64, 48])
        #expect(file.metadata()["AdjustmentXMP"] == nil && file.metadata()["PixelWidth"] as? Int == 640)
    }

    @Test func theFullImageIsNotTurned() async throws {
        let library = ALAssetsLibrary()
        let image = try await picture()
        let url = try await written {
            library.writeImage(toSavedPhotosAlbum: image, orientation: .right, completionBlock: $0)
        }
        let asset = try #require(await library.asset(url))
        let file = try #require(asset.defaultRepresentation())
        #expect(file.orientation() == .right && asset.value(forProperty: "ALAssetPropertyOrientation") as? Int == 3)
        #expect(
            file.fullResolutionImage().takeUnretainedValue().quarters == "rgby"
                && file.dimensions() == CGSize(width: 480, height: 640))
        #expect(asset.aspectRatioThumbnail().takeUnretainedValue().quarters == "bryg")
    }

    @Test func lentImagesNeitherDangleNorLeak() async throws {
        let asset = try await ALAssetsLibrary().asset(photos.add())
        weak var first: CGImage?
        // The representation is gone by the time that the image is taken.
        let lent = asset.defaultRepresentation().fullResolutionImage()!
        first = lent.takeUnretainedValue()
        #expect(first?.quarters == "rgby")
        for _ in 0..<8 { _ = asset.defaultRepresentation().fullResolutionImage() }
        #expect(first == nil)
    }

    @Test func bytesAreReadInParts() async throws {
        let made = try photos.add()
        let file = try await ALAssetsLibrary().asset(made).defaultRepresentation()!
        var buffer = [UInt8](repeating: 0, count: 100)
        var error = NSError?.none
        #expect(
            file.getBytes(&buffer, fromOffset: 0, length: 2, error: &error) == 2
                && buffer.starts(with: [0xFF, 0xD8, 0]))
        #expect(
            file.getBytes(&buffer, fromOffset: file.size() - 2, length: 100, error: &error) == 2
                && buffer.starts(with: [0xFF, 0xD9]))
        #expect(file.getBytes(&buffer, fromOffset: .max, length: 100, error: &error) == 0 && error == nil)
        #expect(
            file.getBytes(&buffer, fromOffset: -1, length: 100, error: &error) == 0
                && error?.domain == ALAssetsLibraryErrorDomain)
        try photos.makeCloudOnly(made)
        #expect(file.getBytes(&buffer, fromOffset: 0, length: 2, error: &error) == 0 && error?.code == -3310)
        #expect(try await ALAssetsLibrary().asset(made).defaultRepresentation() == nil)
    }

    @Test func albumsAreMadeOnceAndTakeAssets() async throws {
        let library = ALAssetsLibrary()
        func add() async -> ALAssetsGroup? {
            await withCheckedContinuation { done in
                library.addAssetsGroupAlbum(
                    withName: "Mine", resultBlock: { done.resume(returning: $0) }, failureBlock: nil)
            }
        }
        let group = try #require(await add())
        let asset = try await library.asset(photos.add())
        #expect(await add() == nil && group.posterImage() == nil)
        #expect(group.add(asset) && group.numberOfAssets() == 1)
        #expect(try await !library.groups(ALAssetsGroupSavedPhotos)[0].add(asset))
    }

    @Test func onlyWhatAProgramWroteCanBeReplaced() async throws {
        let library = ALAssetsLibrary()
        let image = try await picture()
        let jpeg = try #require(UIImage(cgImage: image).jpegData(compressionQuality: 0.9))
        let foreign = try await library.asset(photos.add())
        #expect(!foreign.isEditable && foreign.original == nil)
        #expect(
            await code { try await written { foreign.setImageData(jpeg, metadata: nil, completionBlock: $0) } } == -3300
        )

        let metadata = [kCGImagePropertyTIFFDictionary: [kCGImagePropertyTIFFModel: "Overridden"]]
        let url = try await written {
            foreign.writeModifiedImageData(toSavedPhotosAlbum: jpeg, metadata: metadata, completionBlock: $0)
        }
        let copy = try #require(await library.asset(url))
        #expect(copy.isEditable && copy.original == foreign)
        #expect(
            (copy.defaultRepresentation().metadata()["{TIFF}"] as? [String: Any])?["Model"] as? String == "Overridden")

        let small = UIImage(cgImage: try #require(image.cropping(to: CGRect(x: 0, y: 0, width: 40, height: 30))))
            .pngData()
        #expect(try await written { copy.setImageData(small, metadata: nil, completionBlock: $0) } == url)
        #expect(copy.defaultRepresentation().fullResolutionImage().takeUnretainedValue().size == [40, 30])

        let plain = try await library.asset(
            written { library.writeImageData(toSavedPhotosAlbum: jpeg, metadata: nil, completionBlock: $0) })
        #expect(plain?.defaultRepresentation().size() == Int64(jpeg.count))
        #expect(
            await code {
                try await written {
                    library.writeImageData(toSavedPhotosAlbum: Data([1]), metadata: nil, completionBlock: $0)
                }
            } == -3302)
        photos.isDiskFull = true
        #expect(
            await code {
                try await written {
                    library.writeImageData(toSavedPhotosAlbum: jpeg, metadata: nil, completionBlock: $0)
                }
            } == -3305)
    }

    @Test func videosAreSavedAndReplaced() async throws {
        func file(_ asset: PHAsset) async -> URL? {
            await withCheckedContinuation { done in
                PHImageManager.default().requestAVAsset(forVideo: asset, options: nil) { video, _, _ in
                    done.resume(returning: (video as? AVURLAsset)?.url)
                }
            }
        }
        let library = ALAssetsLibrary()
        let short = await file(try photos.add(.video))
        let long = await file(try photos.add(.video(seconds: 2)))
        #expect(
            library.videoAtPathIs(compatibleWithSavedPhotosAlbum: short)
                && !library.videoAtPathIs(compatibleWithSavedPhotosAlbum: photos.library.url))
        let url = try await written { library.writeVideoAtPath(toSavedPhotosAlbum: short, completionBlock: $0) }
        let saved = try #require(await library.asset(url))
        _ = try await written { saved.setVideoAtPath(long, completionBlock: $0) }
        #expect(try await library.asset(url)?.value(forProperty: ALAssetPropertyDuration) as? Double == 2)
        #expect(
            try await library.asset(
                written { saved.writeModifiedVideoAtPath(toSavedPhotosAlbum: short, completionBlock: $0) })?.original
                == saved)
    }

    @Test func theNotificationListsURLs() async throws {
        let asset = try photos.add()
        _ = PHAsset.fetchAssets(with: nil)
        let library = ALAssetsLibrary()
        let (notes, continuation) = AsyncStream<[String: Set<URL>]?>.makeStream()
        let observer = NotificationCenter.default.addObserver(
            forName: .ALAssetsLibraryChanged, object: library, queue: nil
        ) {
            continuation.yield($0.userInfo as? [String: Set<URL>])
        }
        defer { NotificationCenter.default.removeObserver(observer) }
        func next() async -> [String: Set<URL>]? { await notes.first { _ in true } ?? nil }

        try photos.add()
        let saved =
            try await library.groups(ALAssetsGroupSavedPhotos)[0].value(forProperty: ALAssetsGroupPropertyURL) as! URL
        #expect(await next() == [ALAssetLibraryUpdatedAssetGroupsKey: [saved]])
        try photos.changeFromAnotherApp {
            PHAssetChangeRequest(for: asset).isFavorite = true
            PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "New")
        }
        let note = await next()
        #expect(try await note?[ALAssetLibraryUpdatedAssetsKey] == [library.asset(asset).defaultRepresentation().url()])
        #expect(note?[ALAssetLibraryInsertedAssetGroupsKey]?.count == 1)
        try photos.setAuthorization(.denied)
        #expect(await next() == nil)
    }
}
