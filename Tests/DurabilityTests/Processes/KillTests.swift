import Foundation
import PhotosCore
import PhotosEngine
import PhotosRemote
import PhotosTestSupport
import Testing

@Suite struct KillTests {
    /// The files that an import's report vouches for. The last line may be cut short.
    private func acknowledged(by outcome: Tool.Outcome) -> [String] {
        outcome.output.split(separator: UInt8(ascii: "\n")).compactMap { line in
            let entry = try? JSONSerialization.jsonObject(with: line) as? [String: Any]
            return entry?["asset"] is String ? (entry?["path"] as? String).map { FilePath($0).name } : nil
        }
    }

    /// Each command is killed somewhere within the time that it last needed.
    @Test func killsAtRandomMomentsLoseNothing() throws {
        var kills = 0
        var round = 0
        var random = SeededRandom(seed: 9)
        var lengths: [String: Double] = [:]
        while kills < (isLongRun ? 500 : 12) {
            let world = try World()
            var kept: Set<String> = []
            try #require(world.run("photokit", ["remote", "set", world.remote.description]).status == 0)
            for _ in 0..<(isLongRun ? 6 : 1) {
                round += 1
                let names = (0..<12).map { "\(round)-\($0).jpg" }
                for name in names { try world.scratch.write("\(round)/\(name)", World.photo(name)) }
                func identifier(_ name: String) throws -> String { try world.open().asset(name).uuid }
                let commands: [() throws -> [String]] = [
                    { ["import", world.scratch.url("\(round)").path, "--album", "Round \(round)", "--json"] },
                    { ["set", "--all", "--caption", "round \(round)"] },
                    { ["edit", try identifier(names[0]), "--rotate", "90"] },
                    { ["sync"] }, { ["optimize", "--keep", "0"] }, { ["optimize", "--off"] },
                    { ["download", "--all"] },
                    { ["delete", try identifier(names[1])] }, { ["purge"] }, { ["verify", "--repair"] },
                ]
                for command in commands {
                    let words = try command()
                    if words[0] == "purge" { kept.remove(names[1]) }
                    if let length = lengths[words[0]] {
                        let outcome = try world.photokit(
                            words, signal: "KILL", after: .random(in: 0.1 * length...length, using: &random))
                        kept.formUnion(acknowledged(by: outcome))
                        try check(world, holds: kept, after: words)
                        if outcome.status == 0 { continue }
                        try #require(outcome.status == 128 + SIGKILL, "\(words): \(outcome.errors)")
                        kills += 1
                    }
                    let start = Date()
                    let outcome = try world.run("photokit", words)
                    lengths[words[0]] = -start.timeIntervalSinceNow
                    try #require(
                        outcome.status == 0 || words[0] == "delete", "\(words): \(outcome.errors) \(outcome.text)")
                    kept.formUnion(acknowledged(by: outcome))
                }
                try check(world, holds: kept, after: [])
                #expect(try world.open().allAssets().count == kept.count && kept.count % 11 == 0)
            }
            #expect(eventually { world.processes(named: "worker").isEmpty })
        }
        if isLongRun { print("\(kills) kills in \(round) rounds") }
    }

    private func check(_ world: World, holds names: Set<String>, after words: [String]) throws {
        try #require(world.verify().map(\.description) == [], "after \(words)")
        let library = try world.open()
        let assets = try library.allAssets().filter { names.contains($0.filename) }
        try #require(assets.count == names.count, "after \(words)")
        for asset in assets {
            let original = try library.read { try $0.resources(of: asset.id) }[0]
            let hash = try SHA256.hash(World.photo(asset.filename))
            try #require(original.blob?.hash == hash)
        }
        if words.first == "set" { try #require(Set(assets.map { $0.caption == words[3] }).count == 1) }
    }

    @Test func controlCEndsAnImportAtOnceAndCleanly() throws {
        let world = try World()
        let count = 3000
        for number in 0..<count { try world.scratch.write("in/\(number).jpg", World.photo("\(number).jpg")) }
        let running = Background { try world.run("photokit", ["import", world.scratch.url("in").path, "--json"]) }
        try #require(eventually { !world.processes(named: "worker").isEmpty })
        for id in Set(world.processes(named: "photokit")).subtracting(world.processes(named: "worker")) {
            kill(id, SIGINT)
        }

        let outcome = try running.wait()
        let names = acknowledged(by: outcome)
        #expect(outcome.status == 1 && names.count < count / 2, "\(outcome.errors)")
        #expect(try world.open().allAssets().count == names.count)
        #expect(try world.layout.staging.allFiles().isEmpty)
        try check(world, holds: Set(names), after: [])
        #expect(eventually { world.processes(named: "worker").isEmpty })
    }
}
