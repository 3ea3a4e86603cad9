import PhotosCore
import PhotosTestSupport
import PhotosTesting
import PhotosUI
import Testing

@MainActor
private final class Presenter: UIViewController, PHPickerViewControllerDelegate, UIImagePickerControllerDelegate,
    UINavigationControllerDelegate
{
    private var results: [PHPickerResult] = []
    private var info: [UIImagePickerController.InfoKey: Any] = [:]

    func results(of configuration: PHPickerConfiguration) async -> [PHPickerResult] {
        let picker = PHPickerViewController(configuration: configuration)
        picker.delegate = self
        await withCheckedContinuation { present(picker, animated: false, completion: $0.resume) }
        return results
    }

    func info(from picker: UIImagePickerController) async -> [UIImagePickerController.InfoKey: Any] {
        picker.delegate = self
        await withCheckedContinuation { present(picker, animated: false, completion: $0.resume) }
        return info
    }

    func picker(_ picker: PHPickerViewController, didFinishPicking results: [PHPickerResult]) {
        self.results = results
        picker.dismiss(animated: false)
    }

    func imagePickerController(
        _ picker: UIImagePickerController, didFinishPickingMediaWithInfo info: [UIImagePickerController.InfoKey: Any]
    ) {
        self.info = info
    }
}

extension NSItemProvider {
    fileprivate func object<Object: NSItemProviderReading & Sendable>(_ type: Object.Type) async -> Object? {
        await withCheckedContinuation { continuation in
            loadObject(ofClass: type) { object, _ in continuation.resume(returning: object as? Object) }
        }
    }

    /// The file's URL, and its bytes while the handler runs.
    fileprivate func file(_ type: UTType) async -> (url: URL?, data: Data?) {
        await withCheckedContinuation { continuation in
            loadFileRepresentation(forTypeIdentifier: type.identifier) { url, _ in
                continuation.resume(returning: (url, url.flatMap { try? Data(contentsOf: $0) }))
            }
        }
    }
}

@MainActor @Suite(.photoLibrary, .timeLimit(.minutes(10))) struct PickerTests {
    private var photos: TestLibrary { .current }
    private let presenter = Presenter()

    @Test func whatIsPickedLoadsWithoutAccess() async throws {
        let live = try photos.add(.livePhoto)
        let video = try photos.add(.video)
        try photos.makeCloudOnly(video)
        try photos.setAuthorization(.denied)
        var configuration = PHPickerConfiguration()
        configuration.selectionLimit = 0
        photos.pick([video, live])
        let results = await presenter.results(of: configuration)
        try #require(results.map(\.assetIdentifier) == [nil, nil])
        #expect(presenter.presentedViewController == nil)

        let movie = await results[0].itemProvider.file(.movie)
        #expect(movie.url?.pathExtension == "mov" && movie.data?.isEmpty == false)
        #expect(!results[0].itemProvider.canLoadObject(ofClass: UIImage.self))
        #expect(await results[0].itemProvider.file(.image).url == nil)
        #expect(await results[1].itemProvider.object(UIImage.self)?.size == TestLibrary.sampleSize)
        #expect(await results[1].itemProvider.object(PHLivePhoto.self)?.videoURL != nil)
        #expect(PHAsset.fetchAssets(with: nil).count == 0)
    }

    @Test func aHEICAlsoComesAsAJPEG() async throws {
        let scratch = try Scratch()
        let file = try Quadrants.write("holiday.heic", in: scratch, width: 64, height: 64)
        try await photos.library.performChanges {
            PHAssetChangeRequest.creationRequestForAssetFromImage(atFileURL: file)
        }
        let asset = try #require(PHAsset.fetchAssets(with: nil).firstObject)
        var configuration = PHPickerConfiguration()
        #expect(photos.pickerResults(for: [asset])[0].itemProvider.registeredContentTypes == [.heic, .jpeg])
        #expect(
            try await photos.pickerItems(for: [asset])[0].loadTransferable(type: Data.self) == Data(contentsOf: file))
        configuration.preferredAssetRepresentationMode = .compatible
        let jpeg = await photos.pickerResults(for: [asset], configuration: configuration)[0].itemProvider.file(.image)
        #expect(jpeg.url?.lastPathComponent == "holiday.jpeg" && jpeg.data?.prefix(2) == Data([0xFF, 0xD8]))
    }

    @Test func aChoiceThatThePickerForbidsFailsTheTest() async throws {
        let photo = try photos.add(.photo)
        let screenshot = try photos.add(.screenshot)
        var configuration = PHPickerConfiguration(photoLibrary: .shared())
        configuration.filter = .all(of: [.images, .not(.screenshots)])
        for choice in [[screenshot], [photo, photo], [photo]] { photos.pick(choice) }
        var answers: [[String?]] = []
        for _ in 0..<4 { answers.append(await presenter.results(of: configuration).map(\.assetIdentifier)) }
        #expect(answers == [[], [], [photo.localIdentifier], []])
        #expect(photos.takeMistakes().count == 2)
    }

    @Test func whatWasHiddenOrDeletedSinceItsFetchIsNotOffered() async throws {
        let hidden = try photos.add()
        let deleted = try photos.add()
        try await photos.library.performChanges {
            PHAssetChangeRequest(for: hidden).isHidden = true
            PHAssetChangeRequest.deleteAssets([deleted] as NSArray)
        }
        for asset in [hidden, deleted] {
            photos.pick([asset])
            #expect(await presenter.results(of: PHPickerConfiguration()).isEmpty)
        }
        #expect(photos.takeMistakes().count == 2)
    }

    @Test func resultsWithoutAPickerAreCheckedToo() async throws {
        let (photo, screenshot) = (try photos.add(), try photos.add(.screenshot))
        let (hidden, purged) = (try photos.add(isHidden: true), try photos.add())
        photos.pick([purged])
        try await photos.library.performChanges { PHAssetChangeRequest.deleteAssets([purged] as NSArray) }
        try await photos.library.performChanges { PHAssetChangeRequest.purgeAssets([purged] as NSArray) }
        #expect(await presenter.results(of: PHPickerConfiguration()).isEmpty)
        var configuration = PHPickerConfiguration()
        #expect(photos.pickerResults(for: [photo, screenshot], configuration: configuration).isEmpty)
        configuration.filter = .screenshots
        #expect(photos.pickerResults(for: [photo], configuration: configuration).isEmpty)
        #expect(photos.pickerItems(for: [photo], matching: .videos).isEmpty)
        #expect(photos.pickerResults(for: [hidden]).isEmpty && photos.pickerItems(for: [purged]).isEmpty)
        #expect(photos.takeMistakes().count == 6)
        #expect(photos.pickerResults(for: [photo, screenshot]).count == 2)
        #expect(photos.pickerItems(for: [photo, screenshot], matching: .images).count == 2)
    }

    @Test func theLimitedPickerChangesTheSelection() async throws {
        let assets = try (0..<3).map { _ in try photos.add() }
        photos.pick([assets[1], assets[2]])
        #expect(await photos.library.presentLimitedLibraryPicker(from: presenter).isEmpty)
        try photos.setAuthorization(.limited(to: [assets[0], assets[1]]))
        #expect(await photos.library.presentLimitedLibraryPicker(from: presenter) == [assets[2].localIdentifier])
        let visible = PHAsset.fetchAssets(with: nil)
        #expect(visible.objects(at: IndexSet(0..<visible.count)) == [assets[1], assets[2]])
    }

    @Test func theOlderPickerGivesAnImageAndItsAsset() async throws {
        let asset = try photos.add()
        try photos.setAuthorization(.full)
        photos.pick([asset])
        let info = await presenter.info(from: UIImagePickerController())
        #expect(
            (info[.originalImage] as? UIImage)?.size == TestLibrary.sampleSize && info[.phAsset] as? PHAsset == asset)
    }

    @Test func aLocationHasTheAccuracyThatItsFileStates() async throws {
        let scratch = try Scratch()
        let file = try Quadrants.write("a.jpg", in: scratch, width: 64, height: 64)
        let place = ["-GPSLatitude=10", "-GPSLatitudeRef=N", "-GPSLongitude=20", "-GPSLongitudeRef=E"]
        try Quadrants.tag(file, place + ["-GPSHPositioningError=4.5", "-GPSSpeed=36", "-GPSSpeedRef=K"])
        try await photos.library.performChanges {
            PHAssetChangeRequest.creationRequestForAssetFromImage(atFileURL: file)
        }
        let asset = try #require(PHAsset.fetchAssets(with: nil).firstObject)
        #expect([asset.location?.horizontalAccuracy, asset.location?.speed, asset.location?.course] == [4.5, 10, -1])
        try await photos.library.performChanges {
            PHAssetChangeRequest(for: asset).location = CLLocation(latitude: 1, longitude: 2)
        }
        #expect(PHAsset.fetchAssets(with: nil).firstObject?.location?.horizontalAccuracy == 0)
    }
}
