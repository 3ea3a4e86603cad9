public import XCTest

/// An XCTest case whose every test has an empty ``TestLibrary``, from before `setUp` until after `tearDown`.
///
/// A process runs its XCTest cases one at a time, so every thread sees the library.
open class PhotoLibraryTestCase: XCTestCase {
    /// The running test's library.
    public var photos: TestLibrary { .current }

    open override func invokeTest() {
        let library: TestLibrary
        do { library = try TestLibrary() } catch { return XCTFail("cannot make a test library: \(error)") }
        LiveLibraries.setExclusive(library)
        library.use { super.invokeTest() }
        LiveLibraries.setExclusive(nil)
        LiveLibraries.remove(library)
        for mistake in library.takeMistakes() { XCTFail(mistake) }
    }
}
