import PhotosCatalog
import PhotosModels

/// How far one model has come through a library, in files.
package struct PassProgress: Sendable, Equatable {
    package let kind: ModelKind
    package var done = 0
    package var pending = 0
    /// Those that cannot be analysed now, as when the original is only in the remote.
    package var waiting = 0
}

/// The files that one model has still to look at.
///
/// It is stored nowhere. It is what the library shows less what has a result, so a kill cannot make it wrong.
struct Backlog {
    struct Item: Sendable {
        let asset: AssetID
        let file: FileKey
    }

    let kind: ModelKind
    /// The newest is last.
    private var items: [Item] = []
    private var total = 0
    private var waitingCount = 0
    /// Files that are not tried again until this backlog is replaced.
    private var waiting: Set<FileKey> = []

    init(_ kind: ModelKind) { self.kind = kind }

    var isEmpty: Bool { items.isEmpty }

    var progress: PassProgress {
        PassProgress(kind: kind, done: total - items.count - waitingCount, pending: items.count, waiting: waitingCount)
    }

    /// Works out the backlog afresh. Hidden and deleted assets are not analysed.
    mutating func plan(pictures: [AssetID: AssetPicture], outcomes: [FileKey: AnalysisDatabase.Outcome]) {
        var seen = Set<FileKey>(minimumCapacity: pictures.count)
        var unfinished: [(item: Item, takenAt: Double)] = []
        waitingCount = 0
        for (asset, picture) in pictures where picture.isVisible {
            guard let file = picture.file, seen.insert(file).inserted, outcomes[file] ?? .rough == .rough else {
                continue
            }
            if waiting.contains(file) {
                waitingCount += 1
            } else {
                unfinished.append((Item(asset: asset, file: file), picture.takenAt))
            }
        }
        total = seen.count
        items = unfinished.sorted { ($0.takenAt, $0.item.asset) < ($1.takenAt, $1.item.asset) }.map(\.item)
    }

    /// The next few files, the newest first.
    func next(_ count: Int) -> [Item] { items.suffix(count).reversed() }

    /// Takes the newest file off the backlog.
    mutating func finishNext(isWaiting: Bool) {
        let item = items.removeLast()
        guard isWaiting else { return }
        waiting.insert(item.file)
        waitingCount += 1
    }
}
