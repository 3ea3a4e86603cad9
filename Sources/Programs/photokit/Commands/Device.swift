import Photos
import PhotosGallery

extension Command {
    static let device = [addDevice, listDevices, revokeDevice]

    private static let addDevice = Command(
        name: "device add", operands: "NAME", summary: "Make a token with which a phone can back up its photos",
        details: """
            Prints the token, which is not shown again. It can only add files. In a backup app, choose WebDAV, and give
            the gallery's address with /dav/ after it, any user name, and the token as the password.
            """,
        options: [.json], example: "photokit device add Phone"
    ) { arguments in
        let name = try arguments.operands("NAME")[0]
        try arguments.withAccount(ifMissing: .create) { household, account in
            let (device, token) = try household.addDevice(named: name, to: account.id)
            let json: JSONObject = ["id": device.id, "name": device.name, "token": token]
            Terminal.print(arguments.has(.json) ? json.line : token)
            if !arguments.has(.json) { Terminal.note("Give this as the WebDAV password. It is not shown again.") }
        }
    }

    private static let listDevices = Command(
        name: "device list", summary: "Show the devices, and when each last backed up", options: [.json],
        example: "photokit device list"
    ) { arguments in
        try arguments.operands()
        try arguments.withAccount { household, account in
            let devices = try household.devices(of: account.id).map { ($0, try household.activity(of: $0)) }
            if arguments.has(.json) {
                for (device, activity) in devices {
                    let json: JSONObject = [
                        "id": device.id, "name": device.name, "created": device.createdAt.ISO8601Format(),
                        "lastBackup": activity.lastBackup?.ISO8601Format(), "files": activity.files,
                        "otherFiles": activity.otherFiles,
                    ]
                    Terminal.print(json.line)
                }
            } else if devices.isEmpty {
                Terminal.note("There are no devices.")
            } else {
                let rows = devices.map { [$0.id, $0.name, $1.lastBackup?.minuteText ?? "never", "\($1.files)"] }
                Terminal.print(Table([["ID", "NAME", "LAST BACKUP", "FILES"]] + rows).text)
            }
        }
    }

    private static let revokeDevice = Command(
        name: "device revoke", operands: "ID", summary: "End a device's token at once",
        details: "The photos that it has sent stay in the library.", example: "photokit device revoke 3f9a"
    ) { arguments in
        let id = try arguments.operands("ID")[0]
        try arguments.withAccount { household, account in
            let device = try household.devices(of: account.id).element(withID: id, called: "device")
            try household.revokeDevice(device.id, of: account.id)
        }
    }
}
