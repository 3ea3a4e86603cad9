import Foundation

/// A home folder for a run of tests or for an iOS program, as an app has a container of its own.
///
/// Code for iOS freely empties its documents, its caches, its temporary files and its application support. On Linux
/// those are the person's own folders, and the last one holds their library.
struct Home {
    private let folder: URL
    /// What the program must be told, since its home no longer leads there.
    private var sharedPlaces: [String: String] = [:]

    /// The variables from which Foundation takes its folders, each with its place in the home.
    private static let places: KeyValuePairs = [
        "HOME": "", "CFFIXED_USER_HOME": "", "TMPDIR": "/tmp", "XDG_CACHE_HOME": "/.cache",
        "XDG_CONFIG_HOME": "/.config", "XDG_DATA_HOME": "/.local/share",
    ]

    /// An empty home for a run of tests.
    init(forTestsIn workFolder: URL) throws {
        folder = workFolder / "test-home"
        try folder.remove()
        try makeFolders()
    }

    /// The home of an iOS program, which stays from run to run. The program still has the person's library and
    /// models.
    init(forProgram name: String) throws {
        let shared = try FileManager.default.url(
            for: .applicationSupportDirectory, in: .userDomainMask, appropriateFor: nil, create: false)
        let ours = shared / "photokit"
        folder = ours / "programs" / name
        for (variable, place) in ["PHOTOKIT_LIBRARY": "library", "PHOTOKIT_MODELS": "models"]
        where ProcessInfo.processInfo.environment[variable, default: ""].isEmpty {
            sharedPlaces[variable] = (ours / place).path
        }
        try makeFolders()
    }

    /// Moves this process into the home, for the program that is about to replace it.
    func enter() { for (name, value) in variables { setenv(name, value, 1) } }

    /// Returns the arguments that make `swift test` or `swift run` start the user's code in the home. SwiftPM and git
    /// keep the real one, for their caches and settings.
    func swiftPMArguments(for verb: Options.Verb, in workFolder: URL) throws -> [String] {
        let runner: [String: Any] = ["path": "/usr/bin/env", "extraCLIOptions": variables.map { "\($0)=\($1)" }]
        // `swift run` starts a program through the toolset's debugger, if it names one.
        let tools: [String: Any] = ["schemaVersion": "1.0", verb == .test ? "testRunner" : "debugger": runner]
        let toolset = workFolder / "\(verb.rawValue)-toolset.json"
        try toolset.update(JSONSerialization.data(withJSONObject: tools, options: .sortedKeys))
        return ["--toolset", toolset.path]
    }

    private var variables: [(name: String, value: String)] {
        Self.places.map { ($0, folder.path + $1) } + sharedPlaces.sorted(by: <).map { ($0, $1) }
    }

    private func makeFolders() throws {
        for place in Self.places.map(\.value) + ["/Documents"] {
            try URL(fileURLWithPath: folder.path + place).makeFolder()
        }
    }
}
