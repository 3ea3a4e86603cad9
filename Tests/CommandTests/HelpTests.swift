import Foundation
import PhotosTestSupport
import Testing

struct HelpTests {
    private let shell: Shell

    init() throws { shell = try Shell() }

    @Test func theVersionIsThreeNumbers() throws {
        #expect(try shell.run("--version").wholeMatch(of: /photokit \d+\.\d+\.\d+/) != nil)
    }

    @Test(arguments: [
        (["al"], "album albums"), (["album", "re"], "remove rename"), (["help", "imp"], "import"),
        (["--v"], "--version"), (["import", "--al"], "--album --albums-from-folders"), (["import", "--album", ""], ""),
        (["export", "--by", ""], "date album"), (["export", "--by", "="], "date album"),
        (["set", "--favorite", "=", "t"], "true"), (["completions", "z"], "zsh"), (["album", "create", ""], ""),
        (["serve", ""], "--host --port --new-token --no-sync --tls-cert --tls-key --routes --library --user --help"),
        (["frobnicate", ""], ""),
    ])
    func completesWords(line: [String], words: String) throws {
        let lines = try shell.run(["--complete"] + line).split(separator: "\n")
        #expect(lines.map { $0.prefix { $0 != "\t" } }.joined(separator: " ") == words)
        #expect(!FileManager.default.fileExists(atPath: shell.path("library")))
    }

    @Test(arguments: [
        ["import", ""], ["import", "--", "--"], ["list", "--library", "a"], ["image", "--output=a"],
        ["remote", "set", ""],
    ])
    func leavesFilesToTheShell(line: [String]) throws {
        let outcome = try shell.attempt(["--complete"] + line)
        #expect(outcome.status == 1 && outcome.output.isEmpty && outcome.errors.isEmpty)
    }

    @Test func theManualHasEachCommandAndEscapesItsText() throws {
        let manual = try shell.run("manual")
        #expect(
            try manual.ranges(of: "\n.SS ").count == shell.run("--help").ranges(of: #/\n  [a-z]+( [a-z]+)?  /#).count)
        #expect(manual.contains(#"\fB\-\-where FORMAT\fR"#) && manual.contains(#"\(aqfavorite == YES\(aq"#))
        #expect(manual.unicodeScalars.allSatisfy { $0.isASCII })
    }
}
