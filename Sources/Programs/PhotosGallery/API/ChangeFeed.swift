import Photos

/// Tells browsers, by server-sent events, that the library has changed.
final class ChangeFeed: NSObject, PHPhotoLibraryChangeObserver, @unchecked Sendable {
    /// Keeps a quiet stream from being closed as idle.
    private static let heartbeatSeconds = Limits.idleSeconds / 3

    private let library: PHPhotoLibrary
    private let onChange: @Sendable () -> Void
    /// Makes revisions differ after a restart, during which changes went unseen.
    private let launch = String(UInt32.random(in: 0 ... .max), radix: 36)
    private let condition = NSCondition()
    private var changes = 0
    private var isStopped = false

    init(library: PHPhotoLibrary, onChange: @escaping @Sendable () -> Void) {
        self.library = library
        self.onChange = onChange
        super.init()
        library.register(self)
    }

    func photoLibraryDidChange(_ changeInstance: PHChange) {
        onChange()
        condition.withLock {
            changes += 1
            condition.broadcast()
        }
    }

    func stop() {
        library.unregisterChangeObserver(self)
        condition.withLock {
            isStopped = true
            condition.broadcast()
        }
    }

    /// Answers with a stream that sends the present revision at once, and then each new one. A slow client skips those
    /// between.
    func events(for request: Request, while isStillAdmitted: @escaping () -> Bool) -> Response {
        var sent: Int?
        let next: () -> String? = { [self] in
            condition.withLock {
                for _ in 0..<Self.heartbeatSeconds where sent == changes && !isStopped {
                    if request.isAbandoned { return nil }
                    _ = condition.wait(until: Date() + 1)
                }
                if isStopped || !isStillAdmitted() { return nil }
                defer { sent = changes }
                return sent == changes ? ":\n\n" : "data: \(launch)-\(changes)\n\n"
            }
        }
        return Response(.stream { next().map { Data($0.utf8) } }, type: "text/event-stream")
    }
}
