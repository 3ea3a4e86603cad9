/// Stands for an object that a change block is creating. Afterwards its identifier fetches the real one.
open class PHObjectPlaceholder: PHObject, @unchecked Sendable {
    private let identifier: String

    /// Makes a placeholder that stands for nothing, as the base of a mock.
    public override init() {
        identifier = ""
        super.init()
    }

    init(_ identifier: String, library: PHPhotoLibrary) {
        self.identifier = identifier
        super.init(library: library)
    }

    /// The identifier that the object has once its change block has succeeded.
    open override var localIdentifier: String { identifier }
}
