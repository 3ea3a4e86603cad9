import Foundation
import PhotosCore

extension Tool {
    /// The `photokit` program that was built with the tests.
    package static var photokitPath: String {
        get throws { (try FileSystem().resolve("/proc/self/exe").parent / "photokit").description }
    }

    @discardableResult
    package static func photokit(_ arguments: [String], library: URL, environment: [String: String] = [:]) throws
        -> Outcome
    {
        try attempt(
            photokitPath, arguments,
            environment: environment.merging(["PHOTOKIT_LIBRARY": library.path]) { own, _ in own })
    }
}
