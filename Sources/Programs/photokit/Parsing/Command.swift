/// One thing that `photokit` does.
struct Command: Sendable {
    /// One word, or two as in `album create`.
    let name: String
    /// The operands, as the usage line shows them.
    var operands = ""
    /// Whether a shell should complete the operands as files.
    var takesFiles = false
    let summary: String
    var details: String?
    var options: [Option] = []
    let example: String
    let run: @Sendable (Arguments) throws -> Void

    /// In the order of the help and the manual.
    static let all = Array(sections.joined())
    private static let sections: [[Command]] = [
        [.import, .export, .list, .show, .image, .albums], album,
        [.set, .redate, .edit, .delete, .restore, .purge, .undo, .config], access, remote, [.sync], storage,
        models, [.analyze], people, [.duplicates, .mergeDuplicates], [.places, .trips],
        share, device, user,
        [.status, .verify, .backup, .serve, .completions, .manual],
    ]

    var takesSelection: Bool { operands.contains("SELECTION") }
    var words: [String] { name.split(separator: " ").map(String.init) }
    var allOptions: [Option] { options + [.library, .user, .help] }

    var help: String {
        let usage = ["Usage: photokit", name, operands, "[OPTIONS]"].filter { !$0.isEmpty }.joined(separator: " ")
        let rows = allOptions.map { ["  --\($0.name) \($0.valueName ?? "")", $0.summary] }
        let paragraphs = [
            usage, summary + ".", details, takesSelection ? Selection.help : nil,
            "Options:\n" + Table(rows).text, "Example:\n  " + example,
        ]
        return paragraphs.compactMap { $0 }.joined(separator: "\n\n")
    }
}

struct Option: Sendable {
    let name: String
    /// Nil for a flag.
    let valueName: String?
    /// Whether a shell should complete the value as a file.
    let takesFile: Bool
    let summary: String

    init(_ name: String, _ valueName: String? = nil, takesFile: Bool = false, summary: String) {
        self.name = name
        self.valueName = valueName
        self.takesFile = takesFile
        self.summary = summary
    }

    /// Returns the choice that a value names, in any letter case, or throws with a suggestion.
    ///
    /// - Parameter form: What a right value looks like, if the message is not to list every choice.
    func choose<Value>(_ text: String, among choices: [(name: String, value: Value)], form: String? = nil) throws
        -> Value
    {
        if let choice = choices.first(where: { $0.name.lowercased() == text.lowercased() }) { return choice.value }
        let names = choices.map(\.name)
        let form = form ?? "one of " + names.joined(separator: ", ")
        throw UsageError("--\(name) needs \(form), not '\(text)'\(text.suggestion(among: names))")
    }

    static let library = Option(
        "library", "DIR", takesFile: true, summary: "The library; else PHOTOKIT_LIBRARY, else the default one")
    static let user = Option("user", "NAME", summary: "Act for this account of the gallery, and in its library")
    static let help = Option("help", summary: "Show this text")
    static let version = Option("version", summary: "Show the version")
    static let json = Option("json", summary: "Print one JSON object a line")
    static let network = Option("network", summary: "Download the originals that are only in the remote")
}

extension String {
    /// This message of the library's, with the command's flag in place of a request's option.
    var namingNetworkFlag: String {
        replacing("the request does not allow network access", with: "only --network allows a download")
    }
}
