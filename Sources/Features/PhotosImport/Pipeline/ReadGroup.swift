import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The files of one asset or shot, after all the work that needs no transaction. They are committed together.
protocol ReadGroup: Sendable {
    var staged: [StagedFile] { get }
    var paths: [FilePath] { get }
    func commit(in batch: IntakeBatch) throws -> [FileOutcome]
}

extension ReadGroup {
    fileprivate func attempt(in batch: IntakeBatch) throws -> [FileOutcome] {
        switch try batch.attempt({ try commit(in: batch) }) {
        case .success(let outcomes):
            if !staged.isEmpty { try reaffirmAssets(of: outcomes, in: batch.transaction) }
            return outcomes
        case .failure(let error):
            return paths.map { .failure($0, error) }
        }
    }

    /// The person is told that the library has these files, and may now wipe the source.
    private func reaffirmAssets(of outcomes: [FileOutcome], in transaction: Transaction) throws {
        guard !outcomes.contains(where: \.makesAsset) else { return }
        let held = outcomes.filter { [.imported, .duplicate].contains($0.outcome) }.compactMap(\.asset?.id)
        for asset in try Set(held).compactMap(transaction.asset) where asset.trashedAt == nil {
            try transaction.reaffirm(asset)
        }
    }
}

extension ImportPipeline {
    /// Reads, commits and reports groups. One that fails does not stop the others. `committed` sees each one's
    /// outcomes.
    func take<Source: IteratorProtocol & Sendable, Group: ReadGroup>(
        _ source: Source, read: @escaping @Sendable (Source.Element) -> Group,
        committed: (Group, [FileOutcome]) -> Void = { _, _ in }
    ) throws {
        meter.endCount(by: .otherLibrary)
        try forEachBatch(of: source, read: read) { groups in
            let outcomes: [[FileOutcome]]
            do {
                outcomes = try commit(groups.flatMap(\.staged)) { batch in try groups.map { try $0.attempt(in: batch) }
                }
            } catch {
                for path in groups.flatMap(\.paths) { report(.failure(path, error)) }
                throw error
            }
            for (group, files) in zip(groups, outcomes) {
                for file in files { report(file) }
                committed(group, files)
            }
        }
    }
}
