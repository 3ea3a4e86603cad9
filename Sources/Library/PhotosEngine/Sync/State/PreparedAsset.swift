import Foundation
import PhotosCatalog

/// What follows from an asset's entry alone. A sync works it out on another thread, while the catalog takes in the
/// entries before it. For an asset that is new here, that leaves only the writing.
final class PreparedAsset: Sendable {
    let line: Data
    /// The families that the entry has any field of.
    let families: Set<Field.Family>
    let facts: SyncedFacts
    let files: [SyncedFile]
    /// The asset's row, if it has none yet.
    let record: AssetRecord

    /// Nil unless the entry describes an asset.
    init?(_ entry: ObjectState, line: Data) {
        guard entry.kind == SyncObject.assetKind, let facts = entry.facts else { return nil }
        self.line = line
        self.facts = facts
        families = Set(entry.registers.keys.compactMap(\.family))
        files = entry.files
        var record = AssetRecord(blank: entry.uuid)
        entry.apply(to: &record, facts: facts, files: files)
        // Otherwise the commit would name the place, and write the row a second time.
        record.placeName = record.location.flatMap { Gazetteer.shared.placeName(at: $0) }
        self.record = record
    }
}

extension Field {
    fileprivate var family: Family? {
        let bytes = name.utf8
        return bytes.firstIndex(of: UInt8(ascii: " ")).flatMap {
            Family(rawValue: String(decoding: bytes[..<$0], as: UTF8.self))
        }
    }
}

extension Document {
    /// Parses the entries like ``entries()``, and prepares those of assets.
    func preparedEntries() throws -> [ObjectState] {
        try lines.map { line in
            var entry = try ObjectState(line: line)
            entry.prepared = PreparedAsset(entry, line: line)
            return entry
        }
    }
}
