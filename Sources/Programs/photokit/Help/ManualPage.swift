import Foundation

/// photokit(1), made from the same table as the help.
enum ManualPage {
    static var text: String {
        let sections: [(String, [String])] = [
            ("NAME", [#"photokit \- keep a photo library, and show it in a browser"#]),
            ("SYNOPSIS", [#"\fBphotokit\fR \fICOMMAND\fR [\fIOPTIONS\fR]"#, ".br", #"\fBphotokit \-\-version\fR"#]),
            ("DESCRIPTION", [escaped(description)] + [Option.library, .user, .help].flatMap(entry)),
            ("SELECTIONS", [escaped(Selection.help)] + Selection.options.flatMap(entry)),
            ("COMMANDS", Command.all.flatMap(section)),
            ("ENVIRONMENT", variables.flatMap(entry)),
            ("EXIT STATUS", ["0 when done, 1 when it failed in whole or in part, and 2 for wrong usage."]),
            ("FILES", files.flatMap(entry)),
        ]
        // A hyphenated or stretched option cannot be copied.
        let head = [#".TH PHOTOKIT 1 "" "OpenPhotoKit \#(version)" "User Commands""#, ".nr HY 0", ".nh", ".ad l"]
        return (head + sections.flatMap { [".SH \($0)"] + $1 }).joined(separator: "\n")
    }

    private static let description = """
        Imports, organises, exports and syncs the photos and videos of a library, which Swift programs can use at the
        same time through PhotoKit's API. A missing or empty folder becomes a new library. Results go to standard
        output, and messages to standard error. Options can stand anywhere after the command, and every command has
        these:
        """

    private static let variables: [(String, String)] = [
        ("PHOTOKIT_LIBRARY", "The library's folder"),
        ("PHOTOKIT_GALLERY_TOKEN", "A token for the gallery, in place of the one that the library keeps"),
        ("PHOTOKIT_WORKER, PHOTOKIT_FFMPEG", "The programs that decode pictures and convert videos"),
        ("AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION, AWS_ENDPOINT_URL, AWS_PROFILE", "For a remote in S3"),
        ("PHOTOKIT_PASSPHRASE", "The passphrase or the recovery key of an encrypted remote, for `remote set`"),
    ]

    private static let files: [(String, String)] = [
        ("$XDG_DATA_HOME/photokit/library", "The default library, usually under ~/.local/share"),
        ("~/.config/photokit/environment", "Variables for photokit.service, the user unit that serves the gallery"),
        ("/usr/share/doc/photokit", "The full documentation"),
    ]

    private static func section(_ command: Command) -> [String] {
        let shared = command.takesSelection ? Selection.options.map(\.name) : []
        let text = [command.summary + ".", command.details].compactMap { $0 }.joined(separator: "\n")
        return [".SS " + escaped(command.name + " " + command.operands), escaped(text)]
            + command.options.filter { !shared.contains($0.name) }.flatMap(entry)
            + [".PP", ".EX", escaped("$ " + command.example), ".EE"]
    }

    private static func entry(_ option: Option) -> [String] {
        entry("--\(option.name) \(option.valueName ?? "")", option.summary)
    }

    private static func entry(_ term: String, _ meaning: String) -> [String] {
        [".TP", #"\fB\#(escaped(term))\fR"#, escaped(meaning + ".")]
    }

    /// Escapes the characters that roff would set as typography, or read as requests.
    private static func escaped(_ text: String) -> String {
        let escapes: [Character: String] = [
            "\\": #"\e"#, "-": #"\-"#, "'": #"\(aq"#, "`": #"\(ga"#, "\"": #"\(dq"#, "~": #"\(ti"#, "…": "...",
        ]
        let lines = text.trimmingCharacters(in: .whitespaces).split(separator: "\n")
        return lines.map { ($0.first == "." ? #"\&"# : "") + $0.map { escapes[$0] ?? String($0) }.joined() }
            .joined(separator: "\n")
    }
}
