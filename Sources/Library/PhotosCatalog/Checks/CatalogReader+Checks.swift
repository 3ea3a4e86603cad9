import Foundation
import PhotosCore

/// Rows that refer to something that is not there, and the statement that mends them.
struct BrokenLink {
    let table: String
    let condition: String
    /// What such rows are, in the plural.
    let description: String
    /// Nil deletes the rows.
    var correction: String?

    /// In the order of repair: mending one kind can break links of a later kind, and never of an earlier one.
    static let all = [
        BrokenLink(
            table: "resource", condition: "asset_id NOT IN (SELECT id FROM asset)", description: "files of no asset"),
        BrokenLink(
            table: "resource", condition: "blob_id NOT IN (SELECT id FROM blob) AND blob_id IS NOT NULL",
            description: "files without a hash", correction: "blob_id = NULL"),
        BrokenLink(
            table: "blob", condition: "NOT EXISTS (SELECT 1 FROM resource WHERE blob_id = blob.id)",
            description: "hashes of no file"),
        BrokenLink(
            table: "location", condition: "blob_id NOT IN (SELECT id FROM blob)", description: "paths of no file"),
        BrokenLink(
            table: "origin", condition: "blob_id NOT IN (SELECT id FROM blob)", description: "sources of no file"),
        BrokenLink(
            table: "garbage", condition: "path IN (SELECT path FROM location WHERE kind = 'managed')",
            description: "files in use that are due for removal"),
        BrokenLink(
            table: "member",
            condition: "asset_id NOT IN (SELECT id FROM asset) OR album_id NOT IN (SELECT id FROM collection)",
            description: "album members that lack their asset or album"),
        BrokenLink(
            table: "collection", condition: "parent_id NOT IN (SELECT id FROM collection) AND parent_id IS NOT NULL",
            description: "collections whose folder is gone", correction: "parent_id = NULL"),
        BrokenLink(
            table: "asset_text", condition: "rowid NOT IN (SELECT id FROM asset)",
            description: "search entries of no asset"),
    ]
}

extension CatalogReader {
    /// Returns SQLite's reports of damage to the file itself, which only another copy can mend.
    package func structuralFaults() throws -> [String] { try connection.structuralFaults() }

    /// Describes where references, counts, search entries and moments disagree with the assets. All of it can be made
    /// again.
    package func inconsistencies() throws -> [String] {
        var counts = try BrokenLink.all.map {
            (
                $0.description,
                try connection.int("SELECT count(*) FROM \(raw: $0.table) WHERE \(raw: $0.condition)") ?? 0
            )
        }
        counts.append(("wrong totals", try wrongTallyCount()))
        counts.append(("wrong search entries", try assetsWithWrongWords().count))
        counts.append(("moments that do not fit their assets", try wrongMomentCount()))
        return counts.filter { $1 > 0 }.map { "\($0): \($1)" }
    }

    /// Counts the scopes and kinds whose tally differs from a fresh count.
    private func wrongTallyCount() throws -> Int {
        try connection.int(
            """
            SELECT count(*) FROM (
                SELECT 1 FROM (SELECT scope, kind, count FROM tally WHERE count != 0 UNION ALL
                    SELECT scope, kind, -count FROM (SELECT 0 scope, 0 kind, 0 count UNION ALL \(Tally.recount)))
                GROUP BY scope, kind HAVING total(count) != 0)
            """) ?? 0
    }

    /// The number of moments that are empty or have a wrong count, plus one if any asset lies in no moment.
    private func wrongMomentCount() throws -> Int {
        let moments = try collections(of: .moment)
        var shown = [Int?](repeating: nil, count: moments.count)
        var index = 0
        var hasStrays = false
        try scanMomentEntries(from: Date(timeIntervalSinceReferenceDate: -.greatestFiniteMagnitude)) { entry in
            while index < moments.count, moments[index].span?.end ?? .distantPast < entry.date { index += 1 }
            if index < moments.count, let span = moments[index].span, span.start <= entry.date {
                shown[index] = (shown[index] ?? 0) + (entry.isFolded ? 0 : 1)
            } else {
                hasStrays = true
            }
            return true
        }
        return zip(moments, shown).count { $1 == nil || $0.assetCount != $1 } + (hasStrays ? 1 : 0)
    }
}
