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
    let guestConversions = Turns(Limits.guestJobs)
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
