import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging

/// Checks a whole library, and with `repairs` mends what it can. Other processes may use the library meanwhile.
package final class Verification {
    static let pageSize = 64

    let options: VerificationOptions
    let ticket: WorkTicket
    let progress: (VerificationTotals) -> Void
    let report: (Finding) -> Void
    var totals = VerificationTotals()

    package init(
        _ options: VerificationOptions = VerificationOptions(), ticket: WorkTicket = WorkTicket(),
        progress: @escaping (VerificationTotals) -> Void = { _ in }, report: @escaping (Finding) -> Void
    ) {
        self.options = options
        self.ticket = ticket
        self.progress = progress
        self.report = report
    }

    /// Checks the library's catalog, files and cache, and returns the totals. It opens the library itself, since a
    /// damaged catalog can be replaced only while nobody has it open.
    @discardableResult
    package func run(at root: FilePath, files: FileSystem = FileSystem()) throws -> VerificationTotals {
        if options.repairs, let refusal = try files.writeAccessError([root]) { throw refusal }
        guard let library = try openCheckingCatalog(LibraryLayout(root: root), files: files) else { return totals }
        try checkRows(of: library)
        let isRecovering = try library.read { try $0.setting(CatalogRestore.unfinishedKey) } != nil
        if isRecovering, options.repairs {
            try finishRecovery(of: library)
        } else if isRecovering {
            report(Finding(.catalog, "the catalog was restored, and the files added since have not been looked for"))
        }
        if options.repairs { try recordStrays(in: library, asNewAssets: false) }
        try checkFiles(of: library)
        try checkForStrays(in: library)
        try checkCache(of: library)
        totals.neverSeenFiles = try library.read { try $0.neverSeenFileCount() }
        return totals
    }

    func checkCancellation() throws {
        if ticket.isCancelled { throw PhotoError(.cancelled, "the check was stopped") }
    }

    /// Opens the library, and in a repair first replaces a damaged catalog. Nil when the catalog is damaged and may not
    /// be replaced.
    private func openCheckingCatalog(_ layout: LibraryLayout, files: FileSystem) throws -> Library? {
        if !files.exists(layout.marker) {
            guard files.exists(layout.originals), files.exists(layout.catalog) || files.exists(layout.backups) else {
                throw PhotoError(.libraryUnavailable, "\(layout.root) is not a photo library")
            }
            // An empty file is enough, since opening the library writes the marker's text.
            if options.repairs { _ = try files.create(layout.marker) }
            report(Finding(.catalog, "\(layout.marker) is missing", remedy: options.repairs ? "written again" : nil))
            guard options.repairs else { return nil }
        }
        var finding: Finding
        do {
            let library = try Library(root: layout.root, files: files)
            guard let fault = try library.read({ try $0.structuralFaults().first }) else { return library }
            throw PhotoError.damagedDatabase(at: layout.catalog, fault)
        } catch let error as PhotoError where error.isDatabaseDamage {
            finding = Finding(.catalog, error.damage)
        }
        defer { report(finding) }
        guard options.repairs else { return nil }
        finding.remedy =
            try CatalogRestore(layout: layout, files: files, now: Date()).run()
            ?? "left as it is, since a second look found it sound"
        return try Library(root: layout.root, files: files)
    }

    /// Reports the catalog's inconsistencies and lost files. A repair rebuilds the derived rows.
    private func checkRows(of library: Library) throws {
        var faults = try library.read { try $0.inconsistencies() }
        if try !library.catalog.textIndexIsSound(at: library.now()) {
            faults.append("a damaged search index")
        }
        // Asked first, since a repair makes such a file look like one that the library never had.
        let assetsWithLostFiles = try library.read { try $0.assetsWithUnrecordedFiles() }
        if options.repairs, !faults.isEmpty { try library.write { try $0.rebuildDerivedRows() } }
        for fault in faults {
            report(Finding(.catalog, "the catalog has \(fault)", remedy: options.repairs ? "mended" : nil))
        }
        for asset in assetsWithLostFiles {
            report(
                Finding(.missingFile, "the catalog has lost track of a file of it: import that again", assets: [asset]))
        }
    }
}
