import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

extension FilePath {
    /// Changes a file's bytes where they are, as a failing disk does.
    func harm(_ change: (inout Data) -> Void) throws {
        var bytes = try Data(contentsOf: url)
        change(&bytes)
        chmod(description, 0o600)
        try bytes.write(to: url)
    }

    func flipBit() throws { try harm { $0[$0.count / 2] ^= 1 } }

    /// The bytes of every file below a folder.
    func allFiles() throws -> [Data] {
        guard let status = try? FileSystem().status(of: self) else { return [] }
        return try status.kind == .folder
            ? FileSystem().names(in: self).flatMap { try (self / $0).allFiles() } : [Data(contentsOf: url)]
    }
}

extension Library {
    /// Goes around everything that keeps the catalog consistent.
    func meddle(_ script: String) throws { try catalog.database.write { try $0.runScript(script) } }
}
