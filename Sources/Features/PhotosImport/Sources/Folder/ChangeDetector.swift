import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Finds which of a walk's files are new, changed or missing, with one query of the catalog for each folder. It yields
/// a shot that must be read on its own, and unchanged shots in long runs.
///
/// One thread at a time may use it.
final class ChangeDetector: IteratorProtocol, @unchecked Sendable {
    /// A file that an earlier import saw, and that this walk did not.
    typealias MissingFile = (folder: FilePath, name: FilePath)

    private let walk: OrderedWork<[[WalkItem]]>
    private let intake: Intake
    private let options: ImportOptions
    private let watch: FolderWatch?
    private var walked: ArraySlice<[WalkItem]> = []
    /// The folders that the walk is in, each with the known files that it has not come to yet.
    private var open: [(folder: SourceFolder, unseen: [FilePath: KnownFile])] = []
    private var comparedFolders: Set<FilePath> = []
    private var missingFiles: [MissingFile] = []
    /// Shots with a followed file that looks different. They wait for the end of the walk, because only when all moves
    /// are known is it clear whether the file has changed or another has taken its name.
    private var changed: [[WalkItem]] = []
    private var pendingShot: [WalkItem]?
    private var hasWalkEnded = false

    private var library: Library { intake.library }
    private var purgeRules: PurgeRules { PurgeRules(library: library, options: options) }

    private static let runLength = 128

    init(_ walk: FolderWalk, intake: Intake, options: ImportOptions, watch: FolderWatch?) {
        self.intake = intake
        self.options = options
        self.watch = watch
        self.walk = OrderedWork(Chunks(base: walk, size: Self.runLength), threads: 1, maximumPending: 8) { $0 }
    }

    func stop() { walk.stop() }

    func next() -> [WalkItem]? {
        if let shot = pendingShot.take() { return shot }
        var run: [WalkItem] = []
        while run.count < Self.runLength, var shot = nextWalked() {
            compareWithCatalog(&shot)
            if watch?.shouldImport(shot) == false { continue }
            if shot.allSatisfy({ $0.isUnchanged || $0.origin == nil }) {
                run += shot
                continue
            }
            // A sidecar outranks what its files say, so it is read again with them.
            for index in shot.indices where shot[index].shot.part == .xmp { shot[index].isUnchanged = false }
            if shot.contains(where: { !$0.isUnchanged && $0.isFollowed(options) }) {
                changed.append(shot)
                continue
            }
            if run.isEmpty { return shot }
            pendingShot = shot
            break
        }
        return run.isEmpty ? changed.popLast() : run
    }

    private func nextWalked() -> [WalkItem]? {
        while walked.isEmpty, !hasWalkEnded {
            if let chunks = walk.take(upTo: 1, wait: 1) { walked = (chunks.first ?? [])[...] } else { endWalk() }
        }
        return walked.popFirst()
    }

    /// Collects the last missing files, and orders the changed shots that were held back for the end of the walk.
    private func endWalk() {
        hasWalkEnded = true
        close(downTo: 0)
        // A file that was moved or copied over another comes first, which frees its old name for a new asset.
        let formerSizes = Dictionary(
            changed.joined().compactMap { $0.known.map { ($0.stamp.size, 1) } }, uniquingKeysWith: +)
        func hasBytesOfAnotherFile(_ item: WalkItem) -> Bool {
            guard let origin = item.origin, item.known?.stamp.resembles(origin.stamp) != true,
                formerSizes[origin.stamp.size, default: 0] > (item.known?.stamp.size == origin.stamp.size ? 1 : 0),
                let hash = try? intake.inspect(library.files.open(item.path)).hash
            else { return false }
            return (try? library.read { try $0.blob(hash) }) != nil
        }
        let comesFirst = changed.map { $0.contains(where: hasBytesOfAnotherFile) }
        let order = changed.indices.filter { comesFirst[$0] } + changed.indices.filter { !comesFirst[$0] }
        changed = order.reversed().map { changed[$0] }
    }

    /// Marks each file as known, unchanged, reverted or purged.
    private func compareWithCatalog(_ shot: inout [WalkItem]) {
        var wasPurged = false
        for index in shot.indices {
            guard let origin = shot[index].origin else { continue }
            let known = takeKnown(origin, in: shot[index].folder)
            let isNamed = shot[index].isNamed
            switch known?.kind {
            case .media, .sidecar:
                shot[index].known = known
                // Naming a deleted file brings it back.
                shot[index].isUnchanged =
                    known?.stamp == origin.stamp && !options.areFilesTemporary
                    && !(isNamed && known?.asset.isTrashed == true)
            case _ where isNamed: break
            case .revertedRender where known?.stamp.resembles(origin.stamp) == true:
                shot[index].finding = .skipped("its edit was undone in the library: import this file alone to redo it")
            case nil where purgeRules.applies(to: shot[index]) && isPurged(origin):
                wasPurged = true
                shot[index].finding = .purged
            case nil where wasPurged && shot[index].shot.part >= .recipe:
                shot[index].finding = .purged
            default: break
            }
        }
    }

    /// Whether a file's path, size and time show that it was purged. A purged file that is missed here is still caught
    /// by its hash, once it has been read.
    private func isPurged(_ origin: Origin) -> Bool {
        (try? purgeRules.keepsOut(fileAt: origin)) ?? false
    }

    /// The files of a folder that the catalog remembers. If the catalog cannot be read, every file looks new, and the
    /// commit then reports what is wrong.
    private func knownFiles(in folder: FilePath, named name: FilePath? = nil) -> [FilePath: KnownFile] {
        (try? library.read { try $0.knownFiles(in: folder, named: name, synced: options.isSynced) }) ?? [:]
    }

    /// What the catalog remembers of a file. Taking it marks the file as seen, so that it does not count as missing.
    private func takeKnown(_ origin: Origin, in folder: SourceFolder) -> KnownFile? {
        guard folder.isListed else { return knownFiles(in: origin.folder, named: origin.name)[origin.name] }
        if open.last?.folder !== folder {
            let kept = open.prefix { $0.folder === folder || $0.folder.depth < folder.depth }.count
            close(downTo: kept)
            if open.last?.folder !== folder {
                open.append((folder, knownFiles(in: folder.resolved)))
                comparedFolders.insert(folder.resolved)
            }
        }
        return open[open.count - 1].unseen.removeValue(forKey: origin.name)
    }

    /// Leaves the innermost folders until `count` are open, and collects their files that the walk did not see.
    private func close(downTo count: Int) {
        while open.count > count, let last = open.popLast() { collectMissing(last.unseen, in: last.folder.resolved) }
    }

    private func collectMissing(_ unseen: [FilePath: KnownFile], in folder: FilePath) {
        for (name, file) in unseen where file.isFollowed(options) { missingFiles.append((folder, name)) }
    }

    /// The followed files that the finished walk did not see. A root that is absent or has no files at all is taken
    /// for an unplugged disk, and has lost none.
    func findMissingFiles(under roots: [FilePath]) throws -> [MissingFile] {
        guard options.isInPlace || options.isSynced else { return [] }
        for root in Set(roots.compactMap { try? library.files.resolve($0) })
        where (try? library.files.status(of: root))?.kind == .folder {
            guard comparedFolders.contains(where: { $0.isWithin(root) }) else { continue }
            for folder in try library.read({ try $0.originFolders(under: root) })
            where comparedFolders.insert(folder).inserted {
                collectMissing(knownFiles(in: folder), in: folder)
            }
        }
        return missingFiles
    }
}

extension KnownFile {
    /// Whether its asset follows it when it moves or changes.
    fileprivate func isFollowed(_ options: ImportOptions) -> Bool {
        kind == .media && (isReferenced || options.isSynced)
    }
}

extension WalkItem {
    func isFollowed(_ options: ImportOptions) -> Bool { known?.isFollowed(options) ?? false }
}

/// Hands elements from one thread to another many at a time.
private struct Chunks<Base: IteratorProtocol & Sendable>: IteratorProtocol, Sendable {
    var base: Base
    let size: Int

    mutating func next() -> [Base.Element]? {
        var chunk: [Base.Element] = []
        while chunk.count < size, let element = base.next() { chunk.append(element) }
        return chunk.isEmpty ? nil : chunk
    }
}
