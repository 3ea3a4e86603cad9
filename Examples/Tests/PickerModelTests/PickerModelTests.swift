import Photos
import PhotosTesting
import PickerModel
import Testing
import UIKit

// The model fetches on a queue of its own, so the library must be one that every thread sees.
@Suite(.exclusivePhotoLibrary) struct PickerModelTests {
    private var photos: TestLibrary { .current }

    private func loadedModel() async -> PickerModel {
        let model = PickerModel(limit: 2)
        await withCheckedContinuation { done in model.load { done.resume() } }
        return model
    }

    @Test func showsPhotosNewestFirstAndLimitsTheSelection() async throws {
        let added = try [TestLibrary.Kind.photo, .screenshot, .video, .livePhoto, .photo].map { try photos.add($0) }
        let model = await loadedModel()
        for item in 0..<model.assets.count { model.toggle(at: IndexPath(item: item, section: 0)) }
        #expect(model.assets.count == 3 && model.selection == [added[4], added[3]])
    }

    @Test func saysWhenAccessIsDenied() async throws {
        try photos.setAuthorization(.denied)
        #expect(await loadedModel().state == .noAccess)
    }

    @Test func downloadsACloudOnlyPhoto() async throws {
        let asset = try photos.add()
        let model = await loadedModel()
        try photos.makeCloudOnly(asset)
        photos.downloads = .failing
        #expect(await model.image(of: asset) == nil)
        photos.downloads = .normal
        #expect(await model.image(of: asset)?.size == TestLibrary.sampleSize)
    }

    @Test func keepsTheSelectionWhenThePersonRefuses() async throws {
        try photos.add()
        let model = await loadedModel()
        model.toggle(at: IndexPath(item: 0, section: 0))
        photos.refusesDeletion = true
        await #expect(throws: PHPhotosError.self) { try await model.deleteSelection() }
        #expect(model.selection.count == 1 && PHAsset.fetchAssets(with: nil).count == 1)
    }
}
