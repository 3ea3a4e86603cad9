import Foundation

/// Collects what an undoable change has done so far, to write its summary in the list of undo steps.
///
/// The values to go back to are in the catalog's history, so a step costs almost nothing to keep.
struct UndoRecorder {
    private var changedAssets: Set<AssetID> = []
    private var fields: Set<UndoableField> = []
    private var deletedAssets = 0
    private var restoredAssets = 0
    private var members: [CollectionID: (added: Int, removed: Int, moved: Int)] = [:]
    private var collectionEvents: [String] = []
    private var createdOrDeleted: Set<CollectionID> = []

    /// The most events that a summary names.
    private static let longestSummary = 3

    /// Notes for the summary whether an asset was deleted or restored, and which of its fields changed.
    mutating func noteChange(from old: AssetRecord, to new: AssetRecord) {
        if old.trashedAt == nil, new.trashedAt != nil { deletedAssets += 1 }
        if old.trashedAt != nil, new.trashedAt == nil { restoredAssets += 1 }
        for field in UndoableField.allCases where field != .deletion && field.differs(old, new) {
            fields.insert(field)
            changedAssets.insert(new.id)
        }
    }

    /// Counts for the summary an asset that was added to an album, removed from it or moved within it.
    mutating func noteMember(of album: CollectionID, was wasMember: Bool, is isMember: Bool) {
        var counts = members[album] ?? (0, 0, 0)
        switch (wasMember, isMember) {
        case (false, _): counts.added += 1
        case (_, false): counts.removed += 1
        default: counts.moved += 1
        }
        members[album] = counts
    }

    /// Notes for the summary what happened to an album or a folder. Nil stands for one that does not exist.
    mutating func noteChange(from old: CollectionRecord?, to new: CollectionRecord?) {
        guard let record = new ?? old else { return }
        let noun = record.kind == .folder ? "folder" : record.isPerson ? "person" : "album"
        let name = "the \(noun) \(record.title ?? "without a \(record.isPerson ? "name" : "title")")"
        guard let old, let new else {
            createdOrDeleted.insert(record.id)
            collectionEvents.append(new == nil ? "deleted \(name)" : "created \(name)")
            return
        }
        guard !createdOrDeleted.contains(record.id) else { return }
        if old.title != new.title { collectionEvents.append("named \(name)") }
        if old.isHidden != new.isHidden { collectionEvents.append("\(new.isHidden ? "hid" : "showed") \(name)") }
        if old.cover != new.cover { collectionEvents.append("changed the cover of \(name)") }
        if old.parent != new.parent || old.position != new.position { collectionEvents.append("moved \(name)") }
    }

    /// Describes the recorded changes in one line. Nil when nothing happened that can be undone.
    func summary(in reader: CatalogReader) throws -> String? {
        var events = collectionEvents
        if deletedAssets > 0 { events.append("deleted \(Self.assets(deletedAssets))") }
        if restoredAssets > 0 { events.append("restored \(Self.assets(restoredAssets))") }
        if !fields.isEmpty {
            let names = UndoableField.allCases.filter(fields.contains).map(\.rawValue)
            events.append("changed the \(names.joined(separator: ", ")) of \(Self.assets(changedAssets.count))")
        }
        for (id, counts) in members.sorted(by: { $0.key < $1.key }) {
            guard let album = try reader.collection(id) else { continue }
            let title = album.title ?? (album.isPerson ? "a person" : "an album")
            if counts.added > 0 { events.append("added \(Self.assets(counts.added)) to \(title)") }
            if counts.removed > 0 { events.append("removed \(Self.assets(counts.removed)) from \(title)") }
            if counts.moved > 0 { events.append("moved \(Self.assets(counts.moved)) within \(title)") }
        }
        guard !events.isEmpty else { return nil }
        let rest = events.count - Self.longestSummary
        return (events.prefix(Self.longestSummary) + (rest > 0 ? ["\(rest) more"] : [])).joined(separator: "; ")
    }

    /// Returns a count in words, such as "1 asset" or "3 assets".
    private static func assets(_ count: Int) -> String { count == 1 ? "1 asset" : "\(count) assets" }
}

/// A value of an asset that a person sets. The raw values are the words for it.
enum UndoableField: String, CaseIterable {
    case date, location, title, caption, keywords, people, rating, deletion
    case personDecisions = "faces"
    case favorite = "favourite mark"
    case hidden = "hidden mark"
    case burstPick = "burst pick"
    case livePlayback = "live playback"

    /// Returns whether two assets have different values for this field.
    func differs(_ left: AssetRecord, _ right: AssetRecord) -> Bool {
        switch self {
        case .date: left.captureDate != right.captureDate
        case .location: left.location != right.location
        case .title: left.title != right.title
        case .caption: left.caption != right.caption
        case .keywords: left.keywords != right.keywords
        case .people: left.people != right.people
        case .personDecisions: left.personDecisions != right.personDecisions
        case .rating: left.rating != right.rating
        case .deletion: (left.trashedAt == nil) != (right.trashedAt == nil)
        case .favorite: left.isFavorite != right.isFavorite
        case .hidden: left.isHidden != right.isHidden
        case .burstPick: left.isUserPick != right.isUserPick
        case .livePlayback: left.traits.contains(.liveDisabled) != right.traits.contains(.liveDisabled)
        }
    }

    /// Copies this field's value from one asset to another. A copied deletion is dated `now`.
    func copy(from source: AssetRecord, to asset: inout AssetRecord, at now: Date) {
        switch self {
        case .date: asset.captureDate = source.captureDate
        case .location: asset.location = source.location
        case .title: asset.title = source.title
        case .caption: asset.caption = source.caption
        case .keywords: asset.keywords = source.keywords
        case .people: asset.people = source.people
        case .personDecisions: asset.personDecisions = source.personDecisions
        case .rating: asset.rating = source.rating
        case .deletion: asset.trashedAt = source.trashedAt == nil ? nil : now
        case .favorite: asset.isFavorite = source.isFavorite
        case .hidden: asset.isHidden = source.isHidden
        case .burstPick: asset.isUserPick = source.isUserPick
        case .livePlayback:
            asset.traits = asset.traits.subtracting(.liveDisabled).union(source.traits.intersection(.liveDisabled))
        }
    }
}
