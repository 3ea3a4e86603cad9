import Foundation
import PhotosCore

/// The database of a library. All reads and writes go through ``read(_:)`` and ``write(at:_:)``.
package final class Catalog: Sendable {
    let leases: Leases
    package let database: Database

    /// - Parameters:
    ///   - leasePath: The file through which processes say which past states they still read.
    ///   - reserve: As for ``Database``.
    ///   - readOnlyReason: As for ``Database``.
    ///   - willMigrate: As for ``Database``.
    package init(
        path: FilePath, leasePath: FilePath, files: FileSystem, migrations: Migrations = Catalog.migrations,
        reserve: DiskReserve? = nil, readOnlyReason: PhotoError? = nil,
        willMigrate: (Database, Int) throws -> Void = { _, _ in }
    ) throws {
        database = try Database(
            path: path, files: files, durability: .full, migrations: migrations, reserve: reserve,
            readOnlyReason: readOnlyReason, willMigrate: willMigrate)
        leases = Leases(path: leasePath, files: files)
    }

    /// Runs `body` on one unchanging state of the catalog.
    package func read<Result>(_ body: (CatalogReader) throws -> Result) throws -> Result {
        try database.read { try body(CatalogReader(catalog: self, connection: $0)) }
    }

    /// Makes all of `body`'s changes or none. They are on disk when this returns.
    package func write<Result>(at date: Date, _ body: (Transaction) throws -> Result) throws -> Result {
        try database.write { connection in
            let transaction = try Transaction(catalog: self, connection: connection, date: date)
            let result = try body(transaction)
            try transaction.finish()
            return result
        }
    }

    /// Has SQLite check the search index. It works on a read-only catalog too.
    package func textIndexIsSound(at date: Date) throws -> Bool {
        try database.check { try Transaction(catalog: self, connection: $0, date: date).textIndexIsSound() }
    }
}

/// The reading half of the catalog's API. It is valid only inside the closure that received it.
package class CatalogReader {
    let catalog: Catalog
    let connection: Connection

    init(catalog: Catalog, connection: Connection) {
        self.catalog = catalog
        self.connection = connection
    }

    /// The number of the last committed change. It only grows.
    package func latestSequence() throws -> Int { try connection.int("SELECT max(sequence) FROM revision") ?? 0 }

    /// Keeps the present state readable for as long as the result lives.
    package func snapshot() throws -> Snapshot { try Snapshot(catalog: catalog, sequence: latestSequence()) }

    package func setting(_ key: String) throws -> String? {
        try connection.first("SELECT value FROM setting WHERE key = \(key)") { $0.text() }
    }
}
