import Foundation
import PhotosCore

/// As long as a very busy machine may need.
private let looks = 6000
private let pause = 0.02

/// Whether a condition comes true. It blocks: after an `await`, a test may wait for every other test to run.
package func eventually(_ condition: () throws -> Bool) rethrows -> Bool {
    for _ in 0..<looks {
        if try condition() { return true }
        Thread.sleep(forTimeInterval: pause)
    }
    return false
}

/// For what needs the main queue or other tasks to go on. It throws if the condition never comes true.
package func eventually(isolation: isolated (any Actor)? = #isolation, _ condition: () throws -> Bool) async throws {
    for _ in 0..<looks {
        if try condition() { return }
        try await Task.sleep(for: .seconds(pause))
    }
    throw PhotoError(.internalError, "it never came true")
}
