import Foundation
import Photos
import PhotosManagement

/// What `remote set` and `remote move` take from their arguments, and ask a person about encryption.
final class RemoteDialogue {
    let address: String
    private let isEncrypted: Bool?
    private let profile: String?
    private let reopens: Bool
    private var hasMadeKey = false

    private static let lossWarning = """
        Without the passphrase or the recovery key, nobody can read an encrypted remote, and neither can you. If you
        lose both and your devices, your photos are gone.
        """

    init(_ arguments: Arguments) throws {
        address = try arguments.operands("URL")[0]
        if address.isEmpty { throw UsageError("the URL is empty") }
        if arguments.has(.encrypt), arguments.has(.plain) { throw UsageError("give --encrypt or --plain, not both") }
        isEncrypted = arguments.has(.encrypt) ? true : arguments.has(.plain) ? false : nil
        profile = try arguments.text(.profile)
        reopens = arguments.has(.reopen)
    }

    var options: RemoteOptions {
        var options = RemoteOptions(isEncrypted: isEncrypted)
        options.profile = profile
        options.reopens = reopens
        options.askToEncrypt = Self.askToEncrypt
        options.askForPassphrase = { isNew in
            self.hasMadeKey = isNew
            return try Passphrase.read(isNew: isNew, variable: Passphrase.variable)
        }
        return options
    }

    /// Shows a new remote's recovery key to a person at a terminal. A script's log gets only the command that prints
    /// it. Whoever has given a passphrase for a remote that is plain is told so.
    func adviseOnEncryption(of library: PHPhotoLibrary) throws {
        guard let key = try library.remoteRecoveryKey() else {
            guard isEncrypted == nil, Passphrase.value(of: Passphrase.variable) != nil else { return }
            return Terminal.note(
                "The remote is not encrypted, although \(Passphrase.variable) is set. --encrypt insists on encryption.")
        }
        guard hasMadeKey else { return }
        let advice = "Print the recovery key or write it down, and keep it away from this machine"
        Terminal.note(
            Terminal.isInteractive ? "\(advice):\n\n    \(key)\n" : "\(advice): `photokit remote key` shows it.")
        Terminal.note(Self.lossWarning)
    }

    private static func askToEncrypt() throws -> Bool {
        guard Terminal.isInteractive else { return false }
        Terminal.note("Encryption keeps the remote's provider from seeing your photos.\n\(lossWarning)")
        while true {
            Terminal.write("Encrypt this remote? [Y/n] ")
            switch readLine()?.trimmingCharacters(in: .whitespaces).lowercased() {
            case nil: throw Failure("nothing was changed")
            case "", "y", "yes": return true
            case "n", "no": return false
            default: continue
            }
        }
    }
}

/// Gets a passphrase from a variable, or else from the terminal.
enum Passphrase {
    static let variable = "PHOTOKIT_PASSPHRASE"

    static func read(isNew: Bool, variable: String) throws -> String {
        if let given = value(of: variable) { return given }
        guard Terminal.isInteractive else {
            let need =
                isNew
                ? "a new passphrase is needed" : "the remote is encrypted, and needs its passphrase or recovery key"
            throw Failure("\(need): set \(variable), or use a terminal")
        }
        guard isNew else { return try ask("Passphrase or recovery key: ") }
        let passphrase = try ask("New passphrase: ")
        guard try ask("The same again: ") == passphrase else { throw Failure("the two passphrases differ") }
        return passphrase
    }

    /// A variable that was filled from a file may end in a line break, which nobody could type at the prompt.
    fileprivate static func value(of variable: String) -> String? {
        let text = ProcessInfo.processInfo.environment[variable]?.trimmingCharacters(in: .newlines)
        return text?.isEmpty == false ? text : nil
    }

    private static func ask(_ prompt: String) throws -> String {
        guard let answer = getpass(prompt) else { throw Failure("cannot read the passphrase from the terminal") }
        return String(cString: answer)
    }
}
