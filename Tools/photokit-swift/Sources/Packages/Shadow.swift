import Foundation

/// Copies of the packages of a graph that SwiftPM can build on Linux. The originals are only read.
struct Shadow {
    private let graph: PackageGraph
    private let sdk: SDK
    private let parent: URL

    private static let objectiveCEndings = [".m", ".mm"]

    init(of graph: PackageGraph, sdk: SDK, in parent: URL) {
        self.graph = graph
        self.sdk = sdk
        self.parent = parent
    }

    /// SwiftPM takes a package's identity from the name of its folder.
    func folder(of package: UserPackage) -> URL { parent / package.identity }

    /// A target that is called like one of OpenPhotoKit's own modules is built under another name.
    func newName(ofTarget name: String) -> String { sdk.hasOwnModule(named: name) ? name + "_" : name }

    /// The compiler warns of a `#sourceLocation` that names another file of the same name, so a copy is called
    /// otherwise.
    static func newPath(for path: String) -> String { path.dropLast("swift".count) + "shadow.swift" }

    /// The `needed` targets that have a file which must keep its name, and so draws that warning.
    func targetsWithMainFiles(among needed: Set<String>) -> [String] {
        graph.root.sources.values.filter { needed.contains($0.module) && graph.root.needsItsName($0) }
            .map { newName(ofTarget: $0.module) }.sorted()
    }

    /// Writes every shadow. Throws the problems of the `needed` targets, all at once.
    func write(needing needed: Set<String>, options: Options) throws {
        let everything = graph.packages.flatMap { $0.sources.sorted { $0.key < $1.key }.map(\.value) }
        var omissions = Omissions(among: everything)
        try omissions.exclude(options.exclusions, in: graph.root)
        if options.leavesOutViews { omissions.add(ViewFiles(among: everything).reasons) }
        omissions.addDependents()
        let kept = everything.filter { !omissions.contains($0) }

        let targetNames = graph.packages.flatMap { $0.paths.keys }
        let renamed = Dictionary(targetNames.map { ($0, newName(ofTarget: $0)) }) { first, _ in first }
        let advice = ". To leave out such files, and those that use them, give --without-views"
        let problems = ViewFiles(among: kept).problems(advice: advice) + Rewriter(kept, modules: renamed).rewrite()
        let lines = problems.filter { needed.contains($0.module) }.map(\.description) + foreignTargets(among: needed)
        guard lines.isEmpty else { throw Failure(lines: lines) }
        omissions.report(in: needed, relativeTo: graph.root.folder)

        for package in graph.packages { try write(package, without: omissions) }
        try Self.copySettings(
            from: graph.root.folder, versions: graph.resolvedVersions ?? graph.root.folder / "Package.resolved",
            to: folder(of: graph.root))
    }

    /// Copies a package's mirrors, and its resolved versions whenever those have changed. SwiftPM adds to the latter.
    static func copySettings(from package: URL, versions: URL, to folder: URL) throws {
        let mirrors = ".swiftpm/configuration/mirrors.json"
        if let contents = try? Data(contentsOf: package / mirrors) {
            try (folder / mirrors).update(contents)
        } else {
            try (folder / mirrors).remove()
        }
        let lastCopy = folder / ".swiftpm/copied-versions"
        guard let contents = try? Data(contentsOf: versions), contents != (try? Data(contentsOf: lastCopy)) else {
            return
        }
        try (folder / "Package.resolved").update(contents)
        try lastCopy.update(contents)
    }

    /// Errors for the targets that no rewriting can help.
    private func foreignTargets(among needed: Set<String>) -> [String] {
        graph.packages.flatMap { package in
            package.manifest.targets.filter { needed.contains($0.name) }.compactMap { target -> String? in
                if target.kind == .binary, target.path.hasSuffix(".xcframework") {
                    return "\((package.folder / target.path).path): error: this is compiled for Apple's systems"
                }
                let file = package.paths[target.name]?.first { Self.objectiveCEndings.contains(where: $0.hasSuffix) }
                return file.map { "\((package.folder / $0).path): error: Objective-C cannot be compiled on Linux" }
            }
        }
    }

    private func write(_ package: UserPackage, without omissions: Omissions) throws {
        var manifest = package.manifest
        var mirror = FolderMirror(from: package.folder, to: folder(of: package))
        for target in package.manifest.targets where !package.sources(of: target.name).isEmpty {
            let all = package.sources(of: target.name)
            let kept = all.filter { !omissions.contains($0) }
            mirror.copiedFolders.append(target.path)
            manifest.addSDK(sdk, toTarget: target.name, for: kept)
            manifest.addAssetCatalogs(to: target.name, among: package.paths[target.name, default: []])
            if target.kind == .executable, all.contains(where: { omissions.contains($0) && $0.isEntryPoint }) {
                manifest.turnIntoLibrary(target.name)
            }
            let newName = newName(ofTarget: target.name)
            if newName != target.name { manifest.renameTarget(target.name, to: newName) }
        }
        for (path, source) in package.sources {
            // A file that is left out stays as an empty one, so that its target can still be imported.
            let isOmitted = omissions.contains(source)
            let newPath = package.needsItsName(source) && !isOmitted ? path : Self.newPath(for: path)
            mirror.replacements[path] = .some(nil)
            mirror.replacements[newPath] = isOmitted ? Data() : source.rewritten()
            if newPath != path { manifest.renameSource(path, as: Self.newPath) }
        }
        for index in manifest.dependencies.indices {
            let shadowed = graph.packages.dropFirst().first { $0.identity == manifest.dependencies[index].identity }
            if let shadowed { manifest.dependencies[index].path = folder(of: shadowed).path }
        }
        mirror.replacements["Package.swift"] = Data(manifest.text.utf8)
        try mirror.update()
    }
}

extension Manifest {
    /// Xcode takes asset catalogs as resources without being told.
    fileprivate mutating func addAssetCatalogs(to name: String, among paths: [String]) {
        guard let index = targets.firstIndex(where: { $0.name == name }) else { return }
        for path in paths where path.hasSuffix(".xcassets") {
            let relative = "".appendingPath(String(path.dropFirst(targets[index].path.count)))
            targets[index].resources.append((relative, ".copy(\(relative.literal))"))
        }
    }

    /// Follows a file's new name in the targets that list their sources.
    fileprivate mutating func renameSource(_ path: String, as rename: (String) -> String) {
        for (index, target) in targets.enumerated() {
            targets[index].sources = target.sources?.map { target.path.appendingPath($0) == path ? rename($0) : $0 }
        }
    }

    /// For an app whose entry point is a view. Its models can still be tested.
    fileprivate mutating func turnIntoLibrary(_ name: String) {
        for index in targets.indices where targets[index].name == name { targets[index].kind = .regular }
        products.removeAll { $0.kind == "executable" && $0.targets.contains(name) }
    }
}
