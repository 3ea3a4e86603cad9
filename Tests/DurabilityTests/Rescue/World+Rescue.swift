import Foundation
import PhotosCatalog
import PhotosCore
import PhotosTestSupport
import Testing

extension World {
    /// Whether this account may mount a disk in a namespace of its own, which ends with its process.
    static let canMount = (try? Tool.attempt("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/mnt"]))?.status == 0

    /// Moves the WAL's commits into the catalog and removes the WAL, as the last writer to close does.
    func checkpoint() throws {
        try open().meddle("SELECT 1")
        try #require(!FileSystem().exists(DatabaseFiles(layout.catalog).wal))
    }

    /// Runs a shell script in this world's folder, where it may mount disks. It stops at the first failure.
    ///
    /// The script finds the command as `photokit`, and gets `arguments` as its own.
    func runInNamespace(_ script: String, _ arguments: [String] = []) throws -> Tool.Outcome {
        let prelude = #"cd "$TMPDIR"; photokit() { "$0" "$@"; }"#
        return try Tool.attempt(
            "unshare", ["-rm", "sh", "-ec", "\(prelude)\n\(script)", Self.program("photokit")] + arguments,
            environment: environment)
    }
}

extension FilePath {
    /// The name and bytes of every file below a folder.
    func tree() throws -> [String: Data?] {
        let names = try FileManager.default.subpathsOfDirectory(atPath: description)
        return Dictionary(uniqueKeysWithValues: names.map { ($0, try? Data(contentsOf: (self / $0).url)) })
    }
}
