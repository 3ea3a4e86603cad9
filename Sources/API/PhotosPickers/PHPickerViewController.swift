import Photos

/// Hears what was picked.
@preconcurrency @MainActor
public protocol PHPickerViewControllerDelegate: AnyObject {
    /// Called once each time the picker appears. The results are empty after a cancellation.
    func picker(_ picker: PHPickerViewController, didFinishPicking results: [PHPickerResult])
}

/// The system's photo picker, without a screen. Present it, and it gives its delegate the answer that a test has left
/// with `TestLibrary.pick(_:)`. Anywhere else nobody is there to pick, and it is cancelled.
open class PHPickerViewController: UIViewController {
    public let configuration: PHPickerConfiguration
    public weak var delegate: (any PHPickerViewControllerDelegate)?

    private let library: PHPhotoLibrary

    public init(configuration: PHPickerConfiguration) {
        self.configuration = configuration
        library = configuration.library ?? .shared()
        super.init(nibName: nil, bundle: nil)
    }

    /// Nil, since there are no storyboards.
    public required init?(coder: NSCoder) { return nil }

    open override func viewDidAppear(_ animated: Bool) {
        let assets = library.takePick(limit: configuration.selectionLimit, filter: configuration.filter) ?? []
        library.use {
            delegate?.picker(self, didFinishPicking: assets.map { PHPickerResult($0, configuration: configuration) })
        }
    }
}

extension PHPhotoLibrary {
    /// What the person picks, or nil if they cancel.
    func takePick(limit: Int, filter: PHPickerFilter?) -> [PHAsset]? {
        testHooks?.takePick().flatMap { allowedPick(of: $0, limit: limit, filter: filter) }
    }

    /// The picked assets as they are now. A choice that the picker would not allow is the test's mistake, and gives
    /// nil.
    package func allowedPick(of assets: [PHAsset], limit: Int, filter: PHPickerFilter?) -> [PHAsset]? {
        if limit > 0, assets.count > limit {
            refuse("\(assets.count) assets were picked, and the picker allows only \(limit)")
            return nil
        }
        var picked: [PHAsset] = []
        for asset in assets {
            guard let library = asset.library,
                let record = try? library.engine().read({ try $0.asset(uuid: asset.record.uuid) })
            else {
                refuse("\(asset.record.filename) was picked, and it is not in the library")
                return nil
            }
            let current = PHAsset(record, library: library)
            guard !record.isHidden, record.trashedAt == nil, filter?.offers(current) != false else {
                refuse("\(record.filename) was picked, and the picker does not offer it")
                return nil
            }
            picked.append(current)
        }
        return picked
    }
}
