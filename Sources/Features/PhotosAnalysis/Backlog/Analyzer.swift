import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging
import PhotosModels

/// Works through a library's backlog, a few files at a time. It belongs to one thread.
///
/// Each result is stored as soon as it is made, so a kill costs one file. Several programs can analyse one library:
/// they take turns by a lock, and skip what another has done.
package final class Analyzer {
    /// A file that could not be analysed.
    package struct Problem: Sendable {
        package let message: String
        /// Whether the file itself is at fault, so that it is not tried again.
        package let isFinal: Bool
    }

    private static let batchSize = 16
    /// So many crashes in a row are not the fault of the files.
    private static let mostCrashes = 3
    /// Of all the libraries in this process one is analysed at a time, so that they share a model's memory.
    private static let turn = NSLock()

    private let library: Library
    private let models: ModelFolder
    private let loader: PictureLoader
    private let lock: File
    private var backlogs: [Backlog]
    private var plannedVersion: Int?
    private var planning = Throttle()
    private var grouping = Throttle()
    private var crashesInARow = 0

    package init(_ library: Library, kinds: [ModelKind], models: ModelFolder, allowsNetwork: Bool) throws {
        try library.requireWritable()
        try library.files.makeFolder(library.layout.analysis)
        self.library = library
        self.models = models
        loader = PictureLoader(library: library, allowsNetwork: allowsNetwork)
        lock = try library.files.openOrCreate(library.layout.analysis / "lock")
        backlogs = ModelKind.allCases.filter(kinds.contains).map(Backlog.init)
        try discardResultsOfPurgedFiles()
    }

    package var progress: [PassProgress] { backlogs.map(\.progress) }

    /// Analyses the next few files. Returns false, with the people up to date, when there were none.
    ///
    /// - Parameter didFinish: Called before the first file, and after each with its problem if it had one. It returns
    ///   false to stop.
    package func runBatch(didFinish: (Problem?) -> Bool) throws -> Bool {
        if backlogs.allSatisfy(\.isEmpty) || planning.isDue { planning = try Throttle(running: plan) }
        guard let pass = backlogs.firstIndex(where: { !$0.isEmpty }) else {
            try exclusively(updatePeople)
            return false
        }
        guard didFinish(nil) else { return true }
        try exclusively {
            try Self.turn.withLock { try analyzeBatch(of: pass, didFinish: didFinish) }
            let hasFoundFaces = backlogs[pass].kind == .faces
            if hasFoundFaces, backlogs[pass].isEmpty || grouping.isDue {
                grouping = try Throttle(running: updatePeople)
            }
        }
        return true
    }

    /// Works out the backlogs, unless the library shows the same pictures as at the last time.
    private func plan() throws {
        let index = try library.read(library.pictureIndex().current)
        guard index.version != plannedVersion else { return }
        for pass in backlogs.indices {
            let kind = backlogs[pass].kind
            let outcomes = try library.analysisResults()[kind.subject].use { try $0.outcomes(model: kind.version) }
            backlogs[pass].plan(pictures: index.pictures, outcomes: outcomes)
        }
        plannedVersion = index.version
    }

    private func analyzeBatch(of pass: Int, didFinish: (Problem?) -> Bool) throws {
        let kind = backlogs[pass].kind
        guard library.reserve.canSpare(1 << 20) else {
            throw PhotoError(.notEnoughSpace, "cannot store what is found: the disk of \(library.layout.root) is full")
        }
        kind.dropOtherModels()
        // The next picture is decoded while the model looks at this one.
        let decoding = OrderedWork(backlogs[pass].next(Self.batchSize).makeIterator(), threads: 1, maximumPending: 2) {
            [loader] item in Result { try loader.load(item, for: kind) }
        }
        defer { decoding.stop() }
        while let ready = decoding.take(upTo: 1, wait: 60) {
            guard let loaded = try ready.first?.get() else { continue }
            do {
                let (problem, isWaiting) = try analyze(loaded, with: kind)
                backlogs[pass].finishNext(isWaiting: isWaiting)
                guard didFinish(problem) else { return }
            } catch let error as DamagedModel {
                // The other models can go on.
                while !backlogs[pass].isEmpty { backlogs[pass].finishNext(isWaiting: true) }
                _ = didFinish(Problem(message: error.description, isFinal: false))
                return
            }
        }
    }

    private func analyze(_ loaded: PictureLoader.Loaded, with kind: ModelKind) throws -> (Problem?, isWaiting: Bool) {
        switch loaded {
        case .unneeded: return (nil, false)
        case .unavailable(let reason): return (reason.map { Problem(message: $0, isFinal: false) }, true)
        case .undecodable(let file, let reason):
            try store(.nothing, of: file, kind: kind, outcome: .undecodable)
            return (Problem(message: reason, isFinal: true), false)
        case .pictures(let pictures, let file, let isRough):
            do {
                try store(
                    kind.findings(in: pictures, models: models), of: file, kind: kind, outcome: isRough ? .rough : .done
                )
                crashesInARow = 0
                return (nil, isRough)
            } catch let error as ImagingError where error.kind == .crashed && crashesInARow + 1 < Self.mostCrashes {
                crashesInARow += 1
                return (Problem(message: "cannot analyse \(try name(of: file)): \(error)", isFinal: false), true)
            }
        }
    }

    private func name(of file: ContentHash) throws -> String {
        try library.read { try $0.assetIDs(showing: file).first.flatMap($0.asset)?.filename } ?? file.description
    }

    private func store(
        _ findings: AnalysisDatabase.Findings, of file: ContentHash, kind: ModelKind, outcome: AnalysisDatabase.Outcome
    ) throws {
        let results = try library.analysisResults()
        try results[kind.subject].use { try $0.store(findings, of: file, model: kind.version, outcome: outcome) }
        // A purge that came while the model ran has found nothing to remove.
        if try !library.read({ try $0.hasBlob(file) }) { try results.discard([file]) }
    }

    /// Mends what a kill, or a catalog from a backup, may have left.
    private func discardResultsOfPurgedFiles() throws {
        let results = try library.analysisResults()
        for backlog in backlogs {
            let strays = try results[backlog.kind.subject].useIfPresent { database in
                try library.read { reader in try database.files(failing: reader.hasBlob) }
            }
            try results.discard(strays ?? [])
        }
    }

    private func updatePeople() throws {
        let people = try library.people()
        try people.groupNewFaces()
        try people.storeRecognizedAssets(in: library)
    }

    private func exclusively(_ body: () throws -> Void) throws {
        try lock.lock()
        defer { lock.unlock() }
        try body()
    }
}

/// Keeps work whose cost grows with the library to a twentieth of the time.
private struct Throttle {
    private var dueAt = ContinuousClock.now

    var isDue: Bool { dueAt <= .now }

    init() {}

    /// Does the work, and notes when it is due again.
    init(running work: () throws -> Void) rethrows {
        let duration = try ContinuousClock().measure(work)
        dueAt = .now + duration * 20
    }
}
