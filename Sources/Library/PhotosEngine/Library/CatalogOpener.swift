import Foundation
import PhotosCatalog
import PhotosCore

/// Opens a library's catalog in the present format: for writing where the disk allows that, and else for reading.
struct CatalogOpener {
    let layout: LibraryLayout
    let files: FileSystem
    let migrations: Migrations
    let reserve: DiskReserve
    let now: () -> Date

    /// Opens the catalog. If the library cannot be written or the disk is full, it opens it read-only and says why.
    func open() throws -> (catalog: Catalog, readOnlyReason: PhotoError?) {
        let reason: PhotoError
        if let refusal = try files.writeAccessError([layout.root] + DatabaseFiles(layout.catalog).all) {
            reason = PhotoError(.libraryUnavailable, refusal.description)
        } else {
            do {
                try layout.markPresentFormat(with: files, migrations: migrations)
                return (try openCatalog(readOnlyReason: nil), nil)
            } catch  where PhotoError(error).code == .notEnoughSpace {
                // A migration needs room for a backup. The photos can be listed and exported without one.
                reason = PhotoError(error)
            }
        }
        return (try openCatalog(readOnlyReason: reason), reason)
    }

    /// Opens the catalog, backing it up before a migration. Throws if a used library's catalog is missing or empty.
    private func openCatalog(readOnlyReason: PhotoError?) throws -> Catalog {
        // This is checked before opening, since another process may be making the library and adding to it right now.
        let hasBeenUsed = try files.isPresent(layout.originals) || files.isPresent(layout.backups)
        return try Catalog(
            path: layout.catalog, leasePath: layout.leases, files: files, migrations: migrations, reserve: reserve,
            readOnlyReason: readOnlyReason
        ) { database, format in
            if format > 0 {
                try CatalogBackups(layout: layout, files: files).add(database, at: now(), beforeLeaving: format)
            } else if hasBeenUsed {
                throw PhotoError.damagedDatabase(at: layout.catalog, "it is missing or empty")
            }
        }
    }
}
