import PackagePlugin

/// Has the worker built, and records its path as a Swift constant.
///
/// SwiftPM builds the executable of a dependency only when a plugin needs it.
@main
struct PhotosWorkerPlugin: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let output = context.pluginWorkDirectoryURL.appending(path: "BuiltWorkerPath.swift")
        return [
            .buildCommand(
                displayName: "Locating photokit-worker", executable: try context.tool(named: "photokit-worker").url,
                arguments: ["record-path", output.path(percentEncoded: false)], outputFiles: [output])
        ]
    }
}
