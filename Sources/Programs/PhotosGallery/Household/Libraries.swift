import Photos

/// The open library of each account.
final class Libraries: @unchecked Sendable {
    let owner: Services
    private let household: Household
    private let lock = NSLock()
    private var members: [Account.ID: Services] = [:]

    init(owner library: PHPhotoLibrary, household: Household) {
        owner = Services(library: library)
        self.household = household
        ResumableUploads.removeExpired(in: library, household: household)
    }

    func services(of id: Account.ID) throws -> Services {
        guard id != Account.ownerID else { return owner }
        return try lock.withLock {
            if let open = members[id] { return open }
            guard let account = household.records.accounts.first(where: { $0.id == id }) else {
                throw HTTPError.notFound
            }
            let library = try PHPhotoLibrary(existingAt: household.libraryURL(of: account))
            library.isStrict = false
            let services = Services(library: library)
            members[id] = services
            ResumableUploads.removeExpired(in: library, household: household)
            return services
        }
    }

    /// Ends the work in the libraries of accounts that have been removed.
    func closeRemoved() {
        let removed: [Services] = lock.withLock {
            guard let present = try? household.accounts().map(\.id) else { return [] }
            return members.keys.filter { !present.contains($0) }.compactMap { members.removeValue(forKey: $0) }
        }
        for services in removed { services.stop() }
    }

    func stop() {
        for services in [owner] + lock.withLock({ members.values }) { services.stop() }
    }
}
