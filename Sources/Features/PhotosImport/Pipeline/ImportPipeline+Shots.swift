import PhotosCatalog
import PhotosCore
import PhotosEngine

extension ImportPipeline {
    /// Reads, commits and reports the shots of another library. One that fails does not stop the others.
    ///
    /// - Parameters:
    ///   - read: Turns an element into a shot, on many threads at once. Its context is handed on to `committed`.
    ///   - committed: Gets the outcomes of each shot, once they are durable.
    func importShots<Source: IteratorProtocol & Sendable, Context: Sendable>(
        from source: Source, read: @escaping @Sendable (Source.Element) -> (shot: Shot, context: Context),
        committed: (Context, [FileOutcome]) -> Void
    ) throws {
        meter.endCount(by: .otherLibrary)
        try forEachBatch(of: source, read: read) { batch in
            let shots = batch.map { $0.shot }
            let outcomes: [[FileOutcome]]
            do {
                outcomes = try commit(shots) { rules in try shots.map(rules.takeAtomically) }
            } catch {
                for path in shots.flatMap(\.paths) { report(.failure(path, error)) }
                throw error
            }
            for (element, files) in zip(batch, outcomes) {
                for file in files { report(file) }
                committed(element.context, files)
            }
        }
    }

    /// Reads, commits and reports the assets that another library's catalog describes.
    func importAssets<Source: IteratorProtocol & Sendable>(from source: Source) throws
    where Source.Element == CataloguedAsset {
        try importShots(
            from: source, read: { [reader] asset in (shot: asset.read(with: reader), context: ()) },
            committed: { _, _ in })
    }
}
