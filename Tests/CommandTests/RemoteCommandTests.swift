import Foundation
import PhotosCore
import PhotosRemote
import PhotosTestSupport
import Testing

/// Encryption, pruning and moving, through the real command and with real pictures.
@Suite struct RemoteCommandTests {
    private static let passphrase = ["PHOTOKIT_PASSPHRASE": "correct horse"]

    let first: Shell
    let second: Shell
    var remote: String { first.path("remote") }

    init() throws {
        first = try Shell()
        second = try Shell()
    }

    /// Imports three photos, gives the first words and a place, and returns its identifier.
    private func importWithASecret() throws -> String {
        let identifier = try first.importThree()[0]
        try first.run("set", identifier, "--caption", "Moonlight swim", "--location", "60.39123,5.32456")
        return identifier
    }

    /// The name and the bytes of every file under a folder.
    private func everything(in folder: String) throws -> Data {
        try FileManager.default.subpathsOfDirectory(atPath: folder).reduce(into: Data()) { all, name in
            all += Data(name.utf8) + (FileManager.default.contents(atPath: "\(folder)/\(name)") ?? Data())
        }
    }

    private func found(_ pieces: [String: Data], in folder: String) throws -> [String] {
        let bytes = try everything(in: folder)
        return pieces.filter { bytes.firstRange(of: $0.value) != nil }.keys.sorted()
    }

    /// What must not be found of a.jpg.
    private func secrets() throws -> [String: Data] {
        let words = ["caption": "Moonlight", "name": "a.jpg", "place": "60.39123"].mapValues { Data($0.utf8) }
        return words.merging(["picture": Data(try first.files.bytes("in/a.jpg"))]) { $1 }
    }

    @Test func aPruneLeavesNoWordOrPictureOfAPurgedPhoto() throws {
        let identifier = try importWithASecret()
        for shell in [first, second] { try shell.run("remote", "set", remote) }
        for shell in [first, second] { try shell.run("sync") }
        /// Each file and each thumbnail of the three photos starts as a JPEG does.
        func pictureCount() throws -> Int { try everything(in: remote).ranges(of: Data([0xFF, 0xD8, 0xFF])).count }
        #expect(try found(secrets(), in: remote).count == 4 && pictureCount() == 6)
        try first.run("delete", identifier)
        try first.run("purge")

        #expect(try first.attempt("remote", "prune").errors.contains("within their waiting time"))
        let blocked = try first.attempt("remote", "prune", "--now")
        #expect(blocked.status == 1 && blocked.errors.contains("photokit remote forget"))
        // The original still waits, and its EXIF has its name.
        #expect(try found(secrets(), in: remote) == ["name", "picture"] && pictureCount() == 5)
        #expect(try found(secrets(), in: remote + "/states") == [])
        try second.run("sync")
        #expect(try first.objects("remote", "prune", "--now").first?["prunedFiles"] as? Int == 1)
        #expect(try found(secrets(), in: remote) == [] && pictureCount() == 4)

        let third = try Shell()
        try third.run("remote", "set", remote)
        #expect(try third.objects("sync").first?["warnings"] as? [String] == [])
        let kept = try #require(third.objects("list").first?["id"] as? String)
        try third.run("image", kept, "--size", "16x16", "--output", third.path("kept.png"))
        let other = try #require(first.objects("remote", "devices").first { $0["isThisDevice"] as? Bool == false })
        try first.run("remote", "forget", #require(other["id"] as? String))
        #expect(try first.objects("remote", "devices").count == 2)
    }

    @Test func anEncryptedRemoteShowsNothingAndAPassphraseGetsAllBack() throws {
        _ = try importWithASecret()
        #expect(try first.attempt("remote", "set", remote, "--encrypt").errors.contains("set PHOTOKIT_PASSPHRASE"))
        let made = try first.attempt(["remote", "set", remote, "--encrypt"], environment: Self.passphrase)
        #expect(made.status == 0 && made.errors.contains("`photokit remote key`") && !made.errors.contains("AGE-"))
        try first.run("sync", "--repair")
        let key = try first.run("remote", "key")
        let hash = try SHA256.hash(first.files.bytes("in/a.jpg"))
        let more = [
            "key": Data(key.utf8), "hash": Data(hash.description.prefix(12).utf8), "raw hash": Data(hash.bytes),
            "any picture": Data("JFIF".utf8), "any entry": Data("asset\t".utf8),
        ]
        #expect(try found(secrets().merging(more) { $1 }, in: remote) == [])
        try first.run("export", "--all", "--sidecars", "--output", first.path("out"))
        try first.run("backup")
        for folder in ["out", "library/backups"] {
            #expect(try found(["key": Data(key.utf8)], in: first.path(folder)) == [])
        }

        let identity = try first.files.scratch.write("identity", Data(key.utf8)).path
        let objects = try FolderStore(root: FilePath(remote)).keys(prefix: "").filter { $0.description.contains("/") }
        let opened = try objects.map { try Tool.run("age", ["-d", "-i", identity, "\(remote)/\($0)"]).output }
        #expect(try opened.contains(Data(first.files.bytes("in/a.jpg"))))

        let before = try everything(in: remote)
        let wrong = try second.attempt(["remote", "set", remote], environment: ["PHOTOKIT_PASSPHRASE": "battery"])
        #expect(wrong.status == 1 && wrong.errors.contains("the passphrase is wrong"))
        #expect(try second.attempt("remote", "show").status == 1 && everything(in: remote) == before)
        #expect(try second.attempt(["remote", "set", remote], environment: Self.passphrase).status == 0)
        for command in [["sync"], ["download", "--all"], ["verify", "--read-remote"]] { try second.run(command) }
        #expect(try second.run("list", "--json") == first.run("list", "--json"))
    }

    @Test func thePassphraseChangesAndTheRecoveryKeyStandsInForIt() throws {
        _ = try first.importThree()
        #expect(try first.attempt(["remote", "set", remote, "--encrypt"], environment: Self.passphrase).status == 0)
        try first.run("sync")
        let files = try everything(in: remote + "/blobs")
        let changed = try first.attempt(["remote", "passphrase"], environment: ["PHOTOKIT_NEW_PASSPHRASE": "staple\n"])
        #expect(try changed.status == 0 && everything(in: remote + "/blobs") == files)
        #expect(try second.attempt(["remote", "set", remote], environment: Self.passphrase).status == 1)
        #expect(
            try second.attempt(["remote", "set", remote], environment: ["PHOTOKIT_PASSPHRASE": "staple"]).status == 0)

        let key = try first.run("remote", "key")
        try FileManager.default.removeItem(atPath: first.path("library/remote-keys"))
        try FileManager.default.removeItem(atPath: remote + "/key.age")
        #expect(try first.attempt("sync").errors.contains("its key is missing"))
        #expect(
            try first.attempt(["remote", "set", remote], environment: Self.passphrase).errors.contains("recovery key"))
        #expect(try first.attempt(["remote", "set", remote], environment: ["PHOTOKIT_PASSPHRASE": key]).status == 0)
        try first.run("sync")
    }

    @Test func aTerminalIsOfferedEncryptionAndShownTheKey() throws {
        // Each answer waits for its prompt, since a prompt for a passphrase drops what was typed ahead.
        let script = """
            (for line in '' sesame sesame; do
                until [ "$(grep -o 'Y/n\\|passphrase: \\|again: ' "$1" | wc -l)" -gt "${seen:=0}" ]; do sleep 0.1; done
                seen=$((seen + 1)); echo "$line"
            done) | script -qefc "$2 remote set $3 --library $4" "$1"
            """
        let log = try first.files.scratch.write("terminal", Data()).path
        let arguments = [log, try Tool.photokitPath, remote, first.path("library")]
        let shown = try Tool.run("sh", ["-c", script, "sh"] + arguments).text
        #expect(shown.contains("your photos are gone") && !shown.contains("sesame"))
        #expect(try shown.contains(first.run("remote", "key")))
    }

    @Test(.enabled(if: TestS3.endpoint != nil)) func aLibraryMovesToAnEncryptedBucketAndKeepsItsServer() throws {
        let identifier = try importWithASecret()
        let bucket = "s3://\(TestS3.bucket)/\(UUID())"
        let server = TestS3.environment(endpoint: try #require(TestS3.endpoint)).merging(Self.passphrase) { $1 }
        // Should the saved server be ignored, the proxy keeps the request on this machine.
        let forgetful = server.merging(["AWS_ENDPOINT_URL": "", "https_proxy": try #require(TestS3.endpoint)]) { $1 }
        func run(_ shell: Shell, _ environment: [String: String], _ commands: [String]...) throws {
            for command in commands {
                let outcome = try shell.attempt(command, environment: environment)
                try #require(outcome.status == 0, "\(command): \(outcome.errors)")
            }
        }
        try run(first, [:], ["remote", "set", remote], ["sync"], ["optimize", "--keep", "0"])
        try run(first, server, ["remote", "move", bucket, "--encrypt"])
        try FileManager.default.removeItem(atPath: remote)
        try run(first, forgetful, ["delete", identifier], ["purge"], ["remote", "prune", "--now"])
        try run(second, server, ["remote", "set", bucket])
        try run(second, forgetful, ["sync"], ["export", "--all", "--network", "--output", second.path("out")])
        try run(second, forgetful, ["download", "--all"], ["optimize", "--keep", "0"], ["verify", "--read-remote"])
        #expect(
            try second.initials().sorted() == ["b", "c"]
                && second.files.bytes("out/b.jpg") == first.files.bytes("in/b.jpg"))
    }

    @Test func whoeverGivesAPassphraseIsToldOfAPlainRemote() throws {
        for shell in [first, second] {
            let outcome = try shell.attempt(["remote", "set", remote], environment: Self.passphrase)
            #expect(outcome.status == 0 && outcome.errors.contains("is not encrypted"))
        }
    }

    @Test func badSettingsAreRefused() throws {
        for (key, value) in [("bandwidth", "5"), ("bandwidth", "fast"), ("storage-class", "ICE")] {
            #expect(try first.attempt("config", key, value).errors.contains("'\(value)' is not a"))
        }
        try first.run("config", "bandwidth", "2MB/s")
    }
}
