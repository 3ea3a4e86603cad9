import PhotosCore

/// The steps that build a database, oldest first. A file's `user_version` counts those that it has had.
///
/// A released step never changes: add another.
package struct Migrations: Sendable {
    package typealias Step = @Sendable (Connection) throws -> Void

    package let steps: [Step]

    package init(_ steps: [Step]) { self.steps = steps }

    package var latest: Int { steps.count }

    /// The file's format version. Throws for a newer format than these steps lead to.
    @discardableResult
    func version(of connection: Connection, at path: FilePath) throws -> Int {
        let version = try connection.int("PRAGMA user_version") ?? 0
        try refuseNewer(version, at: path)
        return version
    }

    /// Throws if a file's format is newer than this version can read.
    package func refuseNewer(_ version: Int, at path: FilePath) throws {
        guard version > latest else { return }
        throw PhotoError(
            .libraryUnavailable,
            "\(path) has format \(version), and this version of OpenPhotoKit reads up to \(latest): upgrade it")
    }

    /// Runs the steps that a file has not had yet. Call it inside one write transaction, so that a failed step leaves
    /// the old format whole.
    func apply(to connection: Connection, at path: FilePath) throws {
        for step in steps.dropFirst(try version(of: connection, at: path)) { try step(connection) }
        try connection.runScript("PRAGMA user_version = \(latest)")
    }
}
