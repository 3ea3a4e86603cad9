import Foundation
import PhotosCatalog
import PhotosCore

extension ObjectState {
    /// Whether an asset is purged, or has nothing left to come back from. That happens when two devices each purge it
    /// after a change that the other has not seen.
    var isGone: Bool { isPurged || (hasOverruledPurge && registers[.facts] == nil) }

    /// The hash of every file that an asset has or has had. The files of earlier edits are among them.
    var namedFiles: Set<ContentHash> {
        let names = (family(.copy) + family(.original)).compactMap { ContentHash(hex: $0.name) }
        return Set(names + edit.files.compactMap(\.hash))
    }
}

extension Transaction {
    /// Records what a state leaves prunable, if it is that of something purged. Every change of a state passes here.
    func notePrunables(of state: ObjectState) throws {
        if state.kind == SyncObject.assetKind, state.isGone {
            try notePrunable(nil)
            for hash in state.namedFiles { try notePrunable(hash) }
        } else if state.kind == Merge.purgedFileKind, let hash = state.purgedFile {
            try notePrunable(hash)
        }
    }
}

extension Library {
    /// Records what earlier purges have left in the remote, once: those from before format 2, or from before a move.
    func noteEarlierPurges() throws {
        guard try read({ try $0.setting(SyncSetting.hasNotedPurges) }) == nil else { return }
        var purged: [(kind: String, uuid: String)] = []
        try forEachSyncState { if $0.kind == Merge.purgedFileKind || $0.isGone { purged.append(($0.kind, $0.uuid)) } }
        try write { transaction in
            for (kind, uuid) in purged {
                guard var state = try transaction.state(kind: kind, uuid: uuid) else { continue }
                if state.isPurged { state.redact() }
                try transaction.save(state, isUnsent: false)
            }
            try transaction.setSetting(SyncSetting.hasNotedPurges, to: "1")
        }
    }

    /// Passes on every object's state, reading them a page at a time.
    func forEachSyncState(_ visit: (ObjectState) throws -> Void) throws {
        var last = 0
        while case let page = try read({ try $0.syncObjects(after: last, limit: 1000, onlyUnsent: false) }),
            let end = page.last
        {
            for object in page { try visit(ObjectState(line: object.state)) }
            last = end.id
        }
    }

    /// The seconds that have surely passed in the library's life, as of now.
    func confirmedAge() throws -> TimeInterval {
        try write { transaction in
            try LibraryAge.advance(in: transaction, reading: readUptime())
            return transaction.libraryAge
        }
    }
}
