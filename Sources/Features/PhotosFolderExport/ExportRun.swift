import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging

/// Brings one folder up to date with some assets. It belongs to one thread.
package final class ExportRun {
    typealias Copy = ExportManifest.Copy

    private struct StoredAsset {
        let record: AssetRecord
        let resources: [ResourceRecord]
        let albumPaths: [[String]]
        /// The names of the people whose albums have it.
        let people: [String]
    }

    /// The export of one asset, while its files are being written.
    private struct AssetJob {
        let asset: AssetRecord
        /// Every path that its files are to have.
        let paths: Set<String>
        var entry: ExportManifest.Entry
        /// The copies from earlier exports that this one may keep, move, replace or remove.
        var reusable: [Copy]
        var hasFailed = false
        /// An error that ends the whole export, once this asset is in the manifest.
        var abortError: PhotoError?
    }

    package internal(set) var writtenBytes = 0
    private let library: Library
    private let options: ExportOptions
    private let template: NameTemplate
    let writer: ExportWriter
    private let lock: File
    private let albums: ExportedAlbums
    private var manifest = ExportManifest()
    /// The asset that has each stem and each path, in lower case, since the disk may ignore case.
    private(set) var owners: (stems: [String: String], paths: [String: String]) = ([:], [:])
    /// The last number given to each base name, so that thousands of files of one name do not each count up from one.
    var counters: [String: Int] = [:]
    private var journal: (file: File, end: Int)?
    private var touchedFolders: Set<FilePath> = []

    var files: FileSystem { library.files }

    package init(_ library: Library, to folder: FilePath, options: ExportOptions, ticket: WorkTicket) throws {
        self.library = library
        self.options = options
        template = try NameTemplate(options.nameTemplate)
        let files = library.files
        let protectedFiles = ProtectedFiles(of: library)
        guard try !protectedFiles.isInsideLibrary(folder) else {
            throw PhotoError(.invalidResource, "cannot export to \(folder): it is inside the library")
        }
        try files.makeFolder(folder, mode: 0o777, durably: true)
        let root = try files.resolve(folder)
        lock = try files.open(root)
        guard lock.tryLock() else { throw PhotoError(.interrupted, "another export is writing to \(folder)") }
        writer = ExportWriter(
            root: root, library: library, protectedFiles: protectedFiles, allowsNetwork: options.isNetworkAccessAllowed,
            ticket: ticket)
        albums = try library.read(ExportedAlbums.init)
        try files.remove(writer.draft)
        if try files.isPresent(root / ExportManifest.name) {
            manifest = try ExportManifest(readingFrom: root, files: files)
        }
        // Exports with and without locations cannot share a folder. Whichever came second, a folder that is meant to
        // be given away would end up with some locations.
        guard manifest.entries.isEmpty || manifest.omitsLocations == options.omitsLocations else {
            let kind = manifest.omitsLocations ? "without places: leave them out again, or" : "with places:"
            throw PhotoError(
                .changeNotSupported, "cannot export to \(folder): it holds an export \(kind) choose another folder")
        }
        manifest.omitsLocations = options.omitsLocations
        for entry in manifest.entries.values { setOwner(of: entry, to: entry.metadata.id) }
    }

    /// Brings the files of one asset up to date, and reports each.
    ///
    /// - Throws: Only what would fail every other file too, such as a full disk.
    package func export(_ id: AssetID, report: (ExportedFile) -> Void) throws {
        guard let stored = try readAsset(id) else { return }
        let asset = stored.record
        let wasRelocated = try options.version == .current && library.read { try $0.wasChanged(.location, of: asset) }
        let wanted = try ExportItem.all(of: asset, resources: stored.resources, people: stored.people, options: options)
        {
            wasRelocated && mayStateLocation($0, otherThan: asset.location)
        }
        let old = manifest.entries[asset.uuid]
        let whole = try ExportItem.all(
            of: asset, resources: stored.resources, people: stored.people, options: options.forAllFiles)
        let reusable = old.map { reusableCopies(in: $0, wanted: wanted.items, held: whole.items) } ?? []
        if let old { setOwner(of: old, to: nil) }

        var entry = ExportManifest.Entry(metadata: wanted.metadata)
        if options.version == .current, old == nil || old?.isCurrentOnly == true { entry.isCurrentOnly = true }
        for base in template.stems(of: asset, albums: stored.albumPaths) {
            entry.stems.append(stem(for: base, items: wanted.items, old: old?.stems ?? [], reusable: reusable))
            setOwner(of: entry, to: asset.uuid)
        }
        let paths = Set(entry.stems.flatMap { stem in wanted.items.map { stem + $0.ending } })
        var job = AssetJob(asset: asset, paths: paths, entry: entry, reusable: reusable)
        for item in wanted.items { writeCopies(of: item, for: &job, report: report) }
        if !job.hasFailed { removeStaleCopies(for: &job, oldSidecars: old?.sidecars ?? [], report: report) }

        entry = job.entry
        let earlier = old.map { remainingCopies(in: $0, beside: job.entry, of: stored.resources) } ?? []
        if !earlier.isEmpty {
            entry.list(earlier)
            let converts = options.videoConverter != nil || options.stillConverter != nil
            if options.version != .all || converts { entry.describeAllFiles(as: whole) }
        }
        setOwner(of: entry, to: asset.uuid)
        if entry != old { try record(entry) }
        if let error = job.abortError { throw error }
    }

    /// Nil when the asset has been purged since it was fetched.
    private func readAsset(_ id: AssetID) throws -> StoredAsset? {
        try library.read { reader -> StoredAsset? in
            guard let record = try reader.asset(id) else { return nil }
            return StoredAsset(
                record: record, resources: try reader.resources(of: id),
                albumPaths: template.usesAlbums ? try albums.paths(containing: id, in: reader) : [],
                people: options.writesSidecars ? try reader.people(in: id) : [])
        }
    }

    /// Puts one file under each of the asset's stems, and lists the copies in the job's entry.
    private func writeCopies(of item: ExportItem, for job: inout AssetJob, report: (ExportedFile) -> Void) {
        let asset = job.asset
        let paths = job.paths
        var copies: [Copy] = []
        for path in job.entry.stems.map({ $0 + item.ending }) {
            guard item.identity != nil else {
                report(noteOutcome(.missing, at: path, of: asset, reason: "the library has never had this file"))
                continue
            }
            let before = job.reusable.first { $0.path == path }
            do {
                if let error = job.abortError { throw error }
                let placed = try place(item, of: asset, at: path, reusable: &job.reusable, avoiding: paths)
                copies.append(placed.copy)
                report(noteOutcome(placed.outcome, at: path, of: asset, reason: placed.reason))
            } catch {
                let failure = PhotoError(error)
                if failure.code == .notEnoughSpace { job.abortError = failure }
                job.hasFailed = true
                // The manifest goes on listing the copy that an earlier export wrote.
                if let earlier = before ?? job.reusable.first(where: { $0.identity == item.identity }) {
                    copies.append(earlier)
                }
                if !writer.ticket.isCancelled {
                    report(noteOutcome(.failed, at: path, of: asset, reason: failure.description))
                }
            }
        }
        if var resource = item.resource {
            resource.copies = copies
            job.entry.resources.append(resource)
        } else {
            job.entry.sidecars = copies
        }
    }

    /// Removes the unchanged files that earlier exports wrote and this one has no use for. An export that writes no
    /// sidecars keeps those that still lie beside the asset's files.
    private func removeStaleCopies(for job: inout AssetJob, oldSidecars: [Copy], report: (ExportedFile) -> Void) {
        for copy in job.reusable where !job.paths.contains(copy.path) && copy.wasFound != true {
            guard (try? writer.isIntact(copy)) == true else { continue }
            if !options.writesSidecars, oldSidecars.contains(copy), job.entry.stems.contains(FileName(copy.path).stem) {
                job.entry.sidecars.append(copy)
            } else if (try? writer.isProtected(copy.path)) == false, (try? writer.remove(copy)) != nil {
                report(noteOutcome(.removed, at: copy.path, of: job.asset))
            }
        }
    }

    /// Makes an entry for the report, and remembers to sync the folder of a file that may have changed.
    private func noteOutcome(
        _ outcome: ExportedFile.Outcome, at path: String, of asset: AssetRecord, reason: String? = nil
    )
        -> ExportedFile
    {
        let file = writer.root / path
        if outcome != .unchanged { touchedFolders.insert(file.parent) }
        return ExportedFile(path: file.description, outcome: outcome, assetUUID: asset.uuid, reason: reason)
    }

    /// Whether a file states another location than its asset has now. True for a file that cannot be read, as when it
    /// is only in the remote.
    private func mayStateLocation(_ resource: ResourceRecord, otherThan current: Coordinate?) -> Bool {
        guard let file = try? library.renditions().resourceFiles.open(resource, allowsNetwork: false) else {
            return true
        }
        return (try? MediaFacts(ByteSource(file)))?.hasLocation(otherThan: current) ?? false
    }

    /// Syncs the folders that have changed, and rewrites the manifest with the albums.
    package func finish() throws {
        for folder in touchedFolders where try files.isPresent(folder) { try files.syncFolder(folder) }
        let collections = try library.read { try albums.collections(for: manifest, in: $0) }
        guard journal != nil || collections != manifest.collections || manifest.damagedLines > 0 else { return }
        manifest.collections = collections
        try manifest.write(to: writer.root, files: files)
    }

    /// Records which asset has an entry's stems and paths. A nil `uuid` frees them.
    private func setOwner(of entry: ExportManifest.Entry, to uuid: String?) {
        for stem in entry.stems { owners.stems[stem.lowercased()] = uuid }
        for copy in entry.copies { owners.paths[copy.path.lowercased()] = uuid }
    }

    /// Appends an entry to the manifest at once, so that a run which is killed leaves a record of what it did.
    private func record(_ entry: ExportManifest.Entry) throws {
        if journal == nil {
            try manifest.write(to: writer.root, files: files)
            let file = try files.openOrCreate(writer.root / ExportManifest.name)
            journal = (file, try file.status().size)
        }
        manifest.entries[entry.metadata.id] = entry
        let line = try ExportManifest.encode(.init(asset: entry))
        try journal?.file.write(line, at: journal?.end ?? 0)
        journal?.end += line.count
    }
}

extension ExportOptions {
    /// The options of an export of every file of an asset, unconverted and without sidecars.
    fileprivate var forAllFiles: Self {
        var options = Self()
        options.omitsLocations = omitsLocations
        return options
    }
}
