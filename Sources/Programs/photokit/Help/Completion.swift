/// What may come next on a command line. The shells ask at each Tab, so their scripts know no command or option.
struct Completion {
    /// The first word of such a question. The line's words follow, and last the one being typed, which may be empty.
    static let request = "--complete"

    /// Each is a word, and perhaps a tab and what it means.
    private(set) var lines: [String] = []
    private(set) var wantsFiles = false

    init(after typed: [String], current: String) {
        // Bash makes a word of the = in --name=value.
        let typed = typed.filter { $0 != "=" }.drop { $0 == "help" }
        if let command = Command.all.first(where: { typed.starts(with: $0.words) }) {
            complete(command, after: typed.dropFirst(command.words.count), current: current == "=" ? "" : current)
        } else {
            offerCommands(after: Array(typed))
        }
        if current != "=" { lines.removeAll { !$0.hasPrefix(current) } }
    }

    private mutating func offerCommands(after typed: [String]) {
        let commands = Command.all.filter { $0.words.starts(with: typed) }
        for (word, group) in Dictionary(grouping: commands, by: { $0.words[typed.count] }) {
            let rest = group.flatMap { $0.words.dropFirst(typed.count + 1) }
            lines.append("\(word)\t\(rest.isEmpty ? group[0].summary : rest.joined(separator: ", "))")
        }
        lines.sort()
        if typed.isEmpty { offer([.help, .version]) }
    }

    /// Offers what may follow a command's name: an option's values, the command's options, or its operands.
    private mutating func complete(_ command: Command, after typed: ArraySlice<String>, current: String) {
        /// The command's option that `word` names, if that option takes a value.
        func option(_ word: String?) -> Option? {
            command.allOptions.first { $0.valueName != nil && "--\($0.name)" == word }
        }
        let beforeEquals = current.firstIndex(of: "=").map { String(current[..<$0]) }
        if typed.contains("--") {
            wantsFiles = command.takesFiles
        } else if let option = option(typed.last) ?? option(beforeEquals) {
            offerChoices(option.valueName == "BOOL" ? "true|false" : option.valueName ?? "")
            wantsFiles = option.takesFile
        } else if current.hasPrefix("-") || command.operands.isEmpty {
            offer(command.allOptions)
        } else {
            offerChoices(command.operands)
            wantsFiles = command.takesFiles
        }
    }

    /// Adds a completion line for each option.
    private mutating func offer(_ options: [Option]) { lines += options.map { "--\($0.name)\t\($0.summary)" } }

    /// Adds a completion line for each choice that a value's name lists.
    ///
    /// - Parameter name: A value's name in the help, which lists its choices if it has the form `date|album`.
    private mutating func offerChoices(_ name: String) {
        if name.contains("|"), !name.contains(" ") { lines += name.split(separator: "|").map(String.init) }
    }

    /// Prints the lines. The exit status is 1 if the shell should offer files.
    static func answer(_ words: [String]) -> Int32 {
        let completion = Completion(after: words.dropLast(), current: words.last ?? "")
        completion.lines.forEach(Terminal.print)
        return completion.wantsFiles ? 1 : 0
    }
}
