import Photos
import PhotosCore

/// Answers `PHPhotoLibrary.shared()` where the task-local has been lost, as on a queue of the client's own.
enum LiveLibraries {
    private struct Entry {
        weak var library: TestLibrary?
    }

    private static let state = Locked<(live: [ObjectIdentifier: Entry], exclusive: TestLibrary?)>(([:], nil))

    private static let nowhere = PHPhotoLibrary(
        unavailableBecause: """
            PHPhotoLibrary.shared() was called outside a test's task, so its library is not known. \
            Give that test the trait .exclusivePhotoLibrary.
            """)

    static func add(_ library: TestLibrary) {
        state.withLock { $0.live[ObjectIdentifier(library)] = Entry(library: library) }
        PHPhotoLibrary.replaceDefault { fallback?.library ?? nowhere }
    }

    static func remove(_ library: TestLibrary) { state.withLock { $0.live[ObjectIdentifier(library)] = nil } }

    static func setExclusive(_ library: TestLibrary?) { state.withLock { $0.exclusive = library } }

    /// The exclusive library, or else the only one there is.
    static var fallback: TestLibrary? {
        let (live, exclusive) = state.current
        let libraries = live.values.compactMap(\.library)
        return exclusive ?? (libraries.count == 1 ? libraries[0] : nil)
    }
}
