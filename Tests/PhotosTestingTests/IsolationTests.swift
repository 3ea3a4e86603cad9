import PhotosTesting
import Testing
import XCTest

private func urlSeenFromAnotherQueue() async -> URL {
    await withCheckedContinuation { done in
        DispatchQueue.global().async { done.resume(returning: PHPhotoLibrary.shared().url) }
    }
}

@Suite(.photoLibrary, .timeLimit(.minutes(10))) struct IsolationTests {
    @Test(arguments: 1...6) func parallelTestsHaveTheirOwnLibraries(count: Int) async throws {
        try TestLibrary.current.addPhotos(count: count)
        await Task.yield()
        let assets = PHAsset.fetchAssets(with: nil)
        let options = PHImageRequestOptions()
        options.deliveryMode = .highQualityFormat
        let inCallback = await withCheckedContinuation { done in
            PHImageManager.default().requestImage(
                for: assets[0], targetSize: CGSize(width: 9, height: 9), contentMode: .default, options: options
            ) { _, _ in
                done.resume(returning: PHAsset.fetchAssets(with: nil).count)
            }
        }
        #expect(assets.count == count && inCallback == count)
    }

    @Test(.exclusivePhotoLibrary, arguments: 1...3) func anExclusiveLibraryIsSeenFromAnyQueue(round: Int) async throws {
        let other = try TestLibrary()
        #expect(await urlSeenFromAnotherQueue() == TestLibrary.current.library.url)
        #expect(other.library.url != TestLibrary.current.library.url)
    }

    @Test func aHopNeverReachesThePersonsLibrary() async throws {
        try TestLibrary.current.add()
        // In a process of its own, this test's library plays the person's.
        await #expect(processExitsWith: .success) { [persons = TestLibrary.current.library.url as URL] in
            setenv("PHOTOKIT_LIBRARY", persons.path, 1)
            let remembered = PHPhotoLibrary.shared()
            precondition(PHAsset.fetchAssets(with: nil).count == 1, "without the kit, it is within reach")

            let first = try TestLibrary()
            let seenWithOne = await first.use { await urlSeenFromAnotherQueue() }
            let second = try TestLibrary()
            let counts = await second.use {
                await Task.detached {
                    [PHPhotoLibrary.shared(), PHPhotoLibrary(), remembered].map {
                        $0.use { PHAsset.fetchAssets(with: nil).count }
                    }
                }.value
            }
            precondition(
                seenWithOne == first.library.url && counts == [0, 0, 0]
                    && PHPhotoLibrary.defaultURL.path != persons.path)
            precondition(remembered.unavailabilityReason != nil && second.library.unavailabilityReason == nil)
        }
    }

    @Test func aFetchThatAnIPhoneRefusesFindsNothing() throws {
        try TestLibrary.current.add(location: CLLocation(latitude: 1, longitude: 1))
        for format in ["location != nil", "mediaType =="] {
            let options = PHFetchOptions()
            options.predicate = NSPredicate(format: format)
            #expect(PHAsset.fetchAssets(with: options).count == 0)
            #expect(TestLibrary.current.takeMistakes().map { $0.contains(format) } == [true])
        }
    }
}

@Test func aMistakeThatIsNotTakenFailsItsTest() async throws {
    let test = try #require(Test.current)
    await withKnownIssue {
        try await PhotoLibraryTrait.photoLibrary.provideScope(for: test, testCase: nil) {
            let options = PHFetchOptions()
            options.sortDescriptors = [NSSortDescriptor(key: "localIdentifier", ascending: true)]
            _ = PHAsset.fetchAssets(with: options)
        }
    }
}

final class XCTestSupportTests: PhotoLibraryTestCase {
    override func setUpWithError() throws { try photos.add() }

    func testEachTestStartsAfresh() throws {
        try photos.add()
        XCTAssertEqual(PHAsset.fetchAssets(with: nil).count, 2)
    }

    func testAnyQueueSeesTheLibrary() async {
        let url = await urlSeenFromAnotherQueue()
        XCTAssertEqual(url, photos.library.url)
        XCTAssertEqual(PHAsset.fetchAssets(with: nil).count, 1)
    }
}
