import Foundation

/// Signs people in and out, and manages their accounts.
struct AccountRequests {
    private struct Welcome: Encodable {
        /// For a program, as a bearer token.
        var token: String?
        /// For a browser, beside its cookie.
        var key: String?
    }

    private struct Person: Encodable {
        let id: String
        let name: String
    }

    private struct ListedSignIn: Encodable {
        let id: String
        let userAgent: String
        let address: String
        let created: Date
        let used: Date
        let current: Bool
    }

    private struct Summary: Encodable {
        let name: String
        let owner: Bool
        let hasPassword: Bool
        /// Whether the caller showed the gallery's own token, and so needs no password to set one.
        let byToken: Bool
        let signIns: [ListedSignIn]
        let others: [Person]
    }

    private let input: Route.Input
    private var site: Site { input.site }
    private var household: Household { input.site.household }
    private var request: Request { input.request }

    init(_ input: Route.Input) { self.input = input }

    func signIn() throws -> Response {
        let fields = try Fields(input.body, known: "name", "password")
        let name = try fields.requiredText("name").trimmingCharacters(in: .whitespacesAndNewlines).lowercased()
        let account = household.records.account(named: name)
        let password = try fields.requiredText("password")
        let target = "account \(name.precomposedStringWithCanonicalMapping)"
        guard try site.guesses.verify(password, against: account?.passwordHash, of: target, for: request), let account
        else {
            throw HTTPError(401, "the name or the password is wrong", headers: ["WWW-Authenticate": "Bearer"])
        }
        let token = try household.addSignIn(to: account, for: request)
        // Only a browser sends an Origin. Its scripts must not see the cookie's half.
        guard request.header("Origin") != nil else { return try Response(json: Welcome(token: token.text)) }
        var response = try Response(json: Welcome(key: String(token.key)))
        response.headers["Set-Cookie"] = site.cookies.setting(site.cookies.signInName, to: token.cookie, for: request)
        return response
    }

    func signOut() throws -> Response {
        if let signIn = request.caller.signIn { try household.endSignIn(signIn, of: input.account) }
        var response = Response(status: 204)
        response.headers["Set-Cookie"] = site.cookies.setting(site.cookies.signInName, to: "", for: request)
        response.headers["Clear-Site-Data"] = "\"cache\""
        return response
    }

    func summary() throws -> Response {
        let records = try household.read()
        let own = try ownAccount()
        let signIns = records.signIns.filter { $0.account == own.id && !$0.hasExpired }.map {
            ListedSignIn(
                id: $0.id, userAgent: $0.userAgent, address: $0.address, created: $0.createdAt, used: $0.usedAt,
                current: $0.id == request.caller.signIn)
        }
        let others = records.accounts.filter { $0.id != own.id }.map { Person(id: $0.id, name: $0.name) }
        return try Response(
            json: Summary(
                name: own.name, owner: own.id == Account.ownerID, hasPassword: own.hasPassword,
                byToken: request.caller.signIn == nil, signIns: signIns, others: others))
    }

    /// Sets the caller's password, and ends their other sign-ins.
    func changeOwnPassword() throws -> Response {
        let fields = try Fields(input.body, known: "password", "current")
        let own = try ownAccount()
        if request.caller.signIn != nil {
            let current = try fields.requiredText("current")
            guard try site.guesses.verify(current, against: own.passwordHash, of: "account \(own.name)", for: request)
            else {
                throw HTTPError(403, "the present password is wrong")
            }
        }
        try household.setPassword(fields.requiredText("password"), of: own.id, keeping: request.caller.signIn)
        return Response(status: 204)
    }

    func endSignIn() throws -> Response {
        try household.endSignIn(input.id, of: input.account)
        return Response(status: 204)
    }

    func addUser() throws -> Response {
        let fields = try Fields(input.body, known: "name", "password")
        let account = try household.addAccount(
            named: fields.requiredText("name"), password: fields.requiredText("password"))
        return try Response(json: Person(id: account.id, name: account.name), status: 201)
    }

    func setUsersPassword() throws -> Response {
        // The owner's own password needs the present one.
        guard input.id != Account.ownerID else { throw HTTPError.notFound }
        try household.setPassword(Fields(input.body, known: "password").requiredText("password"), of: input.id)
        return Response(status: 204)
    }

    func removeUser() throws -> Response {
        try household.removeAccount(input.id)
        return Response(status: 204)
    }

    private func ownAccount() throws -> Account {
        let id = try input.account
        guard let account = try household.accounts().first(where: { $0.id == id }) else { throw HTTPError.notFound }
        return account
    }
}
