import Photos
import PhotosManagement

/// Keeps one member's copies of one contributor's photos up to date, by following the contributor's change history.
final class SharedAlbumFlow: @unchecked Sendable {
    struct Key: Hashable {
        let album: FamilyAlbum.ID
        let contributor: Account.ID
        let recipient: Account.ID
        let recipientSide: UUID
        let contributorSide: UUID?
    }

    private static let batchSize = 64
    /// How often assets whose files could not be had are tried again.
    private static let retryInterval: Duration = .seconds(600)

    let key: Key
    private let feed: SharedAlbumFeed
    private let source: PHPhotoLibrary
    private let recipient: Services
    private let lock = NSLock()
    /// The state of the source that the copies have been checked against. With nil, all are checked.
    private var token: PHPersistentChangeToken?
    private var waiting: ArraySlice<String> = []
    private var postponed: [String] = []
    private var postponedAt = ContinuousClock.now
    /// Those of the postponed assets that have not been tried with ``prepareOne(while:)``.
    private var unprepared: [String] = []
    /// Each asset is prepared once between two retries, so that one which still fails cannot keep the courier busy.
    private var prepared: Set<String> = []

    init(_ key: Key, source: PHPhotoLibrary, recipient: Services) {
        self.key = key
        self.source = source
        self.recipient = recipient
        let offered: SharedAlbumFeed.Source =
            key.contributorSide.map { .album(SharedAlbum(id: $0, in: source)) } ?? .timeline(source)
        feed = SharedAlbumFeed(
            from: offered, named: key.contributor, to: SharedAlbum(id: key.recipientSide, in: recipient.library))
    }

    /// Removes the copies of what is no longer shared, and notes what is missing. It is quick if the source has not
    /// changed.
    func retract() throws {
        try lock.withLock {
            let present = source.currentChangeToken
            guard present != token else { return }
            if let changed = token.flatMap(changedAssets) {
                waiting += try retract(changed)
            } else {
                waiting = try retract(feed.allIdentifiers())[...]
                postponed = []
            }
            token = present
        }
    }

    /// Makes some of the missing copies, and returns whether any were waiting. Call it from one thread at a time.
    func deliverSome() throws -> Bool {
        let batch = lock.withLock {
            if waiting.isEmpty, postponedAt.duration(to: .now) > Self.retryInterval {
                waiting = exchange(&postponed, with: [])[...]
                postponedAt = .now
                prepared = []
            }
            defer { waiting = waiting.dropFirst(Self.batchSize) }
            return Array(waiting.prefix(Self.batchSize))
        }
        guard !batch.isEmpty else { return false }
        var undelivered = batch
        defer {
            lock.withLock {
                postponed += undelivered
                prepared.subtract(Set(batch).subtracting(undelivered))
                unprepared += undelivered.filter { prepared.insert($0).inserted }
            }
        }
        // A download may take long, so the lock is not held. What was withdrawn meanwhile is taken out again.
        undelivered = try feed.deliver(batch)
        try lock.withLock { _ = try retract(batch) }
        return true
    }

    /// Does the slow work that one postponed asset may be waiting for, and returns whether any was postponed.
    func prepareOne(while shouldContinue: () -> Bool) throws -> Bool {
        guard let identifier = lock.withLock({ unprepared.popLast() }) else { return false }
        if try feed.prepare(identifier, while: shouldContinue) {
            lock.withLock { waiting.append(identifier) }
            VideoCopies(library: source).trim()
        }
        return true
    }

    /// Returns the assets that have no copy, and drops what the recipient's caches have of any that lost theirs.
    private func retract(_ identifiers: [String]) throws -> [String] {
        let before = recipient.library.currentChangeToken
        let missing = try feed.retract(identifiers)
        if recipient.library.currentChangeToken != before { recipient.forgetRemovedAssets() }
        return missing
    }

    /// Nil if the history does not tell, as when it is too old or the album's members have changed.
    private func changedAssets(since token: PHPersistentChangeToken) -> [String]? {
        var identifiers: Set<String> = []
        guard let changes = try? source.fetchPersistentChanges(since: token) else { return nil }
        for change in changes {
            guard let assets = try? change.changeDetails(for: .asset),
                let albums = try? change.changeDetails(for: .assetCollection)
            else { return nil }
            if let side = key.contributorSide?.uuidString,
                albums.updatedLocalIdentifiers.contains(where: { $0.hasPrefix(side) })
            {
                return nil
            }
            identifiers.formUnion(assets.insertedLocalIdentifiers)
            identifiers.formUnion(assets.updatedLocalIdentifiers)
            identifiers.formUnion(assets.deletedLocalIdentifiers)
        }
        return Array(identifiers)
    }
}
