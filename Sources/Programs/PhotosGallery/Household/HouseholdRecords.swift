import Foundation

/// A person who signs in, and has a library of their own.
public struct Account: Codable, Identifiable, Sendable {
    /// The ID and the name of whoever runs the gallery. Their library is the one that is served.
    public static let ownerID = "owner"

    /// Never used again, not even for a new account of the same name.
    public let id: String
    /// What the person signs in with, in lower case.
    public let name: String
    var passwordHash: String?
    /// Where a gallery last saw the remote of this account's library. Nil for the owner.
    public internal(set) var remote: String?

    /// Whether the account can sign in. The owner needs no password, since they have the gallery's token.
    public var hasPassword: Bool { passwordHash != nil }
}

/// A browser or a program that has given an account's password.
struct SignIn: Codable, Identifiable, Sendable {
    let id: String
    let account: Account.ID
    let tokenDigest: String
    let cookieDigest: String
    let userAgent: String
    let address: String
    let createdAt: Date
    var usedAt: Date

    var hasExpired: Bool { createdAt.timeIntervalSinceNow < -Double(Limits.signInSeconds) }
}

/// A link that shows guests an album, or some assets.
public struct ShareLink: Codable, Identifiable, Sendable {
    /// Names the link to its owner. It is no secret.
    public let id: String
    /// The secret. It is kept as it is, so that its owner can see the link again.
    public let token: String
    /// The account whose assets it shows.
    public let account: Account.ID
    /// The album's UUID. Nil for a link to chosen assets.
    public let album: String?
    let assets: [String]
    /// What the link is called. For an album, guests see the album's present title instead.
    public let title: String
    /// When it was made.
    public let createdAt: Date
    /// When it ends, if ever.
    public let expiresAt: Date?
    /// Whether guests get the files as they were imported, with any place that they state.
    public let allowsOriginals: Bool
    /// How many bytes guests may add. Nil if they may add nothing.
    public let uploadQuota: Int?
    /// How much of the quota is used, also by uploads that are under way.
    public internal(set) var uploadedBytes = 0
    let passwordHash: String?
    /// What a browser gets for the password, and shows beside the token from then on.
    let pass: String

    /// The path of the guests' page.
    public var path: String { "/s/\(token)" }
    /// Whether guests must give a password.
    public var hasPassword: Bool { passwordHash != nil }
    /// Whether its end has passed.
    public var hasExpired: Bool { expiresAt.map { $0 <= Date() } ?? false }
}

/// A phone or a program that may add files to an account's library, and do nothing else.
public struct Device: Codable, Identifiable, Sendable {
    /// Names the device to its owner. It is no secret.
    public let id: String
    /// The account whose library it adds to.
    public let account: Account.ID
    /// What its owner calls it.
    public let name: String
    /// When it was added.
    public let createdAt: Date
    let tokenDigest: String
}

/// An album that accounts share, or one account's whole timeline.
struct FamilyAlbum: Codable, Identifiable, Equatable, Sendable {
    let id: String
    let creator: Account.ID
    var title: String
    let isTimeline: Bool
    /// The UUID of the album's collection in the library of each account that has one. The creator of a timeline has
    /// none. Someone who leaves and joins again gets a new one.
    var sides: [Account.ID: UUID]

    /// The accounts whose photos it shows.
    var contributors: Set<Account.ID> { isTimeline ? [creator] : Set(sides.keys) }
}

/// Everyone and everything that may reach a gallery, apart from the holder of its own token.
struct HouseholdRecords: Codable, Sendable {
    /// A shared album's collection that must still be taken out of a library.
    struct FormerSide: Codable, Hashable, Sendable {
        let account: Account.ID
        let collection: UUID
    }

    static let currentFormat = 1

    var format = Self.currentFormat
    /// Names this household's copy in a remote, which the libraries of several galleries may share.
    var id = Household.newID()
    /// When anything but a sign-in last changed.
    var changedAt = Date(timeIntervalSince1970: 0)
    var accounts = [Account(id: Account.ownerID, name: Account.ownerID)]
    var signIns: [SignIn] = []
    var links: [ShareLink] = []
    var devices: [Device] = []
    var sharedAlbums: [FamilyAlbum] = []
    var formerSides: [FormerSide] = []

    func signIn(withToken token: String) -> SignIn? {
        let digest = Secret.digest(of: token)
        return signIns.first { $0.tokenDigest == digest && !$0.hasExpired }
    }

    func signIn(withCookie cookie: String) -> SignIn? {
        let digest = Secret.digest(of: cookie)
        return signIns.first { $0.cookieDigest == digest && !$0.hasExpired }
    }

    func device(withToken token: String) -> Device? {
        let digest = Secret.digest(of: token)
        return devices.first { $0.tokenDigest == digest }
    }

    /// Nil for a link that has ended, as for one that never was.
    func link(withToken token: String) -> ShareLink? {
        links.first { Secret.matches(token, $0.token) && !$0.hasExpired }
    }

    /// The account of this name, in any letter case.
    func account(named name: String) -> Account? {
        let wanted = name.trimmingCharacters(in: .whitespacesAndNewlines).lowercased()
        return accounts.first { $0.name == wanted }
    }

    func name(of account: Account.ID) -> String { accounts.first { $0.id == account }?.name ?? "" }

    /// Takes an account out of a shared album, and notes that its collection must go.
    mutating func removeSide(of account: Account.ID, fromAlbumAt index: Int) {
        guard let collection = sharedAlbums[index].sides.removeValue(forKey: account) else { return }
        formerSides.append(FormerSide(account: account, collection: collection))
    }

    mutating func removeSharedAlbum(at index: Int) {
        for account in sharedAlbums[index].sides.keys { removeSide(of: account, fromAlbumAt: index) }
        sharedAlbums.remove(at: index)
    }
}

extension HouseholdRecords {
    /// Reads what ``encoded()`` wrote. Nil if it is damaged, or of another format.
    init?(_ data: Data) {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .secondsSince1970
        guard data.isSoundJSON, let records = try? decoder.decode(Self.self, from: data),
            records.format == Self.currentFormat, records.hasSafeNames
        else { return nil }
        self = records
    }

    func encoded() throws -> Data {
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .secondsSince1970
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return try encoder.encode(self)
    }

    /// What a copy holds. A person can sign in again, so no copy need be able to bring back a sign-in that was ended.
    var withoutSignIns: Self {
        var copy = self
        copy.signIns = []
        return copy
    }

    /// Whether no name that becomes part of a path leads out of its folder.
    private var hasSafeNames: Bool {
        let names = accounts.flatMap { [$0.id, $0.name] } + devices.map(\.id) + links.map(\.id)
        return names.allSatisfy { !$0.isEmpty && $0 != ".." && !$0.utf8.contains(UInt8(ascii: "/")) }
    }
}
