import Photos
import PhotosManagement

extension Household {
    private static let shortestPassword = 8
    /// A sign-in's last use is stored only this often, since that is a write to disk.
    private static let usePrecisionSeconds = 3600.0

    /// The owner, and then the others in the order in which they were added.
    public func accounts() throws -> [Account] { try read().accounts }

    /// The account of this name, in any letter case. Throws if there is none.
    public func account(named name: String) throws -> Account {
        guard let account = try read().account(named: name) else {
            throw HTTPError(404, "there is no account '\(name.prefix(64))'")
        }
        return account
    }

    /// Adds an account with a new, empty library.
    @discardableResult
    public func addAccount(named typed: String, password: String) throws -> Account {
        let name = typed.trimmingCharacters(in: .whitespacesAndNewlines).lowercased()
            .precomposedStringWithCanonicalMapping
        guard name.unicodeScalars.count <= 32, name.wholeMatch(of: /[\p{L}\p{N}][\p{L}\p{N}._-]*/) != nil else {
            throw HTTPError(
                400,
                "a name has at most 32 letters, digits, dots, hyphens and underscores, and starts with a letter or digit"
            )
        }
        let account = Account(
            id: Self.newID(), name: name,
            passwordHash: try Self.checkedHash(of: password, shortest: Self.shortestPassword))
        try change { records in
            guard records.account(named: name) == nil else { throw HTTPError(409, "the name '\(name)' is taken") }
            guard records.accounts.count < Limits.accounts else {
                throw HTTPError(409, "a gallery has at most \(Limits.accounts) accounts")
            }
            try createLibrary(of: account)
            records.accounts.append(account)
        }
        return account
    }

    func createLibrary(of account: Account) throws {
        try libraryURL(of: account).createPrivateFolder()
        _ = try PHPhotoLibrary(url: libraryURL(of: account))
    }

    /// Sets an account's password, and ends its sign-ins.
    public func setPassword(_ password: String, of account: Account.ID) throws {
        try setPassword(password, of: account, keeping: nil)
    }

    func setPassword(_ password: String, of account: Account.ID, keeping signIn: SignIn.ID?) throws {
        let hash = try Self.checkedHash(of: password, shortest: Self.shortestPassword)
        try change { records in
            guard let index = records.accounts.firstIndex(where: { $0.id == account }) else { throw HTTPError.notFound }
            records.accounts[index].passwordHash = hash
            records.signIns.removeAll { $0.account == account && $0.id != signIn }
        }
    }

    /// Removes an account with its sign-ins, links, devices and shared albums. Its library stays on disk, without
    /// the photos that others had shared with it.
    public func removeAccount(_ id: Account.ID) throws {
        guard id != Account.ownerID else { throw HTTPError(409, "the owner's account cannot be removed") }
        let (account, sides) = try change { records in
            guard let account = records.accounts.first(where: { $0.id == id }) else { throw HTTPError.notFound }
            records.accounts.removeAll { $0.id == id }
            records.signIns.removeAll { $0.account == id }
            records.links.removeAll { $0.account == id }
            records.devices.removeAll { $0.account == id }
            for index in records.sharedAlbums.indices.reversed() {
                records.removeSide(of: id, fromAlbumAt: index)
                if records.sharedAlbums[index].creator == id { records.removeSharedAlbum(at: index) }
            }
            let sides = records.formerSides.filter { $0.account == id }
            records.formerSides.removeAll { $0.account == id }
            return (account, sides)
        }
        guard !sides.isEmpty else { return }
        do {
            let library = try PHPhotoLibrary(existingAt: libraryURL(of: account))
            for side in sides { try SharedAlbum(id: side.collection, in: library).close() }
        } catch {
            throw GalleryError(
                "\(account.name) is removed, but their library still has photos that others shared: "
                    + HTTPError(error).reason)
        }
    }

    /// Records a sign-in to an account whose password has been checked, and returns its token.
    func addSignIn(to account: Account, for request: Request) throws -> Token {
        let token = Token()
        let signIn = SignIn(
            id: Self.newID(), account: account.id, tokenDigest: Secret.digest(of: token.text),
            cookieDigest: Secret.digest(of: token.cookie),
            userAgent: String(
                decoding: (request.header("User-Agent") ?? "").utf8.prefix(Limits.nameBytes), as: UTF8.self),
            address: request.address, createdAt: Date(), usedAt: Date())
        try change { records in
            // The password may have been changed while it was being checked.
            guard records.accounts.contains(where: { $0.id == account.id && $0.passwordHash == account.passwordHash })
            else {
                throw HTTPError(401, "the password has just been changed")
            }
            let others = records.signIns.filter { $0.account == account.id }.sorted { $0.usedAt > $1.usedAt }
            let dropped = others.dropFirst(Limits.signIns - 1).map(\.id)
            records.signIns.removeAll { $0.hasExpired || dropped.contains($0.id) }
            records.signIns.append(signIn)
        }
        return token
    }

    func endSignIn(_ id: SignIn.ID, of account: Account.ID) throws {
        try change { records in try records.signIns.removeOne { $0.id == id && $0.account == account } }
    }

    func noteUse(of signIn: SignIn) {
        guard signIn.usedAt.timeIntervalSinceNow < -Self.usePrecisionSeconds else { return }
        // A full or read-only disk is no reason to refuse the request.
        try? change { records in
            if let index = records.signIns.firstIndex(where: { $0.id == signIn.id }) {
                records.signIns[index].usedAt = Date()
            }
        }
    }
}

extension Array {
    /// Removes the first element that passes the test. Throws if there is none.
    mutating func removeOne(where test: (Element) -> Bool) throws {
        guard let index = firstIndex(where: test) else { throw HTTPError.notFound }
        remove(at: index)
    }
}
