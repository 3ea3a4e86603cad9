import Photos
import PhotosAnalysis
import PhotosCore
import PhotosEngine
import PhotosModels

/// How far one model has come through a library, in files.
public struct AnalysisProgress: Sendable, Equatable {
    /// The model whose work this is.
    public let model: AnalysisModel
    /// The files that it has finished with.
    public let done: Int
    /// Those that it is still to look at.
    public let pending: Int
    /// Those that it cannot look at now, as when the original is only in the remote.
    public let waiting: Int
}

/// Something that kept a file, or all files, from being analysed.
public struct AnalysisProblem: Sendable, Equatable {
    /// Names the file and the cause.
    public let message: String
    /// True for a file that cannot be decoded, and that is not tried again.
    public let isFinal: Bool
}

/// Has the installed models look at a library's pictures, the newest first. Hidden and deleted assets are left out.
///
/// Results are stored as they come, so the work can be stopped at any time and goes on from there.
///
/// ```swift
/// try LibraryAnalyzer(library: library).run()
/// ```
public final class LibraryAnalyzer: Sendable {
    /// Called on the analysing thread after each file, and with each problem.
    public typealias Observer = @Sendable ([AnalysisProgress], AnalysisProblem?) -> Void

    /// How often a watching analyzer looks for new photos and new models.
    private static let watchSeconds = 1.0
    /// How long it rests after a fault, and how often it tries the files again that had to wait.
    private static let restSeconds = 60.0
    private static let retryInterval = Duration.seconds(3600)

    private let library: Library
    private let wanted: [ModelKind]
    private let allowsNetwork: Bool
    private let observer: Observer
    private let latest = Locked<[AnalysisProgress]>([])
    private let isStopped = Locked(false)
    private let stopSignal = DispatchSemaphore(value: 0)
    private let watching = DispatchGroup()

    /// - Parameters:
    ///   - library: It must be open with full access.
    ///   - models: Those of them that are installed are used.
    ///   - allowsNetwork: Whether originals that are only in the remote are downloaded. Without that, their content is
    ///     judged from their thumbnails, and their faces and text wait.
    ///   - observer: Follows the work.
    public init(
        library: PHPhotoLibrary, models: [AnalysisModel] = AnalysisModel.allCases, allowsNetwork: Bool = false,
        observer: @escaping Observer = { _, _ in }
    ) throws {
        self.library = try library.asOwner(\.self)
        self.allowsNetwork = allowsNetwork
        self.observer = observer
        wanted = models.map(\.kind)
    }

    /// The progress of each model in use. It is empty before the work has begun.
    public var progress: [AnalysisProgress] { latest.current }

    /// Does all that is still to do, or until ``stop()``. The call blocks.
    public func run() throws { try withPhotosError { try finishBacklog(of: makeAnalyzer()) } }

    /// Starts a thread of the lowest priority, which does what is to do and then follows the library until ``stop()``.
    ///
    /// It notices a model that is installed later. A fault goes to the observer, and the work is tried again.
    public func startWatching() {
        watching.enter()
        Thread.detachNewThread { [self] in
            // On Linux this holds for the calling thread alone, and for the threads and workers that it starts.
            _ = nice(19)
            while !isStopped.current {
                do { try watch() } catch {
                    observer(progress, AnalysisProblem(message: PhotoError(error).description, isFinal: false))
                    pause(Self.restSeconds)
                }
            }
            watching.leave()
        }
    }

    /// Ends the work after the file in hand, and waits a moment for a watching thread.
    public func stop() {
        isStopped.withLock { $0 = true }
        stopSignal.signal()
        _ = watching.wait(timeout: .now() + 2)
    }

    /// Follows the library until the models change, or it is time to try the waiting files again.
    private func watch() throws {
        let installations = wanted.map(ModelFolder.standard.installationDate)
        let analyzer =
            installations.allSatisfy { $0 == nil } || library.readOnlyReason != nil ? nil : try makeAnalyzer()
        let end = ContinuousClock.now + Self.retryInterval
        while !isStopped.current, .now < end, installations == wanted.map(ModelFolder.standard.installationDate) {
            if let analyzer { try finishBacklog(of: analyzer) }
            pause(Self.watchSeconds)
        }
    }

    private func makeAnalyzer() throws -> Analyzer {
        let installed = wanted.filter(ModelFolder.standard.isInstalled)
        if installed.isEmpty, let first = wanted.first { throw MissingModel(kind: first) }
        return try Analyzer(library, kinds: installed, models: .standard, allowsNetwork: allowsNetwork)
    }

    private func finishBacklog(of analyzer: Analyzer) throws {
        func report(_ problem: Analyzer.Problem?) -> Bool {
            let progress = analyzer.progress.map {
                AnalysisProgress(model: AnalysisModel($0.kind), done: $0.done, pending: $0.pending, waiting: $0.waiting)
            }
            let hasChanged = latest.withLock { exchange(&$0, with: progress) } != progress
            if hasChanged || problem != nil {
                observer(progress, problem.map { AnalysisProblem(message: $0.message, isFinal: $0.isFinal) })
            }
            return !isStopped.current
        }
        while !isStopped.current, try analyzer.runBatch(didFinish: report) {}
        _ = report(nil)
    }

    private func pause(_ seconds: Double) {
        if !isStopped.current { _ = stopSignal.wait(timeout: .now() + seconds) }
    }
}

extension PHPhotoLibrary {
    /// The lines of text that have been read in an asset's picture, in the order of reading.
    public func textLines(in asset: PHAsset) throws -> [String] {
        try asOwner { library in
            let lines = try library.analysisResults()[.text].useIfPresent { database in
                try library.read { try $0.analyzedResource(of: asset.record.id) }?.blob.map {
                    try database.lines(in: $0.hash)
                }
            }
            return (lines ?? nil) ?? []
        }
    }
}
