import Foundation
import PhotosCatalog

// Of two changes to one field the later wins, so a clock that is or was ahead must not make a change look later.
extension Merge {
    /// Takes an object out of the outbox, with the time at which each of its changed fields was set.
    func takeFromOutbox(_ uuid: String, isAsset: Bool) throws -> [Field: Int]? {
        try transaction.takeFromOutbox(uuid, isAsset: isAsset)?.mapValues(credibleClock)
    }

    /// Corrects a clock value that lies in the future. One write while the system's clock was fast leaves the catalog's
    /// clock ahead for good. The history still has the date of each later change, and the library's age shows at least
    /// how long ago even a wrongly dated one was.
    private func credibleClock(_ clock: Int) throws -> Int {
        guard Date(hybridClock: clock) > transaction.date + Sync.clockTolerance else { return clock }
        guard let revision = try transaction.revision(withClock: clock) else {
            return max(1, (transaction.date - Library.retention).hybridClock)
        }
        let latestPossible = transaction.date - (transaction.libraryAge - revision.age)
        return max(1, min(revision.date, latestPossible).hybridClock)
    }

    /// Keeps an asset that was imported here and not yet sent out of Recently Deleted, whatever the date of a deletion
    /// by a device that did not know of the import.
    func protectUnsentImport(against entry: ObjectState, in state: inout ObjectState) throws {
        guard entry.trashedAt != nil, state.trashedAt == nil, let deletion = entry.registers[Field.trashed],
            let mine = state.registers[Field.trashed], mine.device.isEmpty, deletion > mine,
            !state.claims.isSubset(of: entry.claims), try transaction.isUnsent(kind: state.kind, uuid: state.uuid),
            try hasImportedFile(of: state)
        else { return }
        let clock = deletion.clockOfSuccessor(madeAt: mine.clock)
        state.registers[Field.trashed] = Register(clock: clock, device: "", value: mine.value)
    }

    private func hasImportedFile(of state: ObjectState) throws -> Bool {
        try transaction.asset(ownUUID: state.uuid).map { try transaction.wasImported($0.id) } ?? false
    }

    /// Gives this device's unsent changes new clocks, so that they win over an entry from a device that is far ahead.
    /// When the author of an entry has a clock that is far ahead, its dates say nothing. Then the device that syncs
    /// later wins: this one, for each field that it has changed and not sent.
    func reassertUnsentChanges(against entry: ObjectState, in state: inout ObjectState) throws {
        guard let author = authorAhead, try transaction.isUnsent(kind: state.kind, uuid: state.uuid) else { return }
        let lastPush = try transaction.setting(SyncSetting.pushedClock).flatMap { Int($0) } ?? 0
        for field in try transaction.fields(of: state.uuid, setAfter: lastPush) {
            guard let mine = state.registers[field], mine.device == device,
                let theirs = entry.registers[field], theirs.device == author, theirs > mine
            else { continue }
            let clock = theirs.clockOfSuccessor(madeAt: mine.clock)
            state.registers[field] = Register(clock: clock, device: device, value: mine.value)
        }
    }
}
