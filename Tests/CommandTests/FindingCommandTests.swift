import Foundation
import PhotosTestSupport
import Testing

/// What works, and what is said, with no model installed.
@Suite struct FindingCommandTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    private func attempt(_ words: String...) throws -> Tool.Outcome {
        try shell.attempt(words, environment: ["PHOTOKIT_MODELS": shell.path("models")])
    }

    @Test func eachCommandSaysWhatIsMissing() throws {
        let ids = try shell.importThree()
        for outcome in [try attempt("analyze"), try attempt("list", "--like", "a dog")] {
            #expect(outcome.status == 1 && outcome.errors.contains("photokit models install"))
        }
        #expect(try attempt("list", "--like-asset", ids[0]).errors.contains("has not been analysed"))
        #expect(try attempt("list", "--search", "castle").errors.contains("photokit models install"))
        #expect(
            try Shell.objects(in: attempt("models", "list", "--json").text).map { $0["installed"] as? Bool } == [
                false, false, false,
            ])
        let install = try attempt("models", "install", "--from", shell.path(""))
        #expect(install.status == 1 && install.errors.contains("lacks model.safetensors and tokenizer.model"))
    }

    @Test(arguments: [["delete"], ["purge"], ["set", "--favorite", "true"], ["person", "tag", "Ada"]])
    func aChangeByContentNeedsALimit(command: [String]) throws {
        let outcome = try shell.attempt(command + ["--like", "a dog"])
        #expect(outcome.status == 2 && outcome.errors.contains("--limit N"))
    }

    @Test func peopleCanBeTaggedByHand() throws {
        let ids = try shell.importThree()
        func people(_ options: String...) throws -> [String] {
            try Shell.objects(in: shell.run(["people", "--json"] + options)).map {
                "\($0["name"] as? String ?? "-") \(($0["assets"] as? [String])?.count ?? 0)"
            }
        }
        try shell.run("person", "tag", "Ada", ids[0], ids[1])
        try shell.run("person", "add", "ada", ids[2])
        try shell.run("person", "split", "Ada", ids[2], "--name", "Bo")
        try shell.run("person", "remove", "Ada", ids[1])
        #expect(try people() == ["Ada 1", "Bo 1"])
        #expect(try shell.objects("show", ids[2]).first?["people"] as? [String] == ["Bo"])
        #expect(try shell.attempt("person", "remove", "Bo", ids[0]).status == 1)
        try shell.run("person", "merge", "Bo", "Ada")
        try shell.run("person", "hide", "Bo")
        #expect(try people() == [] && people("--all") == ["Bo 2"])
        try shell.run("undo")
        try shell.run("undo")
        #expect(try people() == ["Ada 1", "Bo 1"])
    }
}
