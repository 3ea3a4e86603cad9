import Photos
import PhotosManagement

/// The words after a command, sorted into options and operands.
struct Arguments {
    private(set) var operands: [String] = []
    private var values: [String: [String]] = [:]

    /// Takes `--name value` and `--name=value` anywhere. After `--`, every word is an operand.
    init(_ words: [String], for command: Command) throws {
        var rest = words[...]
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            }
            // One hyphen is a common slip, and word processors turn two into a dash.
            if let mark = word.first, "-–—".contains(mark),
                command.allOptions.contains(where: { $0.name == word.dropFirst() })
            {
                throw UsageError("\(command.name) has no option \(word). Did you mean '--\(word.dropFirst())'?")
            }
            guard word.hasPrefix("--") || word == "-h" else {
                operands.append(word)
                continue
            }
            let parts =
                word == "-h"
                ? ["help"] : word.dropFirst(2).split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
            guard let option = command.allOptions.first(where: { $0.name == parts[0] }) else {
                let hint = parts[0].closest(among: command.allOptions.map(\.name)).map { ". Did you mean '--\($0)'?" }
                throw UsageError("\(command.name) has no option --\(parts[0])\(hint ?? "")")
            }
            guard let valueName = option.valueName else {
                guard parts.count == 1 else { throw UsageError("--\(option.name) takes no value") }
                values[option.name] = []
                continue
            }
            guard let value = parts.count == 2 ? String(parts[1]) : rest.popFirst() else {
                throw UsageError("--\(option.name) needs \(valueName)")
            }
            // A file's name may really end in a space.
            values[option.name, default: []].append(option.takesFile ? value : value.trimmed)
        }
    }

    func has(_ option: Option) -> Bool { values[option.name] != nil }

    /// Every value of an option that may be repeated.
    func all(_ option: Option) -> [String] { values[option.name] ?? [] }

    func text(_ option: Option) throws -> String? {
        guard all(option).count <= 1 else { throw UsageError("--\(option.name) is given more than once") }
        return all(option).first
    }

    /// Parses an option's value. Returns nil if the option is absent, and throws if `parse` refuses the value.
    ///
    /// - Parameter form: What a right value looks like, for the message.
    func value<Value>(_ option: Option, form: String, _ parse: (String) -> Value?) throws -> Value? {
        try text(option).map { text in
            guard let value = parse(text) else { throw UsageError("--\(option.name) needs \(form), not '\(text)'") }
            return value
        }
    }

    /// Returns the choice that an option names, in any letter case. Nil if the option is absent.
    func choice<Value>(_ option: Option, among choices: [(name: String, value: Value)], form: String? = nil) throws
        -> Value?
    {
        try text(option).map { try option.choose($0, among: choices, form: form) }
    }

    func bool(_ option: Option) throws -> Bool? {
        let words = [
            ("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false), ("1", true),
            ("0", false),
        ]
        return try choice(option, among: words, form: "true or false")
    }

    func count(_ option: Option) throws -> Int? {
        try value(option, form: "a whole number, 0 or more") { Int($0).flatMap { $0 >= 0 ? $0 : nil } }
    }

    /// Returns the operands, and throws unless there is one for each name. With `andMore`, others may follow, and are
    /// returned too.
    @discardableResult
    func operands(_ names: String..., andMore: Bool = false) throws -> [String] {
        if operands.count < names.count { throw UsageError("\(names[operands.count]) is missing") }
        if operands.count > names.count, !andMore {
            throw UsageError("'\(operands[names.count])' is not expected here")
        }
        return operands
    }

    /// What a command does when the folder has no library.
    enum MissingLibrary {
        /// The path may be mistyped, or the disk unplugged.
        case fail
        /// For a command that adds or sets something.
        case create
        /// For a dry run, which works on an empty library in a temporary folder.
        case pretend
    }

    /// Opens the library as its owner, and makes it the one that fetches read.
    ///
    /// If a fetch cannot read the library, nothing more is printed or changed, and this throws the cause.
    ///
    /// - Returns: Whether the catalog is free of the names of purged assets afterwards.
    @discardableResult
    func withLibrary(ifMissing: MissingLibrary = .fail, _ body: (PHPhotoLibrary) throws -> Void) throws -> Bool {
        var url = try libraryURL()
        let isPretended = ifMissing == .pretend && url.isMissingOrEmptyFolder
        if isPretended { url = FileManager.default.temporaryDirectory.appending(path: "photokit-\(UUID().uuidString)") }
        defer { if isPretended { try? FileManager.default.removeItem(at: url) } }
        let library = try Self.openLibrary(at: url, creating: ifMissing == .create || isPretended)
        try library.use { try PHPhotoLibrary.checkingReads { try body(library) } }
        // The command's fetch results have gone by now. If this fails, the next command tries again.
        let isErased = (try? library.erasePurgedAssets()) == true
        // A fault on another thread has been reported by the library itself.
        if library.unavailabilityReason != nil { throw PartialFailure() }
        return isErased
    }

    static func openLibrary(at url: URL, creating: Bool) throws -> PHPhotoLibrary {
        if !creating, url.isMissingOrEmptyFolder {
            throw Failure(
                "there is no photo library in \(url.path). Check the path, or start one with `photokit import`")
        }
        let library = try creating ? PHPhotoLibrary(url: url) : PHPhotoLibrary(existingAt: url)
        library.isStrict = false
        return library
    }

    /// The folder of the library that `--library` and `--user` choose.
    func libraryURL() throws -> URL {
        let named = try value(.library, form: "a folder") { $0.isEmpty ? nil : URL(fileURLWithPath: $0) }
        return try folder(ofChosenAccountBeside: named ?? PHPhotoLibrary.defaultURL)
    }
}

extension URL {
    /// Whether nothing is at this path, or only an empty folder. It is false when the disk gives an error, so that
    /// opening the library reports the cause.
    var isMissingOrEmptyFolder: Bool {
        if access(path, F_OK) != 0 { return errno == ENOENT }
        return (try? FileManager.default.contentsOfDirectory(atPath: path))?.allSatisfy { $0 == "lost+found" } == true
    }
}
