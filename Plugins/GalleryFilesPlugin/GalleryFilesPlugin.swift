import Foundation
import PackagePlugin

/// Puts the files of a target's `Web` folder into the program, so that it finds them wherever it is installed.
///
/// SwiftPM's own `embedInCode` writes a number for each byte, which is slow to compile. So each file is a
/// string, and a picture is in Base64.
@main
struct GalleryFilesPlugin: BuildToolPlugin {
    private static let script = ######"""
        output=$1 folder=$2
        shift 2
        {
            echo 'let embeddedWebFiles: [String: StaticString] = ['
            for name in "$@"; do
                case $name in *.png) text=base64 ;; *) text=cat ;; esac
                printf '"/%s": #####"""\n' "$name" && $text "$folder/$name" && printf '\n"""#####,\n'
            done
            echo ']'
        } >"$output"
        """######

    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let folder = target.directoryURL.appending(path: "Web")
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedWebFiles.swift")
        let paths = [output, folder].map { $0.path(percentEncoded: false) }
        let names = try FileManager.default.subpathsOfDirectory(atPath: paths[1]).sorted().filter { name in
            [".html", ".css", ".js", ".json", ".svg", ".png", ".webmanifest"].contains(where: name.hasSuffix)
                && !name.hasPrefix(".")
        }
        return [
            .buildCommand(
                displayName: "Embedding the gallery's files", executable: URL(fileURLWithPath: "/bin/sh"),
                arguments: ["-ec", Self.script, "sh"] + paths + names,
                inputFiles: names.map { folder.appending(path: $0) }, outputFiles: [output])
        ]
    }
}
