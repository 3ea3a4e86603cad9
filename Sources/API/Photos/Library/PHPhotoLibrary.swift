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
        var isStrict = FilePath(variable: "PHOTOKIT_STRICT") == "1"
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

    // Apple's methods stand here and not in the extensions that do their work, so that a mock can override them.

    // MARK: Authorization

    /// The status for reading and writing, with `limited` reported as `authorized`.
    open class func authorizationStatus() -> PHAuthorizationStatus {
        authorizationStatus(for: .readWrite).withoutLimited
    }

    /// The status at one level. A library that cannot be opened is `restricted`.
    open class func authorizationStatus(for accessLevel: PHAccessLevel) -> PHAuthorizationStatus {
        shared().status(for: accessLevel)
    }

    /// Asks for reading and writing, with `limited` reported as `authorized`.
    open class func requestAuthorization(_ handler: @escaping (PHAuthorizationStatus) -> Void) {
        requestAuthorization(for: .readWrite) { handler($0.withoutLimited) }
    }

    /// Nothing prompts: the request is granted unless the owner has decided otherwise with `photokit access`.
    ///
    /// The handler runs on a background queue, so the main thread may wait for it.
    open class func requestAuthorization(
        for accessLevel: PHAccessLevel, handler: @escaping (PHAuthorizationStatus) -> Void
    ) {
        let library = shared()
        library.callBack(on: .global()) { handler(library.request(accessLevel)) }
    }

    /// The asynchronous form of ``requestAuthorization(for:handler:)``.
    @discardableResult
    open class func requestAuthorization(for accessLevel: PHAccessLevel) async -> PHAuthorizationStatus {
        await withCheckedContinuation { continuation in
            requestAuthorization(for: accessLevel) { continuation.resume(returning: $0) }
        }
    }

    // MARK: Changes

    /// Runs `changeBlock` on a private serial queue, and then makes all the changes that it requested, or none.
    ///
    /// By the time the handler runs, on another serial queue, the changes are on disk and fetches show them.
    open func performChanges(
        _ changeBlock: @escaping () -> Void, completionHandler: ((Bool, (any Error)?) -> Void)? = nil
    ) {
        ChangeBatch.refuseNesting()
        callBack(on: changeQueue) {
            let error = ChangeBatch.perform(changeBlock, in: self)
            // A queue of its own lets the handler call `performChangesAndWait`.
            self.callBack(on: self.completionQueue) { completionHandler?(error == nil, error) }
        }
    }

    /// The asynchronous form of ``performChanges(_:completionHandler:)``, which it calls.
    open nonisolated(nonsending) func performChanges(_ changeBlock: @escaping () -> Void) async throws {
        let failure = await withCheckedContinuation { continuation in
            performChanges(changeBlock) { succeeded, error in
                continuation.resume(returning: succeeded ? nil : error ?? PHPhotosError(.internalError))
            }
        }
        if let failure { throw failure }
    }

    /// Makes all the changes that `changeBlock` requests, or none, and returns when they are on disk.
    open func performChangesAndWait(_ changeBlock: @escaping () -> Void) throws {
        ChangeBatch.refuseNesting()
        if let error = changeQueue.sync(execute: { use { ChangeBatch.perform(changeBlock, in: self) } }) { throw error }
    }

    // MARK: Observers and history

    /// Starts telling an observer about changes, from any process. The library holds it weakly.
    open func register(_ observer: any PHPhotoLibraryChangeObserver) { add(observer, as: .changes) }
    /// Starts telling an observer when the history has grown. The library holds it weakly.
    open func register(_ observer: any PHPhotoLibraryPersistentChangesObserver) { add(observer, as: .history) }
    /// Starts telling an observer when the library becomes unavailable. The library holds it weakly.
    open func register(_ observer: any PHPhotoLibraryAvailabilityObserver) { add(observer, as: .availability) }

    /// Stops telling an observer about changes.
    open func unregisterChangeObserver(_ observer: any PHPhotoLibraryChangeObserver) {
        observers.remove(observer, as: .changes)
    }

    /// Stops telling an observer about the history.
    open func unregisterPersistentChangesObserver(_ observer: any PHPhotoLibraryPersistentChangesObserver) {
        observers.remove(observer, as: .history)
    }

    /// Stops telling an observer about the library's availability.
    open func unregisterAvailabilityObserver(_ observer: any PHPhotoLibraryAvailabilityObserver) {
        observers.remove(observer, as: .availability)
    }

    /// The present point in the library's history.
    open var currentChangeToken: PHPersistentChangeToken { presentToken() }

    /// The changes to assets, albums and folders since a token, oldest first. History is kept for 30 days.
    ///
    /// - Throws: `persistentChangeTokenExpired` for an older token, or one from another library.
    open func fetchPersistentChanges(since token: PHPersistentChangeToken) throws -> PHPersistentChangeFetchResult {
        try persistentChanges(since: token)
    }

    // MARK: Cloud identifiers

    /// Finds the cloud identifier of each local identifier. One with no match gets the error `identifierNotFound`.
    open func cloudIdentifierMappings(forLocalIdentifiers localIdentifiers: [String])
        -> [String: Result<PHCloudIdentifier, any Error>]
    {
        lookUp(localIdentifiers, uuid: LocalIdentifier.uuid).mapValues { found in
            found.map { PHCloudIdentifier(stringValue: $0.replacing("/L0/", with: ":")) }
        }
    }

    /// Finds the local identifier of each cloud identifier. One with no match gets the error `identifierNotFound`.
    open func localIdentifierMappings(for cloudIdentifiers: [PHCloudIdentifier])
        -> [PHCloudIdentifier: Result<String, any Error>]
    {
        lookUp(cloudIdentifiers, uuid: \.uuid)
    }

    /// The same as ``localIdentifierMappings(for:)``: an object has one identifier whether or not it has synced.
    open func localIdentifierMappings(forSynced cloudIdentifiers: [PHCloudIdentifier])
        -> [PHCloudIdentifier: Result<String, any Error>]
    {
        localIdentifierMappings(for: cloudIdentifiers)
    }

    /// In the order of the input, with ``PHCloudIdentifier/notFound`` for no match.
    open func cloudIdentifiers(forLocalIdentifiers localIdentifiers: [String]) -> [PHCloudIdentifier] {
        let found = cloudIdentifierMappings(forLocalIdentifiers: localIdentifiers)
        return localIdentifiers.map { (try? found[$0]?.get()) ?? .notFound }
    }

    /// In the order of the input, with ``PHLocalIdentifierNotFound`` for no match.
    open func localIdentifiers(for cloudIdentifiers: [PHCloudIdentifier]) -> [String] {
        let found = localIdentifierMappings(for: cloudIdentifiers)
        return cloudIdentifiers.map { (try? found[$0]?.get()) ?? PHLocalIdentifierNotFound }
    }

    // MARK: The engine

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
