import Photos
import PhotosManagement

/// Makes the libraries follow the household's shared albums.
///
/// What is no longer shared is taken out of a member's library before their next request is answered. What is new is
/// brought in the background.
final class SharedAlbumCourier: @unchecked Sendable {
    private let household: Household
    private let libraries: Libraries
    /// Held while albums are opened or closed and while copies are made, so that no copy lands in a closing album.
    private let work = NSLock()
    private let lock = NSLock()
    private var followed: [FamilyAlbum]? = []
    private var flows: [SharedAlbumFlow] = []
    /// A library could not be opened, so the albums are followed anew at the next tick.
    private var lacksFlows = false
    private var lastFailure: String?
    private var isStopped = false
    private let queue = DispatchQueue(label: "Gallery.sharedAlbums", qos: .utility)
    private let timer: any DispatchSourceTimer
    /// Encodes trimmed movies. That takes long, so it does not hold `work`.
    private let encodingQueue = DispatchQueue(label: "Gallery.sharedAlbums.encoding", qos: .utility)
    private var isEncoding = false

    init(household: Household, libraries: Libraries) {
        self.household = household
        self.libraries = libraries
        timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now(), repeating: 1, leeway: .milliseconds(200))
        timer.setEventHandler { [weak self] in self?.deliverAll() }
        timer.activate()
    }

    deinit { timer.cancel() }

    /// Waits for the copies that are being made.
    func stop() {
        lock.withLock { isStopped = true }
        timer.cancel()
        queue.sync {}
        encodingQueue.sync {}
    }

    /// Takes out of an account's library whatever is no longer shared with it.
    func catchUp(_ account: Account.ID) {
        let albums = household.records.sharedAlbums
        if lock.withLock({ followed != albums }) { followHousehold() }
        for flow in lock.withLock({ flows }) where flow.key.recipient == account { attempt(flow.retract) }
    }

    /// Brings an album's changes to its members, as far as one batch of copies goes.
    func refresh(_ album: FamilyAlbum.ID) {
        _ = advance { $0.key.album == album }
    }

    /// Opens and closes the albums' collections, if the household has changed since the last call.
    func followHousehold() {
        // Records that cannot be read must not be taken for a household that shares nothing.
        guard let seen = try? household.read(), lock.withLock({ followed != seen.sharedAlbums }) else { return }
        work.withLock {
            guard let records = try? household.read(), lock.withLock({ followed != records.sharedAlbums }) else {
                return
            }
            closeFormerSides(in: records)
            let known = Dictionary(uniqueKeysWithValues: lock.withLock { flows.map { ($0.key, $0) } })
            let planned = records.sharedAlbums.flatMap { album in
                album.sides.flatMap { recipient, side in
                    attempt { try open(side, of: album, for: recipient, keeping: known) } ?? []
                }
            }
            lock.withLock {
                followed = records.sharedAlbums
                flows = planned
                lacksFlows = planned.count < records.sharedAlbums.map(\.flowCount).reduce(0, +)
            }
        }
    }

    private func deliverAll() {
        lock.withLock { if lacksFlows { followed = nil } }
        if let records = try? household.read(), !records.formerSides.isEmpty {
            work.withLock { closeFormerSides(in: records) }
        }
        repeat { followHousehold() } while !lock.withLock({ isStopped }) && advance({ _ in true })
        guard !lock.withLock({ exchange(&isEncoding, with: true) }) else { return }
        encodingQueue.async { [self] in
            for flow in lock.withLock({ flows }) { prepareAll(of: flow) }
            lock.withLock { isEncoding = false }
        }
    }

    private func prepareAll(of flow: SharedAlbumFlow) {
        func isWanted() -> Bool { lock.withLock { !isStopped && flows.contains { $0 === flow } } }
        while isWanted() {
            let wasBusy = attempt {
                do { return try flow.prepareOne(while: isWanted) } catch  where !isWanted() { return false }
            }
            if wasBusy == false { return }
        }
    }

    /// Takes one step of each chosen flow, and returns whether any had copies to make.
    private func advance(_ isChosen: (SharedAlbumFlow) -> Bool) -> Bool {
        var wasBusy = false
        for flow in lock.withLock({ flows }) where isChosen(flow) {
            work.withLock {
                guard lock.withLock({ flows.contains { $0 === flow } }) else { return }
                attempt(flow.retract)
                if attempt(flow.deliverSome) == true { wasBusy = true }
            }
        }
        return wasBusy
    }

    /// Makes one member's side of an album, and returns the flows that fill it.
    private func open(
        _ side: UUID, of album: FamilyAlbum, for recipient: Account.ID,
        keeping known: [SharedAlbumFlow.Key: SharedAlbumFlow]
    ) throws -> [SharedAlbumFlow] {
        let services = try libraries.services(of: recipient)
        let own = SharedAlbum(id: side, in: services.library)
        let before = services.library.currentChangeToken
        try own.open(title: album.title)
        try own.removeCopies(exceptFrom: album.contributors)
        if services.library.currentChangeToken != before { services.forgetRemovedAssets() }
        return album.contributors.subtracting([recipient]).compactMap { contributor in
            let key = SharedAlbumFlow.Key(
                album: album.id, contributor: contributor, recipient: recipient, recipientSide: side,
                contributorSide: album.sides[contributor])
            return known[key]
                ?? attempt {
                    SharedAlbumFlow(key, source: try libraries.services(of: contributor).library, recipient: services)
                }
        }
    }

    private func closeFormerSides(in records: HouseholdRecords) {
        for side in records.formerSides {
            attempt {
                let services = try libraries.services(of: side.account)
                try SharedAlbum(id: side.collection, in: services.library).close()
                services.forgetRemovedAssets()
                try household.change { $0.formerSides.removeAll { $0 == side } }
            }
        }
    }

    /// One member's full or missing disk must not stop the others, so a failure is only reported, and once.
    @discardableResult
    private func attempt<Result>(_ body: () throws -> Result) -> Result? {
        do { return try body() } catch {
            let reason = HTTPError(error).reason
            if lock.withLock({ exchange(&lastFailure, with: reason) }) != reason {
                try? FileHandle.standardError.write(
                    contentsOf: Data("photokit: a shared album is behind: \(reason)\n".utf8))
            }
            return nil
        }
    }
}

extension FamilyAlbum {
    /// There is one from each contributor to each other member.
    fileprivate var flowCount: Int { sides.count * (isTimeline ? 1 : sides.count - 1) }
}
