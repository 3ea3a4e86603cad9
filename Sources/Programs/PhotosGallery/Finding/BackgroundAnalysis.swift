import Photos
import PhotosSearch
import Synchronization

/// Analyses a library for as long as its gallery runs, and says how far that is.
final class BackgroundAnalysis: Sendable {
    private struct Model: Encodable {
        let name: String
        let credit: String
        let hosts: [String]
        let downloadBytes: Int
        let installedBytes: Int
        let installed: Bool
        let done: Int?
        let pending: Int?
        let waiting: Int?
    }

    private struct Status: Encodable {
        let models: [Model]
        /// From 0 to 1, while models are being downloaded.
        let downloaded: Double?
        let problems: [String]
    }

    /// The last fault that another try may mend. It is shown until the work gets further.
    private final class LastProblem: Sendable {
        let message = Mutex<String?>(nil)
    }

    /// Nil for a program that may not manage the library.
    private let analyzer: LibraryAnalyzer?
    private let problem = LastProblem()

    init(library: PHPhotoLibrary) {
        analyzer = try? LibraryAnalyzer(library: library) { [problem] progress, new in
            problem.message.withLock { message in
                if let new, !new.isFinal {
                    message = new.message
                } else if progress.allSatisfy({ $0.waiting == 0 }) {
                    message = nil
                }
            }
        }
        analyzer?.startWatching()
    }

    func stop() { analyzer?.stop() }

    func status() throws -> Response {
        let models = AnalysisModel.allCases.map { model in
            let progress = analyzer?.progress.first { $0.model == model }
            return Model(
                name: model.rawValue, credit: model.credit, hosts: model.hosts, downloadBytes: model.downloadBytes,
                installedBytes: model.installedBytes, installed: model.isInstalled, done: progress?.done,
                pending: progress?.pending, waiting: progress?.waiting)
        }
        let download = ModelDownloads.state
        let problems = download.problems + [problem.message.withLock(\.self)].compactMap(\.self)
        return try Response(json: Status(models: models, downloaded: download.fraction, problems: problems))
    }

    /// Starts to download the models that are missing or damaged, and answers with the status.
    func installModels() throws -> Response {
        ModelDownloads.start()
        return try status()
    }
}

/// The one download of models that a process can have. It goes on when the browser has gone.
private enum ModelDownloads {
    struct State {
        /// Nil when no download is running.
        var fraction: Double?
        var problems: [String] = []
    }

    private static let shared = Mutex(State())

    static var state: State { shared.withLock(\.self) }

    static func start() {
        shared.withLock { state in
            guard state.fraction == nil else { return }
            state = State(fraction: 0)
            Thread.detachNewThread(run)
        }
    }

    @Sendable private static func run() {
        let wanted = AnalysisModel.allCases.filter { (try? $0.verify()) == nil }
        let total = Double(wanted.map(\.downloadBytes).reduce(0, +))
        var finished = 0
        for model in wanted {
            do {
                try model.download { bytes in shared.withLock { $0.fraction = Double(finished + bytes) / total } }
            } catch {
                shared.withLock { $0.problems.append(HTTPError(error).reason) }
            }
            finished += model.downloadBytes
        }
        shared.withLock { $0.fraction = nil }
    }
}
