import Photos

/// Finds the command, runs it, and turns what happens into an exit status.
enum CommandLineTool {
    static func run(_ words: [String]) -> Int32 {
        // `duplicates merge` follows `duplicates` in the list, and is the better match.
        guard let command = Command.all.last(where: { words.starts(with: $0.words) }) else {
            return runWithoutCommand(words)
        }
        do {
            let arguments = try Arguments(Array(words.dropFirst(command.words.count)), for: command)
            if arguments.has(.help) { Terminal.print(command.help) } else { try command.run(arguments) }
            try Terminal.flushOrThrow()
            return 0
        } catch let error as UsageError {
            Terminal.printError("\(error.message)\nSee `photokit \(command.name) --help`.")
            return 2
        } catch is PartialFailure {
            return 1
        } catch {
            let message = (error as? any LocalizedError)?.errorDescription ?? error.localizedDescription
            Terminal.printError(message.namingNetworkFlag)
            return 1
        }
    }

    /// Handles words that start with no command: completion, the version, help, an option inside a two-word command, or
    /// a mistake.
    private static func runWithoutCommand(_ words: [String]) -> Int32 {
        guard let first = words.first else {
            Terminal.note(overview(of: Command.all))
            return 2
        }
        if first == Completion.request { return Completion.answer(Array(words.dropFirst())) }
        if words == ["--\(Option.version.name)"] {
            Terminal.print("photokit \(version)")
            return 0
        }
        if first == "help", words.count > 1 { return run(words.dropFirst() + ["--help"]) }
        let group = Command.all.filter { $0.words[0] == first }
        // Options may stand anywhere after the command, so also before the word that completes it.
        if let index = words.indices.dropFirst().first(where: { index in
            group.contains { $0.words.last == words[index] }
        }) {
            return run([first, words[index]] + words[1..<index] + words[(index + 1)...])
        }
        if words.contains(where: ["help", "--help", "-h"].contains) && (words.count == 1 || !group.isEmpty) {
            Terminal.print(overview(of: group.isEmpty ? Command.all : group))
            return 0
        }
        Terminal.printError(
            group.isEmpty ? unknownCommandMessage(first) : incompleteCommandMessage(words, group: group))
        return 2
    }

    private static func unknownCommandMessage(_ word: String) -> String {
        let otherNames = [
            "ls": "list", "find": "list", "search": "list", "rm": "delete", "remove": "delete", "trash": "delete",
            "add": "import", "info": "show", "version": "--version",
        ]
        let names = Command.all.map { $0.words[0] }
        let guess = otherNames[word] ?? word.closest(among: names + ["help", "--help", "--version"])
        let hint = guess.map { ". Did you mean '\($0)'?" }
        return "there is no command '\(word)'\(hint ?? "")\nSee `photokit --help`."
    }

    /// The message for the first word of a command that has two.
    private static func incompleteCommandMessage(_ words: [String], group: [Command]) -> String {
        let choices = group.compactMap(\.words.last)
        let hint = words.dropFirst().first?.closest(among: choices).map { ". Did you mean '\(words[0]) \($0)'?" }
        return "\(words[0]) needs one of: \(choices.joined(separator: ", "))\(hint ?? "")"
    }

    private static func overview(of commands: [Command]) -> String {
        """
        Usage: photokit COMMAND [--library DIR] …
               photokit --version

        \(Table(commands.map { ["  " + $0.name, $0.summary] }).text)

        Each command has --help. For example:
          \(commands[0].example)
        """
    }
}

/// The command was mistyped. Exit status 2.
struct UsageError: Error {
    let message: String

    init(_ message: String) { self.message = message }
}

/// The command could not be carried out. Exit status 1.
struct Failure: LocalizedError, CustomStringConvertible {
    let description: String
    var errorDescription: String? { description }

    init(_ message: String) { description = message }
}

/// Some items failed, and each has been reported. Exit status 1.
struct PartialFailure: Error {}
