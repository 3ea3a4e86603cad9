/// Stands for an object that a change block is creating. Afterwards its identifier fetches the real one.
open class PHObjectPlaceholder: PHObject, @unchecked Sendable {
    private let identifier: String

    public override init() {
        identifier = ""
        super.init()
    }

    init(_ identifier: String, library: PHPhotoLibrary) {
        self.identifier = identifier
        super.init(library: library)
    }

    open override var localIdentifier: String { identifier }
}
