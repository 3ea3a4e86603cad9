import Foundation
import Photos
import PhotosManagement

extension Command {
    static let remote: [Command] = [
        setRemote, showRemote, moveRemote, printKey, changePassphrase, prune, listDevices, forgetDevice,
    ]

    private static let setRemote = Command(
        name: "remote set", operands: "URL", takesFiles: true,
        summary: "Keep the library in a folder or bucket that its devices share",
        details: """
            The URL is a folder, or s3://BUCKET/PREFIX with its keys in ~/.aws or in AWS_ACCESS_KEY_ID and
            AWS_SECRET_ACCESS_KEY. AWS_REGION is saved, and so is AWS_ENDPOINT_URL for a server other than Amazon's.
            An empty place becomes this library's remote. To add a device, or to recover from a lost disk,
            point a new library at the same place. Then run `photokit sync`.
            An encrypted remote's passphrase or recovery key comes from the terminal or PHOTOKIT_PASSPHRASE.
            """,
        options: [.encrypt, .plain, .profile, .reopen], example: "photokit remote set /mnt/nas/photos --encrypt"
    ) { arguments in
        let setup = try RemoteDialogue(arguments)
        try arguments.refuseRemoteOfAnotherAccount(setup.address)
        try arguments.withLibrary(ifMissing: .create) { library in
            try library.setRemote(setup.address, options: setup.options)
            try arguments.noteRemoteOfAccount(of: library)
            try setup.adviseOnEncryption(of: library)
        }
    }

    private static let showRemote = Command(
        name: "remote show", summary: "Print where the remote is", example: "photokit remote show"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { Terminal.print(try $0.requireRemote().printable) }
    }

    private static let moveRemote = Command(
        name: "remote move", operands: "URL", takesFiles: true,
        summary: "Move the library to another remote, with the originals that are only in this one",
        details: """
            The new remote is encrypted if the old one is, unless an option says otherwise. After Ctrl-C or a failure,
            the same command carries on. The old remote is left for you to delete, and refuses syncs.
            """,
        options: [.encrypt, .plain, .profile, .json], example: "photokit remote move s3://my-bucket/photos --encrypt"
    ) { arguments in
        let setup = try RemoteDialogue(arguments)
        try arguments.refuseRemoteOfAnotherAccount(setup.address)
        try arguments.withSync(asksQuestions: Terminal.isInteractive) { library, sync, display in
            let old = try library.requireRemote()
            let summary = try sync.move(to: setup.address, options: setup.options, progress: display.draw)
            try arguments.noteRemoteOfAccount(of: library)
            display.report(
                summary,
                counts: "Copied \(counted(summary.uploadedFiles, "file")) (\(byteSize(summary.uploadedBytes))).")
            Terminal.note(
                "Run `photokit remote set` with the new place on each other device. Then delete \(old.printable), which "
                    + "still has everything.")
            try setup.adviseOnEncryption(of: library)
            if !summary.problems.isEmpty { throw PartialFailure() }
        }
    }

    private static let printKey = Command(
        name: "remote key", summary: "Print the recovery key of an encrypted remote",
        details: "It is an identity of age, which opens every object there, and it serves in place of the passphrase.",
        example: "photokit remote key"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { Terminal.print(try $0.requireRecoveryKey()) }
    }

    private static let changePassphrase = Command(
        name: "remote passphrase", summary: "Give an encrypted remote a new passphrase",
        details: """
            It comes from the terminal or PHOTOKIT_NEW_PASSPHRASE. The old one is not needed. Nothing is sent again,
            and the recovery key stays the same.
            """,
        example: "photokit remote passphrase"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { library in
            _ = try library.requireRecoveryKey()
            try library.changeRemotePassphrase(to: Passphrase.read(isNew: true, variable: "PHOTOKIT_NEW_PASSPHRASE"))
            Terminal.note("The remote has its new passphrase.")
        }
    }

    private static let prune = Command(
        name: "remote prune", summary: "Sync, and remove from the remote what was purged",
        details: """
            Each sync does this by itself, 30 days after a purge at the latest. Even with --now, a photo's files stay
            until every device has synced since the purge, because one that has not may still want them.
            """,
        options: [.now, .json], example: "photokit remote prune --now"
    ) { arguments in
        try arguments.operands()
        try arguments.withSync { _, sync, display in
            let summary = try sync.prune(now: arguments.has(.now), progress: display.draw)
            display.report(
                summary, counts: "Pruned \(counted(summary.prunedFiles, "file")) (\(byteSize(summary.prunedBytes))).")
            if summary.hasPurgesWaiting {
                Terminal.note("Later purges are within their waiting time, which --now ends.")
            }
            if !summary.problems.isEmpty { throw PartialFailure() }
        }
    }

    private static let listDevices = Command(
        name: "remote devices", summary: "List the devices that share the remote", options: [.json],
        example: "photokit remote devices"
    ) { arguments in
        try arguments.operands()
        try arguments.withLibrary { library in
            _ = try library.requireRemote()
            let devices = try library.remoteDevices()
            guard arguments.has(.json) else {
                return devices.isEmpty
                    ? Terminal.note("No device has synced yet.") : Terminal.print(Table(devices.map(\.row)).text)
            }
            for device in devices { Terminal.print(device.json.line) }
        }
    }

    private static let forgetDevice = Command(
        name: "remote forget", operands: "DEVICE", summary: "Stop pruning from waiting for a device that is gone",
        details: """
            Do this only for a device that is gone for good. If it has restored a photo that was purged elsewhere,
            and has no copy of its original, pruning then takes the last one.
            """,
        example: "photokit remote forget 3f2a"
    ) { arguments in
        let device = try arguments.operands("DEVICE")[0]
        try arguments.withLibrary { library in
            _ = try library.requireRemote()
            try library.forgetRemoteDevice(device)
        }
    }
}

extension Option {
    static let encrypt = Option("encrypt", summary: "Encrypt a new remote, with a passphrase")
    static let plain = Option("plain", summary: "Use no encryption, even if the last remote had it")
    static let profile = Option("profile", "NAME", summary: "Take the server and its keys from this profile of ~/.aws")
    static let reopen = Option("reopen", summary: "Use a remote again that the library was moved away from")
    fileprivate static let now = Option("now", summary: "Skip the waiting time")
}

extension PHPhotoLibrary {
    func requireRemote() throws -> String {
        guard let address = try remoteAddress() else {
            throw Failure("the library has no remote: see `photokit remote set --help`")
        }
        return address
    }

    fileprivate func requireRecoveryKey() throws -> String {
        let address = try requireRemote()
        guard let key = try remoteRecoveryKey() else {
            throw Failure("\(address) is not encrypted: `photokit remote move URL --encrypt` makes one that is")
        }
        return key
    }
}

extension RemoteDevice {
    fileprivate var row: [String] {
        let day = lastExchange.map { String($0.ISO8601Format().prefix(10)) }
        return [identifier, day ?? "unknown", (name?.printable ?? "unknown") + (isThisDevice ? " (this device)" : "")]
    }

    fileprivate var json: JSONObject {
        ["id": identifier, "name": name, "lastExchange": lastExchange?.ISO8601Format(), "isThisDevice": isThisDevice]
    }
}
