import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

extension Library {
    /// Copies the remote to another place, plain or encrypted, and makes that the library's remote. After a failure,
    /// the same call carries on. The old remote keeps its objects, and refuses syncs from then on.
    package func moveRemote(to address: StoreAddress, setup: RemoteSetup, meter: TransferMeter = TransferMeter()) throws
        -> SyncOutcome
    {
        let lock = try lockSync(meter)
        defer { lock.unlock() }
        let pace = try remote().backgroundPace(waiting: meter.noteWaiting)
        var old = try remote().link(pace: pace, environment: environmentOfOldRemote())
        try requireApart(address)
        let place = try RemotePlace(address, for: self, setup: setup, pace: pace)
        var new = place.link
        guard !place.isPresentAddress else {
            throw StoreError(.refused, "\(new.store) is the library's remote already")
        }
        guard new.marker.library == old.marker.library else {
            throw StoreError(.refused, "\(new.store) is the remote of another library")
        }
        let copier = RemoteCopier(library: self, source: old.store, destination: new.store, meter: meter)
        guard place.isEmpty || new.marker.state != .current else {
            // Another device has moved the library, and may be using the place. Only files may be added to it.
            try copier.copyFilesInUse()
            try adopt(place, at: address, reopening: false)
            return copier.outcome.current
        }

        if old.marker.state == .current {
            let synced = try sync(through: &old, SyncOptions(), meter: meter)
            copier.outcome.withLock { $0.warnings = synced.warnings + synced.problems }
        }
        try new.identity.map(remote().keyring.add)
        if place.isEmpty { try place.claim(as: .filling) }
        // Other devices go on using the old remote during the long first pass, and are stopped for the short rest.
        try copier.copyWhatIsMissing()
        try old.updateMarker { $0.state = .moved }
        try copier.finish()
        try new.updateMarker { $0.state = .current }
        try write { transaction in
            try transaction.setRemote(address, link: new)
            try transaction.forgetEntityTags()
            try transaction.restartAudit()
            // The old remote may have pruned something that had been copied already.
            try transaction.setSetting(SyncSetting.hasNotedPurges, to: nil)
        }
        try record(copier.uploads.current)
        return copier.outcome.current
    }

    /// Returns the process's variables, without those that would send the old remote's requests to the new server.
    private func environmentOfOldRemote() throws -> [String: String] {
        let environment = ProcessInfo.processInfo.environment
        guard try remote().savedServer() != nil else { return environment }
        return environment.filter { !$0.key.hasPrefix("AWS_ENDPOINT_URL") }
    }

    /// Throws if a place is inside the present remote, where it would go when the owner deletes that.
    private func requireApart(_ address: StoreAddress) throws {
        guard let present = try remote().address() else { return }
        var isInside = address.description.hasPrefix("\(present)/")
        if case .folder(let path) = address, case .folder(let old) = present {
            isInside = try files.isFolder(path, within: old)
        }
        guard !isInside else {
            throw StoreError(.refused, "\(address) is the library's remote already, or lies inside it")
        }
    }
}
