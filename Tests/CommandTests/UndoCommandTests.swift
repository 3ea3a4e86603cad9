import Foundation
import PhotosTestSupport
import Testing

@Suite struct UndoCommandTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    /// All that `list` and `albums` say, apart from when it was changed.
    private func state() throws -> [String] {
        try (shell.objects("list", "--all") + shell.objects("albums")).map { object in
            let lasting = object.filter { !["modificationDate", "trashedDate"].contains($0.key) }
            let json = try JSONSerialization.data(withJSONObject: lasting, options: .sortedKeys)
            return String(decoding: json, as: UTF8.self)
        }
    }

    @Test func eachChangeIsTakenBackInTurn() throws {
        let ids = try shell.importThree()
        let commands = [
            ["set", "--all", "--date", "2001-01-01 12:00", "--location", "52.5,13.4"],
            ["set", ids[0], "--caption", "One", "--title", "T", "--rating", "3", "--add-keyword", "k"],
            ["set", ids[1], "--favorite", "true"],
            ["album", "create", "Trips/2025/Oslo"],
            ["album", "add", "Trips/2025/Oslo", "--all"],
            ["album", "move", "Trips/2025/Oslo", ids[2], "--to", "0"],
            ["album", "cover", "Trips/2025/Oslo", ids[1]],
            ["album", "remove", "Trips/2025/Oslo", ids[0]],
            ["album", "rename", "Trips/2025/Oslo", "Bergen"],
            ["album", "move", "Trips/2025/Bergen", "Trips"],
            ["delete", ids[1]],
            ["restore", ids[1]],
            ["set", ids[2], "--hidden", "true"],
            ["album", "delete", "Trips"],
        ]
        let states = try commands.map { command in
            let before = try state()
            try shell.run(command)
            return before
        }
        let summaries = try shell.objects("undo", "--list").compactMap { $0["summary"] as? String }
        #expect(summaries.count == commands.count)
        #expect(summaries.first?.hasPrefix("deleted the folder Trips") == true)
        #expect(summaries.last == "changed the date, location of 3 assets")
        for (command, before) in zip(commands, states).reversed() {
            try shell.run("undo")
            #expect(try state() == before, "\(command)")
        }
        #expect(try shell.attempt("undo").errors.contains("nothing to undo"))
        try shell.run("verify")
    }

    @Test func aDeletedAlbumComesBackOnEveryDevice() throws {
        _ = try shell.importThree()
        let other = try Shell()
        for command in [["album", "create", "Trip"], ["album", "add", "Trip", "--all"]] { try shell.run(command) }
        for device in [shell, other] { try device.run("remote", "set", shell.path("remote")) }
        for command in [["album", "delete", "Trip"], ["undo"]] {
            try shell.run("sync")
            try shell.run(command)
        }
        for device in [shell, other] { try device.run("sync") }
        #expect(try other.initials("--album", "Trip") == "abc")
    }

    @Test func whatHasChangedSinceOrIsPurgedStaysAndIsReported() throws {
        let ids = try shell.importThree()
        let other = try Shell()
        try shell.run("set", "--all", "--caption", "ours")
        for device in [shell, other] { try device.run("remote", "set", shell.path("remote")) }
        for device in [shell, other] { try device.run("sync") }
        try other.run("set", ids[0], "--caption", "theirs")
        for command in [["delete", ids[1]], ["purge"], ["sync"]] { try other.run(command) }
        try shell.run("sync")

        let outcome = try shell.attempt("undo")
        #expect(outcome.status == 1 && outcome.errors.contains("2 items"))
        #expect(try shell.initials("--where", "caption == 'theirs'") == "a")
        #expect(try shell.initials("--where", "caption == nil") == "c")
    }

    @Test func anImportIntoANewAlbumIsNoStep() throws {
        try shell.files.jpeg("in/a.jpg")
        try shell.run("import", shell.path("in"), "--album", "Trips/2025")
        #expect(try shell.attempt("undo").errors.contains("nothing to undo"))
        #expect(try shell.initials("--album", "Trips/2025") == "a")
    }

    @Test func datesAndPlacesGoBackToWhatTheFilesState() throws {
        let position = ["-GPSLatitude=60.39", "-GPSLatitudeRef=N", "-GPSLongitude=5.32", "-GPSLongitudeRef=E"]
        try shell.files.picture("in/exif.jpg", ["-DateTimeOriginal=2010:03:04 12:30:00"] + position)
        try shell.files.jpeg("in/undated.jpg")
        try shell.files.jpeg("in/sidecar.jpg", taken: "2024:05:01 10:00:00")
        let tags = ["-XMP:DateTimeOriginal=1999:12:31 23:00:00", "-XMP:GPSLatitude=10", "-XMP:GPSLongitude=20"]
        try Tool.run("exiftool", ["-q", "-n"] + tags + [shell.path("in/sidecar.jpg.xmp")])
        try shell.run("import", shell.path("in"))
        let stated = try state()
        let other = try Shell()
        for device in [shell, other] { try device.run("remote", "set", shell.path("remote")) }
        for device in [shell, other] { try device.run("sync") }

        for shift in ["1h", "2h"] {
            try shell.run("set", "--all", "--date", "2001-01-01", "--shift", shift, "--location", "1,2")
        }
        for device in [shell, other] { try device.run("sync") }
        try shell.run("set", "--all", "--date", "original", "--location", "original")
        #expect(try state() == stated)

        // This device has to download the file.
        try other.run("set", "--search", "exif", "--date", "original", "--location", "original")
        #expect(try other.initials("--where", "creationDate < '2011-01-01' AND latitude > 60") == "e")
    }

    @Test(arguments: [["set", "--all", "--favorite", "true"], ["delete", "--all"], ["purge"]])
    func aTerminalIsAskedBeforeManyAssetsChange(command: [String]) throws {
        for number in 0..<10 { try shell.files.jpeg("in/\(number).jpg") }
        try shell.run("import", shell.path("in"))
        if command == ["purge"] { try shell.run("delete", "--all") }
        func atTerminal(_ words: [String], answering answer: String) throws -> Tool.Outcome {
            let line = try ([Tool.photokitPath] + words + ["--library", shell.path("library")]).map { "'\($0)'" }
            let script = #"echo "$1" | script --quiet --return --command "$2" /dev/null"#
            return try Tool.attempt("sh", ["-c", script, "sh", answer, line.joined(separator: " ")])
        }
        let before = try state()
        let refused = try atTerminal(command, answering: "")
        #expect(refused.status == 1 && refused.text.contains("10 assets"))
        #expect(try state() == before)
        let accepted =
            try command[0] == "set"
            ? atTerminal(command + ["--yes"], answering: "n") : atTerminal(command, answering: "y")
        #expect(try accepted.status == 0 && state() != before)
    }
}
