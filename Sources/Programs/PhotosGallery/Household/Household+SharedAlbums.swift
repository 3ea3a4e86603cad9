import Photos

extension Household {
    /// The albums that an account has made or is a member of.
    func sharedAlbums(of account: Account.ID) throws -> [FamilyAlbum] {
        try read().sharedAlbums.filter { $0.creator == account || $0.sides[account] != nil }
    }

    /// One of those albums, by its ID or by the UUID of its collection in the account's library.
    func sharedAlbum(_ id: String, of account: Account.ID) throws -> FamilyAlbum {
        guard
            let album = try sharedAlbums(of: account).first(where: {
                [$0.id, $0.sides[account]?.uuidString].contains(id)
            })
        else { throw HTTPError.notFound }
        return album
    }

    func addSharedAlbum(titled title: String, by creator: Account.ID, members: [String], isTimeline: Bool) throws
        -> FamilyAlbum
    {
        let title = try Self.checkedName(title, as: "the title")
        return try change { records in
            try records.requireRoom(
                for: creator, among: records.sharedAlbums.map(\.creator), limit: Limits.sharedAlbums,
                of: "shared albums")
            let index = records.sharedAlbums.count
            records.sharedAlbums.append(
                FamilyAlbum(id: Self.newID(), creator: creator, title: title, isTimeline: isTimeline, sides: [:]))
            try records.setMembers(members, ofAlbumAt: index)
            return records.sharedAlbums[index]
        }
    }

    /// Renames an album or sets its members, which only its creator may do.
    func changeSharedAlbum(_ id: FamilyAlbum.ID, by account: Account.ID, title: String?, members: [String]?) throws {
        try change { records in
            guard let index = records.sharedAlbums.firstIndex(where: { $0.id == id && $0.creator == account }) else {
                throw HTTPError(403, "only the person who made the album can change its title and members")
            }
            if let title { records.sharedAlbums[index].title = try Self.checkedName(title, as: "the title") }
            if let members { try records.setMembers(members, ofAlbumAt: index) }
        }
    }

    /// Ends an album for everyone if the account made it, and otherwise takes the account out of it.
    func leaveSharedAlbum(_ id: FamilyAlbum.ID, as account: Account.ID) throws {
        try change { records in
            guard let index = records.sharedAlbums.firstIndex(where: { $0.id == id }) else { throw HTTPError.notFound }
            if records.sharedAlbums[index].creator == account {
                records.removeSharedAlbum(at: index)
            } else {
                records.removeSide(of: account, fromAlbumAt: index)
            }
        }
    }
}

extension HouseholdRecords {
    fileprivate mutating func setMembers(_ names: [String], ofAlbumAt index: Int) throws {
        let album = sharedAlbums[index]
        var wanted = Set(
            try names.map { name in
                guard let member = account(named: name) else {
                    throw HTTPError(404, "there is no account '\(name.prefix(64))'")
                }
                return member.id
            })
        if album.isTimeline { wanted.remove(album.creator) } else { wanted.insert(album.creator) }
        for former in album.sides.keys where !wanted.contains(former) { removeSide(of: former, fromAlbumAt: index) }
        for member in wanted where album.sides[member] == nil { sharedAlbums[index].sides[member] = UUID() }
    }
}
