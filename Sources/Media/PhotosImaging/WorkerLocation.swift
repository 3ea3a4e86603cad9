import Foundation
import PhotosCore

enum WorkerLocation {
    static let name = "photokit-worker"
    static let variable = "PHOTOKIT_WORKER"

    /// Returns the paths at which to look for the worker, in order.
    static func candidates(
        environment: [String: String] = ProcessInfo.processInfo.environment,
        host: FilePath? = try? FileSystem().resolve("/proc/self/exe")
    ) -> [FilePath] {
        if let chosen = environment[variable], !chosen.isEmpty { return [FilePath(chosen)] }
        let built = FilePath(builtWorkerPath)
        // A host that runs from the build folder uses only the worker built there, which alone is sure to be as new as
        // the host.
        guard let folder = host?.parent, folder != built.parent else { return [built] }
        let libexec = folder.parent / "libexec"
        return [folder / name, libexec / "photokit" / name, libexec / name, built]
    }

    /// Returns the error that says why no usable worker was found, and how to get one.
    static func missing(_ reasons: [String]) -> ImagingError {
        ImagingError(
            .unavailable,
            """
            no usable \(name) was found (\(reasons.joined(separator: "; "))). Build it in this program's package \
            with `swift build -c release --static-swift-stdlib --product \(name)`, and copy it to the program's \
            folder or set \(variable) to its path. If the program came in a system package, install that again
            """)
    }
}
