import Photos
import PhotosTestSupport
import Testing

/// Each runs in a process of its own, since it sets variables.
@Suite(.timeLimit(.minutes(10))) struct DefaultLibraryTests {
    @Test func variablesNameTheProgramAndMakeFetchesStrict() async throws {
        let scratch = try Scratch()
        let url = scratch.url("library")
        #expect(try Tool.photokit(["access", "deny", "stranger"], library: url).status == 0)
        await #expect(processExitsWith: .success) { [url = url as URL] in
            setenv("PHOTOKIT_LIBRARY", url.path, 1)
            #expect(!PHPhotoLibrary().isStrict)
            #expect(PHPhotoLibrary().use { PHPhotoLibrary.authorizationStatus(for: .readWrite) } != .denied)
            setenv("PHOTOKIT_PROGRAM", "stranger", 1)
            setenv("PHOTOKIT_STRICT", "1", 1)
            #expect(PHPhotoLibrary.shared().isStrict && PHPhotoLibrary.authorizationStatus(for: .readWrite) == .denied)
        }
        withExtendedLifetime(scratch) {}
    }

    @Test func anObserverThatCameDuringAFaultHearsOfLaterChanges() async throws {
        let scratch = try Scratch()
        let obstacle = try scratch.write("disk", [0])
        await #expect(processExitsWith: .success) { [obstacle = obstacle as URL] in
            setenv("PHOTOKIT_LIBRARY", obstacle.path + "/library", 1)
            let listener = Listener()
            #expect(PHPhotoLibrary.shared().unavailabilityReason != nil)
            try FileManager.default.removeItem(at: obstacle)
            let albums = PHCollection.fetchTopLevelUserCollections(with: nil)
            let change = try await listener.after {
                PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "New")
            }
            #expect(change.changeDetails(for: albums)?.insertedObjects.map(\.localizedTitle) == ["New"])
        }
        withExtendedLifetime(scratch) {}
    }
}
