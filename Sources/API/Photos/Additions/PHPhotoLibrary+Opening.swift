import Foundation
import PhotosCore
import PhotosEngine

extension PHPhotoLibrary {
    /// `PHOTOKIT_LIBRARY`, or else `photokit/library` in `XDG_DATA_HOME` or `~/.local/share`.
    public static var defaultURL: URL {
        if defaultReplacement.current != nil { return shared().url }
        return (FilePath(variable: "PHOTOKIT_LIBRARY") ?? .userData / "photokit/library").url
    }

    /// Opens the library in a folder, and creates it if the folder is missing or empty.
    ///
    /// A library on a read-only disk opens too. It can be read, and every change to it fails.
    ///
    /// - Parameters:
    ///   - url: A folder on a local disk.
    ///   - program: The name whose grants apply. With nil you act as the owner, and may do anything.
    public convenience init(url: URL, program: String? = nil) throws {
        self.init(engine: try Self.openEngine(at: url, creating: true), program: program)
    }

    /// Opens the library in a folder, and throws if there is none, as when the path is mistyped or a disk is unplugged.
    public convenience init(existingAt url: URL, program: String? = nil) throws {
        self.init(engine: try Self.openEngine(at: url, creating: false), program: program)
    }

    private static func openEngine(at url: URL, creating: Bool) throws -> Library {
        do { return try Library(root: FilePath(url), creating: creating, keepsBackups: true) } catch {
            throw PHPhotosError(.libraryVolumeOffline, PhotoError(error).description)
        }
    }

    /// The library's folder.
    public var url: URL { root.url }

    /// Whether fetches refuse the predicates and sorts that an iPhone refuses. `PHOTOKIT_STRICT=1` starts it true.
    public var isStrict: Bool {
        get { settings.current.isStrict }
        set { settings.withLock { $0.isStrict = newValue } }
    }

    /// Runs `body` with this library as ``shared()``, which is the one that the class-level fetches read.
    ///
    /// The choice carries into child tasks and into this module's callbacks, but not onto a queue of your own.
    public func use<Result>(_ body: () throws -> Result) rethrows -> Result {
        try Self.$current.withValue(self, operation: body)
    }

    /// The same for asynchronous work.
    public func use<Result>(
        isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Result
    ) async rethrows -> Result {
        try await Self.$current.withValue(self, operation: body, isolation: isolation)
    }

    /// `PHOTOKIT_PROGRAM`, or else the name of the executable.
    static var programName: String {
        (FilePath(variable: "PHOTOKIT_PROGRAM")?.description ?? (try? FileSystem().resolve("/proc/self/exe"))?.name)
            ?? ProcessInfo.processInfo.processName
    }
}
