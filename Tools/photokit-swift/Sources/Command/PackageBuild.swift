import Foundation

/// One run of `build`, `test` or `run`.
struct PackageBuild {
    private let verb: Options.Verb
    private let options: Options
    private let sdk: SDK
    private let folder: URL
    private let scratch: URL

    /// Holds the shadows and all else that SwiftPM does not know of.
    private var workFolder: URL { scratch / "photokit" }

    init(_ verb: Options.Verb, options: Options, sdk: SDK) throws {
        self.verb = verb
        self.options = options
        self.sdk = sdk
        folder = try options.packageFolder ?? Self.enclosingPackage()
        guard (folder / "Package.swift").exists else {
            let isXcodeProject = (try? folder.entries())?.contains { $0.hasSuffix(".xcodeproj") } == true
            let advice = isXcodeProject ? ". An Xcode project cannot be built: put its models in a package" : ""
            throw Failure("there is no Package.swift in \(folder.path)\(advice)")
        }
        scratch = options.scratchFolder ?? folder / ".build"
    }

    func run() throws {
        // A program may run for days, and must not hold up the next build.
        try lock(workFolder, outlastsExecute: verb != .run)
        let graph = try PackageGraph(root: folder, platform: options.platform, workFolder: workFolder)
        let buildsTests = verb == .test || options.passedOn.contains("--build-tests")
        let needed = graph.neededTargets(named: options.chosenNames, includingTests: buildsTests)
        let shadow = Shadow(of: graph, sdk: sdk, in: workFolder / "shadows")
        try shadow.write(needing: needed, options: options)

        var home: Home?
        if verb == .test {
            // It stays until the next run, so that it can be looked at after a failure.
            let library = workFolder / "test-library"
            try library.remove()
            setenv("PHOTOKIT_LIBRARY", library.path, 1)
            home = try Home(forTestsIn: workFolder)
        } else if verb == .run, graph.platform == .iOS {
            home = try Home(forProgram: folder.lastPathComponent)
        }
        let homeOptions = try home?.swiftPMArguments(for: verb, in: workFolder) ?? []
        let places = ["--package-path", shadow.folder(of: graph.root).path, "--scratch-path", scratch.path]
        // These are built first, with their output tidied. SwiftPM itself then has nothing more to say about them.
        if !options.passedOn.contains(where: ["--skip-build", "--show-bin-path"].contains) {
            for target in shadow.targetsWithMainFiles(among: needed) {
                // Swift Build compiles a target once more for the product that is run.
                let product = verb == .run ? options.chosenNames.first : nil
                let choice = product.map { ["--product", $0] } ?? ["--target", target]
                try SwiftPM.build(places + options.buildOptions + choice)
            }
        }
        let arguments = options.passedOn.indices.map { index in
            let namesTarget = index > 0 && options.passedOn[index - 1] == "--target"
            return namesTarget ? shadow.newName(ofTarget: options.passedOn[index]) : options.passedOn[index]
        }
        try execute("swift", arguments: ["swift", verb.rawValue] + places + homeOptions + arguments)
    }

    private static func enclosingPackage() throws -> URL {
        let current = URL(resolving: FileManager.default.currentDirectoryPath)
        let outwards = sequence(first: current) { $0.path == "/" ? nil : $0.deletingLastPathComponent() }
        return outwards.first { ($0 / "Package.swift").exists } ?? current
    }
}
