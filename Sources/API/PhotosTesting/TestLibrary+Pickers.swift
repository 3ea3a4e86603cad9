import Photos
@_exported import PhotosPickers

extension TestLibrary {
    /// Says what the person chooses in the next picker that appears, in that order. Each call answers one picker, and
    /// a picker with no answer is cancelled.
    ///
    /// It serves `PHPickerViewController`, `UIImagePickerController` and `presentLimitedLibraryPicker`. The test fails
    /// if the picker would not allow the choice, because of its filter or its limit, or because an asset is hidden,
    /// deleted or purged by then.
    ///
    /// ```swift
    /// photos.pick([try photos.add(.livePhoto)])
    /// presenter.present(picker, animated: false)
    /// ```
    public func pick(_ assets: [PHAsset]) {
        let visible = assets.map(asOwner)
        conditions.state.withLock { $0.picks.append(visible) }
    }

    /// What a picker with this configuration would give its delegate, for a test that presents none. With no
    /// configuration there is no limit. A choice that the picker would not allow fails the test, and gives no results.
    public func pickerResults(for assets: [PHAsset], configuration: PHPickerConfiguration? = nil) -> [PHPickerResult] {
        let picked = library.allowedPick(
            of: assets.map(asOwner), limit: configuration?.selectionLimit ?? 0, filter: configuration?.filter)
        return (picked ?? []).map { PHPickerResult($0, configuration: configuration ?? PHPickerConfiguration()) }
    }

    /// What SwiftUI's `PhotosPicker` with this filter would select, for a model that takes its selection. A choice that
    /// the picker would not allow fails the test, and gives no items.
    public func pickerItems(for assets: [PHAsset], matching filter: PHPickerFilter? = nil) -> [PhotosPickerItem] {
        var configuration = PHPickerConfiguration(photoLibrary: library)
        configuration.selectionLimit = 0
        configuration.filter = filter
        return pickerResults(for: assets, configuration: configuration).map(PhotosPickerItem.init)
    }

    /// A picker shows the whole library, whatever the program may see.
    private func asOwner(_ asset: PHAsset) -> PHAsset { PHAsset(asset.record, library: owner) }
}
