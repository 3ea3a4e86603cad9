import Photos
import PhotosCore
import PhotosTestSupport

/// Records the calls of a result handler.
final class CallLog: Sendable {
    struct Call: Sendable, CustomStringConvertible {
        let place: String
        let image: UIImage?
        let id: PHImageRequestID?
        let flags: [String]
        let error: NSError?

        var quadrants: String? {
            image?.cgImage.map { Quadrants.read($0.dataProvider?.data ?? Data(), width: $0.width, height: $0.height) }
        }

        /// Such as `inline 320x240 degraded` or `queue nil 3303`.
        var description: String {
            let size = image.map { "\(Int($0.size.width))x\(Int($0.size.height))" } ?? "nil"
            return ([place, size] + flags + [error.map { String($0.code) }].compactMap(\.self)).joined(separator: " ")
        }
    }

    private static let key = Handoff(DispatchSpecificKey<String>())

    private let calls = Locked<[Call]>([])
    private let caller = Locked<pthread_t?>(nil)
    private let arrivals = AsyncStream<Call>.makeStream()

    static func queue() -> DispatchQueue {
        let queue = DispatchQueue(label: "results")
        queue.setSpecific(key: key.value, value: "queue")
        DispatchQueue.main.setSpecific(key: key.value, value: "main")
        return queue
    }

    /// Calls on this thread before `request` returns count as inline.
    func during<Result>(_ request: () -> Result) -> Result {
        caller.withLock { $0 = pthread_self() }
        defer { caller.withLock { $0 = nil } }
        return request()
    }

    func record(_ image: UIImage?, _ info: [AnyHashable: Any]?) {
        let flags = [
            ("degraded", PHImageResultIsDegradedKey), ("cloud", PHImageResultIsInCloudKey),
            ("cancelled", PHImageCancelledKey),
        ]
        let call = Call(
            place: caller.current == pthread_self()
                ? "inline" : DispatchQueue.getSpecific(key: Self.key.value) ?? "other",
            image: image, id: info?[PHImageResultRequestIDKey] as? PHImageRequestID,
            flags: flags.filter { info?[$1] as? Bool == true }.map(\.0), error: info?[PHImageErrorKey] as? NSError)
        calls.withLock { $0.append(call) }
        arrivals.continuation.yield(call)
    }

    /// Waits for the final call, then lets the queue run dry so that a call too many would show.
    func finish(on queue: DispatchQueue, degradedIsFinal: Bool = false) async -> [Call] {
        for await call in arrivals.stream where degradedIsFinal || !call.flags.contains("degraded") { break }
        await withCheckedContinuation { continuation in queue.async { continuation.resume() } }
        return calls.current
    }
}

extension [CallLog.Call] {
    var history: String { map(\.description).joined(separator: ", ") }
}
