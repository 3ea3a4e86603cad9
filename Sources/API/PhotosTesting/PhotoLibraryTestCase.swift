public import XCTest

/// An XCTest case whose every test has an empty ``TestLibrary``, from before `setUp` until after `tearDown`.
///
/// A process runs its XCTest cases one at a time, so every thread sees the library.
///
/// ```swift
/// final class PickerTests: PhotoLibraryTestCase {
///     func testFindsThePhoto() throws {
///         try photos.add(.photo)
///         XCTAssertEqual(PHAsset.fetchAssets(with: nil).count, 1)
///     }
/// }
/// ```
open class PhotoLibraryTestCase: XCTestCase {
    /// The running test's library.
    public var photos: TestLibrary { .current }

    /// Runs one test with a new library, and fails it for each fetch that would have crashed on an iPhone.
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
