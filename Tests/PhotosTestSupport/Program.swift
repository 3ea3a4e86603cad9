import Foundation
import PhotosCore

extension Tool {
    /// Runs the `photokit` program that was built with the tests.
    @discardableResult
    package static func photokit(_ arguments: [String], library: URL, environment: [String: String] = [:]) throws
        -> Outcome
    {
        let program = try FileSystem().resolve("/proc/self/exe").parent / "photokit"
        return try attempt(
            program.description, arguments,
            environment: environment.merging(["PHOTOKIT_LIBRARY": library.path]) { own, _ in own })
    }
}
