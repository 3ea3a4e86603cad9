import Foundation
import PackagePlugin

/// Puts the text files of a target's `Web` folder into the program, so that it finds them wherever it is installed.
///
/// SwiftPM's own `embedInCode` writes a number for each byte, which is slow to compile.
@main
struct GalleryFilesPlugin: BuildToolPlugin {
    private static let script = ######"""
        output=$1 folder=$2
        shift 2
        {
            echo 'let embeddedWebFiles: [String: StaticString] = ['
            for name in "$@"; do
                printf '"/%s": #####"""\n' "$name" && cat "$folder/$name" && printf '\n"""#####,\n'
            done
            echo ']'
        } >"$output"
        """######

    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let folder = target.directoryURL.appending(path: "Web")
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedWebFiles.swift")
        let paths = [output, folder].map { $0.path(percentEncoded: false) }
        let names = try FileManager.default.subpathsOfDirectory(atPath: paths[1]).sorted().filter { name in
            [".html", ".css", ".js", ".json", ".svg"].contains(where: name.hasSuffix) && !name.hasPrefix(".")
        }
        return [
            .buildCommand(
                displayName: "Embedding the gallery's files", executable: URL(fileURLWithPath: "/bin/sh"),
                arguments: ["-ec", Self.script, "sh"] + paths + names,
                inputFiles: names.map { folder.appending(path: $0) }, outputFiles: [output])
        ]
    }
}
