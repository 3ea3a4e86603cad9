import Photos
import PhotosManagement

/// Looks after every account's library for as long as a gallery runs, whether or not anyone signs in to it.
///
/// An open library is analysed, and has its catalog backed up. With `syncs`, each one that has a remote is also synced,
/// and the household's records follow the owner's library into an encrypted remote.
final class HouseholdUpkeep: @unchecked Sendable {
    private static let intervalSeconds = 1.0
    /// How long it waits before it tries again to open a library or to reach the remote.
    private static let restTime: Duration = .seconds(15)

    private let household: Household
    private let libraries: Libraries
    private let syncs: Bool
    private let report: @Sendable (String) -> Void

    /// Guards the next three.
    private let queue = DispatchQueue(label: "Gallery.upkeep", qos: .utility)
    private var runningSyncs: [Account.ID: AutomaticSync] = [:]
    private var openingFailures: [Account.ID: Failure] = [:]
    private var timers: [any DispatchSourceTimer] = []

    /// Guards the next two. A remote may take long to answer, and stopping does not wait for it.
    private let remoteQueue = DispatchQueue(label: "Gallery.upkeep.remote", qos: .utility)
    private let sender: HouseholdSender
    private var sendingFailure: Failure?

    private struct Failure {
        let message: String
        let time = ContinuousClock.now

        var isRecent: Bool { time.duration(to: .now) < HouseholdUpkeep.restTime }
    }

    /// - Parameter report: Gets each problem once, on any thread.
    init(household: Household, libraries: Libraries, syncs: Bool, report: @escaping @Sendable (String) -> Void) {
        self.household = household
        self.libraries = libraries
        self.syncs = syncs
        self.report = report
        sender = HouseholdSender(for: libraries.owner.library)
        queue.sync {
            repeatOn(queue) { $0.followAccounts() }
            if syncs { repeatOn(remoteQueue) { $0.sendRecords() } }
        }
    }

    deinit { for timer in timers { timer.cancel() } }

    func stop() {
        let running = queue.sync {
            for timer in timers { timer.cancel() }
            return Array(exchange(&runningSyncs, with: [:]).values)
        }
        DispatchQueue.concurrentPerform(iterations: running.count) { running[$0].stop() }
    }

    private func repeatOn(_ queue: DispatchQueue, work: @escaping @Sendable (HouseholdUpkeep) -> Void) {
        let timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now(), repeating: Self.intervalSeconds, leeway: .milliseconds(200))
        timer.setEventHandler { [weak self] in self.map(work) }
        timer.activate()
        timers.append(timer)
    }

    private func followAccounts() {
        // Records that cannot be read must not stop the owner's sync, nor be taken for a household without members.
        guard let accounts = try? household.accounts() else {
            return startSync(of: libraries.owner.library, as: Account.ownerID, prefix: "")
        }
        let present = Set(accounts.map(\.id))
        for id in runningSyncs.keys where !present.contains(id) { runningSyncs.removeValue(forKey: id)?.stop() }
        libraries.closeRemoved()

        var remotes: [Account.ID: String] = [:]
        for account in accounts where openingFailures[account.id]?.isRecent != true {
            let isOwner = account.id == Account.ownerID
            let prefix = isOwner ? "" : "the library of \(account.name): "
            do {
                let library = try libraries.services(of: account.id).library
                startSync(of: library, as: account.id, prefix: prefix)
                if !isOwner { remotes[account.id] = try library.remoteAddress() }
                openingFailures[account.id] = nil
            } catch {
                note(prefix + HTTPError(error).reason, in: &openingFailures[account.id])
            }
        }
        // On a full or read-only disk, this is tried again at the next round.
        try? household.noteRemotes(remotes)
    }

    private func startSync(of library: PHPhotoLibrary, as account: Account.ID, prefix: String) {
        guard syncs, runningSyncs[account] == nil else { return }
        runningSyncs[account] = AutomaticSync(library: library) { [report] in report(prefix + $0) }
    }

    private func sendRecords() {
        guard sendingFailure?.isRecent != true else { return }
        do {
            try sender.send().map(report)
            sendingFailure = nil
        } catch {
            note(HTTPError(error).reason, in: &sendingFailure)
        }
    }

    /// Remembers a failure, and reports it unless it is the same as the last.
    private func note(_ message: String, in last: inout Failure?) {
        if last?.message != message { report(message) }
        last = Failure(message: message)
    }
}
