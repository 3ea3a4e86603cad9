import Foundation

/// Runs one Swift file, as the only source of a package that is kept in the project's build folder.
struct ScriptBuild {
    private let file: URL
    private let options: Options
    private let sdk: SDK
    /// The program's name, under which the library's owner grants it access.
    private let name: String
    private let folder: URL

    init(_ file: URL, options: Options, sdk: SDK) {
        self.file = file
        self.options = options
        self.sdk = sdk
        name = String(file.deletingPathExtension().lastPathComponent.map { $0.isLetter || $0.isNumber ? $0 : "-" })
        // FNV-1a, since Swift's own hashes differ from run to run.
        let hash = file.path.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        folder = sdk.checkout / ".build/scripts" / String(hash, radix: 16)
    }

    func run() throws {
        try lock(folder, outlastsExecute: false)
        let platform = try options.platform ?? guessPlatform()
        let source = try SourceFile(file, module: "Script", platform: platform)
        let problems = ViewFiles(among: [source]).problems(advice: "") + Rewriter([source]).rewrite()
        guard problems.isEmpty else { throw Failure(lines: problems.map(\.description)) }

        var manifest = Manifest(script: name)
        manifest.addSDK(sdk, toTarget: "Script", for: [source])
        let manifestText = Data(manifest.text.utf8)
        let sourceText = source.rewritten()
        let sourceName = Shadow.newPath(for: name + ".swift")

        // Even a build with nothing to do takes SwiftPM a second, which a script in a loop would feel.
        let program = folder / "program" / name
        let record = folder / "built-from"
        if (try? Data(contentsOf: record)) != manifestText + sourceText || !program.exists {
            try record.remove()
            try (folder / "Sources/Script" / sourceName).update(sourceText)
            try (folder / "Package.swift").update(manifestText)
            try SwiftPM.build(["--package-path", folder.path], isQuiet: true)
            try program.remove()
            try program.deletingLastPathComponent().makeFolder()
            try FileManager.default.createSymbolicLink(
                at: program, withDestinationURL: SwiftPM.programsFolder(of: folder) / name)
            try record.update(manifestText + sourceText)
        }
        if platform == .iOS { try Home(forProgram: name).enter() }
        try execute(program.path, arguments: [file.path] + options.passedOn)
    }

    /// Scripts are written for the Mac, unless they import UIKit even there.
    private func guessPlatform() throws -> Platform {
        try SourceFile(file, module: "Script", platform: .macOS).importedModules.contains("UIKit") ? .iOS : .macOS
    }
}
