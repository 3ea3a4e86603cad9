import Foundation

extension Thread {
    private static let mainQueueMark = {
        let key = DispatchSpecificKey<Bool>()
        DispatchQueue.main.setSpecific(key: key, value: true)
        return key
    }()

    /// What `scripts/swift` rewrites `Thread.isMainThread` to. Not in Apple's Foundation.
    ///
    /// Under Swift Testing, and in a program with an `async` main, Linux runs the main queue and the main actor on
    /// other threads than the main one.
    public static var isMainThreadOrQueue: Bool { isMainThread || DispatchQueue.getSpecific(key: mainQueueMark) != nil }
}
