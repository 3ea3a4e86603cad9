import Photos

/// What all the callers of one gallery share. Each library's own caches and work are its ``Services``.
final class Site: Sendable {
    let household: Household
    let cookies: Cookies
    let gatekeeper: Gatekeeper
    let webFiles: WebFiles
    let libraries: Libraries
    let sharedAlbums: SharedAlbumCourier
    let guesses = GuessLimiter()
    /// However many guests come, they leave the others some of the processor and the memory.
    let guestLookups = Turns(2)
    let guestRenders = Turns(Limits.guestRenders)
    let guestArchives = Turns(Limits.guestArchives)

    init(library: PHPhotoLibrary, webFiles: WebFiles, cookies: Cookies, currentToken: @escaping @Sendable () -> Token) {
        self.webFiles = webFiles
        self.cookies = cookies
        household = Household(of: library)
        gatekeeper = Gatekeeper(household: household, cookies: cookies, currentToken: currentToken)
        libraries = Libraries(owner: library, household: household)
        sharedAlbums = SharedAlbumCourier(household: household, libraries: libraries)
    }

    func stop() {
        sharedAlbums.stop()
        libraries.stop()
    }
}

/// The library of each account, opened when it is first needed.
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

    func stop() {
        for services in [owner] + lock.withLock({ members.values }) { services.stop() }
    }
}
