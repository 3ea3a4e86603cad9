import Photos
import PhotosGallery

extension Command {
    static let user = [addUser, listUsers, setUsersPassword, removeUser, restoreUsers]

    private static let passwordHelp = "The password comes from the terminal, standard input or PHOTOKIT_PASSWORD."

    private static let addUser = Command(
        name: "user add", operands: "NAME", summary: "Give someone an account in the gallery, with their own library",
        details: passwordHelp, options: [.json], example: "photokit user add anna"
    ) { arguments in
        let name = try arguments.operands("NAME")[0]
        let password = try arguments.newPassword()
        try arguments.withAccount(ifMissing: .create) { household, _ in
            let account = try household.addAccount(named: name, password: password)
            guard !arguments.has(.json) else { return Terminal.print(json(of: account, in: household).line) }
            Terminal.note(
                "\(account.name) can sign in. Their library is \(household.libraryURL(of: account).path.printable)")
            household.warnOfMembersWithoutRemote()
        }
    }

    private static let listUsers = Command(
        name: "user list", summary: "Show the accounts, and where their libraries are",
        details: "The owner's own account is listed once it has a password.", options: [.json],
        example: "photokit user list"
    ) { arguments in
        try arguments.operands()
        try arguments.withAccount { household, _ in
            let accounts = try household.accounts().filter(\.hasPassword)
            if arguments.has(.json) {
                for account in accounts { Terminal.print(json(of: account, in: household).line) }
            } else if accounts.isEmpty {
                Terminal.note("There are no accounts.")
            } else {
                let rows = accounts.map {
                    [$0.name, household.libraryURL(of: $0).path, household.remote(of: $0) ?? "none"]
                }
                Terminal.print(Table([["NAME", "LIBRARY", "REMOTE"]] + rows).text)
            }
        }
    }

    private static let setUsersPassword = Command(
        name: "user password", operands: "NAME", summary: "Set an account's password, and sign it out everywhere",
        details: passwordHelp + " The NAME `owner` is your own account.", example: "photokit user password anna"
    ) { arguments in
        let name = try arguments.operands("NAME")[0]
        try arguments.withAccount { household, _ in
            let account = try household.account(named: name)
            try household.setPassword(arguments.newPassword(), of: account.id)
        }
    }

    private static let removeUser = Command(
        name: "user remove", operands: "NAME", summary: "End an account, with its links, devices and shared albums",
        details: "Its library stays on disk.", example: "photokit user remove anna"
    ) { arguments in
        let name = try arguments.operands("NAME")[0]
        try arguments.withAccount { household, _ in
            let account = try household.account(named: name)
            try household.removeAccount(account.id)
            Terminal.note("The photos of \(account.name) stay in \(household.libraryURL(of: account).path.printable)")
        }
    }

    private static func json(of account: Account, in household: Household) -> JSONObject {
        [
            "id": account.id, "name": account.name, "library": household.libraryURL(of: account).path,
            "remote": household.remote(of: account),
        ]
    }
}
