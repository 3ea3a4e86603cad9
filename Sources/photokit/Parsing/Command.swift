/// One thing that `photokit` does.
struct Command: Sendable {
    /// One word, or two as in `album create`.
    let name: String
    /// The operands, as the usage line shows them.
    var operands = ""
    let summary: String
    var details: String?
    var options: [Option] = []
    let example: String
    let run: @Sendable (Arguments) throws -> Void

    var words: [String] { name.split(separator: " ").map(String.init) }
    var allOptions: [Option] { options + [.library, .help] }

    var help: String {
        let usage = ["Usage: photokit", name, operands, "[OPTIONS]"].filter { !$0.isEmpty }.joined(separator: " ")
        let rows = allOptions.map { ["  --\($0.name) \($0.valueName ?? "")", $0.summary] }
        let paragraphs = [
            usage, summary + ".", details, operands.contains("SELECTION") ? Selection.help : nil,
            "Options:\n" + Table(rows).text, "Example:\n  " + example,
        ]
        return paragraphs.compactMap { $0 }.joined(separator: "\n\n")
    }
}

struct Option: Sendable {
    let name: String
    /// Nil for a flag.
    let valueName: String?
    let summary: String

    init(_ name: String, _ valueName: String? = nil, summary: String) {
        (self.name, self.valueName, self.summary) = (name, valueName, summary)
    }

    static let library = Option("library", "DIR", summary: "The library; else PHOTOKIT_LIBRARY, else the default one")
    static let help = Option("help", summary: "Show this text")
    static let json = Option("json", summary: "Print one JSON object a line")
}
