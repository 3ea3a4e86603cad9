import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// A photo library, as one program sees it.
///
/// ```swift
/// let library = try PHPhotoLibrary(url: URL(fileURLWithPath: "/srv/photos"))
/// let count = library.use { PHAsset.fetchAssets(with: nil).count }
/// ```
open class PHPhotoLibrary: NSObject, @unchecked Sendable {
    /// The name under which the owner's grants for this program are kept. Nil for the owner, who may do anything.
    package let program: String?
    let settings = Locked(Settings())
    let observers = Observers()
    let changeQueue = DispatchQueue(label: "OpenPhotoKit.changes")
    let completionQueue = DispatchQueue(label: "OpenPhotoKit.completions")

    struct Settings {
        var isStrict = variable("PHOTOKIT_STRICT") == "1"
        var failure: PHPhotosError?
        /// A first request's grant, which a read-only or full disk could not record.
        var unrecordedGrant = AccessGrant()
        var testHooks: TestHooks?
    }

    let root: FilePath
    private let opened: Locked<Library?>
    /// Why the library may not be used, whether or not it could be opened.
    private let reasonToRefuse: @Sendable () -> String?

    /// The library of the enclosing `use` call, or else the one at ``defaultURL``.
    open class func shared() -> PHPhotoLibrary { current ?? defaultReplacement.current?() ?? standard }

    @TaskLocal static var current: PHPhotoLibrary?
    private static let standard = PHPhotoLibrary()

    /// The library at ``defaultURL``, which is opened on first use. Prefer ``shared()``.
    public override init() {
        let isPersonsOwn = Self.defaultReplacement.current == nil
        root = FilePath(Self.defaultURL)
        program = Self.programName
        opened = Locked(nil)
        reasonToRefuse = {
            isPersonsOwn && Self.defaultReplacement.current != nil ? "the default library is closed to tests" : nil
        }
    }

    package init(unavailableBecause reason: String) {
        // No folder can be made there.
        root = "/dev/null/library"
        program = Self.programName
        opened = Locked(nil)
        reasonToRefuse = { reason }
    }

    package init(engine: Library, program: String?) {
        root = engine.layout.root
        self.program = program
        opened = Locked(engine)
        reasonToRefuse = { nil }
    }

    /// Why the library cannot be used, such as a folder that cannot be made or a newer format. Fetches are then empty.
    open var unavailabilityReason: (any Error)? {
        _ = try? engine()
        return settings.current.failure
    }

    /// The library on disk.
    package func engine() throws -> Library {
        // After a failed read, an empty result may be false, so the caller must not go on to act on it.
        try Self.checkReads()
        do {
            if let reason = reasonToRefuse() { throw PhotoError(.libraryUnavailable, reason) }
            let (library, isNew) = try opened.withLock { opened in
                if let opened { return (opened, false) }
                let library = try Library(root: root, keepsBackups: true)
                opened = library
                return (library, true)
            }
            if isNew { becameAvailable() }
            return library
        } catch {
            throw becameUnavailable(because: error)
        }
    }

    /// For calls that cannot throw. A fault is reported through ``unavailabilityReason``, and gives nil.
    package func read<Result>(_ body: (CatalogReader) throws -> Result?) -> Result? {
        guard let engine = try? engine() else { return nil }
        do {
            let result = try engine.read(body)
            // The library can be read again. An owner's tool may check for errors only when it ends, and must still see
            // this one.
            if program != nil, settings.current.failure != nil, FileSystem().exists(root) { becameAvailable() }
            return result
        } catch {
            becameUnavailable(because: error)
            return nil
        }
    }

    /// Runs client code later on `queue`, where ``shared()`` is still this library.
    package func callBack(on queue: DispatchQueue, _ body: @escaping () -> Void) {
        let body = Handoff(body)
        queue.async { self.use(body.value) }
    }

    private func becameAvailable() {
        settings.withLock { $0.failure = nil }
        watchForObservers()
    }

    /// Tells the observers and any enclosing ``checkingReads(_:)`` of a fault.
    @discardableResult
    func becameUnavailable(because error: any Error) -> PHPhotosError {
        let failure = PHPhotosError(.libraryVolumeOffline, PhotoError(error).description)
        let isNews = settings.withLock { settings in
            defer { settings.failure = failure }
            return settings.failure != failure
        }
        Self.firstFault?.withLock { $0 = $0 ?? failure }
        if isNews {
            // A caller that checks its reads gets the error, and reports it in its own way.
            if Self.firstFault == nil { warn(failure.description) }
            announceUnavailability()
        }
        return failure
    }
}

extension PHPhotoLibrary? {
    /// Wraps a client's handler, so that on any thread `shared()` inside it is this library.
    func binding<Argument>(_ handler: @escaping (Argument) -> Void) -> (Argument) -> Void {
        guard let self else { return handler }
        return { argument in self.use { handler(argument) } }
    }
}
