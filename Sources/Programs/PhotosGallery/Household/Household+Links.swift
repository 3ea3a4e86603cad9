import Photos
import PhotosManagement

extension ShareLink {
    /// What a new link shows.
    public enum Subject {
        /// Whatever an album holds at the time of each visit.
        case album(PHAssetCollection)
        /// These assets, under a title.
        case assets([PHAsset], title: String)
    }

    /// What a new link allows. By default it lasts, is read-only and gives no place.
    public struct Options {
        /// The quota that suits most links.
        public static let usualUploadQuota = Limits.guestUploadBytes

        /// When the link ends.
        public var expiresAt: Date?
        /// What guests must give besides the link.
        public var password: String?
        /// Gives guests the files as they were imported, with any place that they state.
        public var allowsOriginals = false
        /// Lets guests add this many bytes to the album.
        public var uploadQuota: Int?

        /// Makes the default options.
        public init() {}
    }
}

extension Household {
    private static let shortestLinkPassword = 4

    /// An account's links, oldest first, with those that have expired.
    public func links(of account: Account.ID) throws -> [ShareLink] {
        try read().links.filter { $0.account == account }
    }

    /// Makes a link to something in an account's library.
    public func addLink(to subject: ShareLink.Subject, of account: Account.ID, options: ShareLink.Options) throws
        -> ShareLink
    {
        var album: PHAssetCollection?
        var assets: [PHAsset] = []
        let title: String
        switch subject {
        case .album(let collection):
            album = collection
            title = collection.localizedTitle ?? ""
            try checkLinkable(collection, by: account)
        case .assets(let chosen, let typed):
            assets = chosen
            title = try Self.checkedName(typed, as: "the title")
            guard (1...Limits.ids).contains(chosen.count) else {
                throw HTTPError(400, "a link shows from 1 to \(Limits.ids) chosen assets")
            }
            if let copy = chosen.first(where: { SharedAlbum.origin(of: $0) != nil }) {
                throw HTTPError(403, "\(copy.filename) is someone else's photo, so you cannot make a link to it")
            }
        }
        if let quota = options.uploadQuota {
            guard quota > 0 else { throw HTTPError(400, "the quota must be above zero") }
            guard album?.canPerform(.addContent) == true else {
                throw HTTPError(409, "guests can add only to one of your own albums")
            }
        }
        guard options.expiresAt ?? .distantFuture > Date() else {
            throw HTTPError(400, "the link's end has passed already")
        }
        let link = ShareLink(
            id: Self.newID(), token: Secret.random(bytes: 24), account: account, album: album?.id,
            assets: assets.map(\.id),
            title: title, createdAt: Date(), expiresAt: options.expiresAt, allowsOriginals: options.allowsOriginals,
            uploadQuota: options.uploadQuota,
            passwordHash: try options.password.map {
                try Self.checkedHash(of: $0, shortest: Self.shortestLinkPassword)
            },
            pass: Secret.random(bytes: 16))
        try change { records in
            try records.requireRoom(for: account, among: records.links.map(\.account), limit: Limits.links, of: "links")
            records.links.append(link)
        }
        return link
    }

    /// Throws for an album that would show guests photos which nobody chose for them.
    private func checkLinkable(_ album: PHAssetCollection, by account: Account.ID) throws {
        let title = album.localizedTitle ?? ""
        let chosenByHand: [PHAssetCollectionSubtype] = [
            .albumRegular, .albumCloudShared, .albumSyncedAlbum, .albumSyncedEvent,
        ]
        guard album.assetCollectionType == .album, chosenByHand.contains(album.assetCollectionSubtype) else {
            throw HTTPError(409, "\(title) fills itself, so it cannot be shared: put its photos in an album")
        }
        let shared = try sharedAlbums(of: account).first { $0.sides[account]?.uuidString == album.id }
        guard shared == nil || shared?.creator == account else {
            throw HTTPError(403, "only the person who shared \(title) can make a link to it")
        }
    }

    /// Ends one of an account's links. What guests have added stays.
    public func revokeLink(_ id: ShareLink.ID, of account: Account.ID) throws {
        try change { records in try records.links.removeOne { $0.id == id && $0.account == account } }
    }

    /// Counts an upload against a link's quota before any of it is stored. Throws if it does not fit.
    func chargeUpload(ofLength length: Int, to link: ShareLink) throws {
        try change { records in
            guard let index = records.links.firstIndex(where: { $0.id == link.id }), let quota = link.uploadQuota,
                max(length, Limits.leastUploadCharge) <= quota - records.links[index].uploadedBytes
            else { throw HTTPError(413, "this link has no room left for the file") }
            records.links[index].uploadedBytes += max(length, Limits.leastUploadCharge)
        }
    }

    /// Gives back the charge for an upload that added nothing.
    func refundUpload(ofLength length: Int, to link: ShareLink.ID) {
        try? change { records in
            guard let index = records.links.firstIndex(where: { $0.id == link }) else { return }
            let used = records.links[index].uploadedBytes
            records.links[index].uploadedBytes = max(0, used - max(length, Limits.leastUploadCharge))
        }
    }
}

extension HouseholdRecords {
    /// Throws unless an account exists, and has fewer than `limit` of some records, whose accounts are `holders`.
    func requireRoom(for account: Account.ID, among holders: [Account.ID], limit: Int, of things: String) throws {
        guard accounts.contains(where: { $0.id == account }) else { throw HTTPError.notFound }
        guard holders.count(where: { $0 == account }) < limit else {
            throw HTTPError(409, "an account has at most \(limit) \(things): remove some first")
        }
    }
}
