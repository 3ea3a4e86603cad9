/// Who sent a request.
enum Caller {
    /// Someone whom the ``Gatekeeper`` has not identified.
    case anonymous
    /// A browser that showed only the cookie of a sign-in, as it does for the page's own files.
    case browser(Account.ID)
    /// Someone who has a link, and has not given its password.
    case lockedGuest(ShareLink)
    case guest(ShareLink)
    case device(Device)
    /// Someone who may see and change all of one library. `signIn` is nil for the gallery's own token.
    case account(Account.ID, signIn: SignIn.ID?)

    var role: Role {
        switch self {
        case .anonymous: .nobody
        case .browser: .browser
        case .lockedGuest: .lockedGuest
        case .guest: .guest
        case .device: .device
        case .account(let id, _): id == Account.ownerID ? .owner : .member
        }
    }

    /// The account whose library this caller's requests are about. Nil for a caller who may reach none.
    var account: Account.ID? {
        switch self {
        case .anonymous, .browser, .lockedGuest: nil
        case .guest(let link): link.account
        case .device(let device): device.account
        case .account(let id, _): id
        }
    }

    var ownsLibrary: Bool { if case .account = self { true } else { false } }

    var link: ShareLink? {
        switch self {
        case .guest(let link), .lockedGuest(let link): link
        default: nil
        }
    }

    var device: Device? { if case .device(let device) = self { device } else { nil } }
    var signIn: SignIn.ID? { if case .account(_, let signIn) = self { signIn } else { nil } }

    /// Tells the senders to one library apart, so that none can name another's uploads.
    var senderID: String { link?.id ?? device?.id ?? "own" }
}

/// The kinds of caller that ``AccessRules`` knows.
enum Role: String, CaseIterable {
    case nobody, browser, lockedGuest, guest, device, member, owner
}
