import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats
import PhotosImaging

/// Brings one folder up to date with some assets. It belongs to one thread.
package final class ExportRun {
    private typealias Copy = ExportManifest.Copy

    package private(set) var writtenBytes = 0
    private let library: Library
    private let options: ExportOptions
    private let template: NameTemplate
    private let writer: ExportWriter
    private let lock: File
    private let albums: ExportedAlbums
    private var manifest = ExportManifest()
    /// The asset that has each stem and each path, in lower case, since the disk may ignore case.
    private var owners: (stems: [String: String], paths: [String: String]) = ([:], [:])
    /// Where to go on counting, so that thousands of namesakes do not each start from one.
    private var counters: [String: Int] = [:]
    private var journal: (file: File, end: Int)?
    private var touchedFolders: Set<FilePath> = []

    private var files: FileSystem { library.files }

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
        // One way, a folder that is given away would gain places. The other way, it would keep those of other assets.
        guard manifest.entries.isEmpty || manifest.omitsLocations == options.omitsLocations else {
            let kind = manifest.omitsLocations ? "without places: leave them out again, or" : "with places:"
            throw PhotoError(
                .changeNotSupported, "cannot export to \(folder): it holds an export \(kind) choose another folder")
        }
        manifest.omitsLocations = options.omitsLocations
        for entry in manifest.entries.values { setOwner(of: entry, to: entry.metadata.id) }
    }

    /// Throws only what would fail every other file too.
    package func export(_ id: AssetID, report: (ExportedFile) -> Void) throws {
        let stored = try library.read { reader in
            try reader.asset(id).map {
                (
                    $0, try reader.resources(of: id),
                    template.usesAlbums ? try albums.paths(containing: id, in: reader) : []
                )
            }
        }
        guard let (asset, resources, paths) = stored else { return }
        let wasRelocated = try options.version == .current && library.read { try $0.wasChanged("location", of: asset) }
        let (items, metadata) = try ExportItem.all(of: asset, resources: resources, options: options) {
            wasRelocated && mayHaveLocation($0, otherThan: asset.location)
        }
        let old = manifest.entries[asset.uuid]
        let whole = try ExportItem.all(of: asset, resources: resources, options: options.forAllFiles)
        var spare = old.map { spareCopies(in: $0, wanted: items, held: whole.items) } ?? []
        if let old { setOwner(of: old, to: nil) }

        var entry = ExportManifest.Entry(metadata: metadata)
        if options.version == .current, old == nil || old?.isCurrentOnly == true { entry.isCurrentOnly = true }
        for base in template.stems(of: asset, albums: paths) {
            entry.stems.append(stem(for: base, items: items, old: old?.stems ?? [], spare: spare))
            setOwner(of: entry, to: asset.uuid)
        }
        let places = Set(entry.stems.flatMap { stem in items.map { stem + $0.ending } })
        var hasFailed = false
        var fatal = PhotoError?.none
        func note(_ path: String, _ outcome: ExportedFile.Outcome, _ reason: String? = nil) {
            if outcome != .unchanged { touchedFolders.insert((writer.root / path).parent) }
            report(
                ExportedFile(
                    path: (writer.root / path).description, outcome: outcome,
                    assetUUID: asset.uuid, reason: reason))
        }
        for item in items {
            var copies: [Copy] = []
            for path in entry.stems.map({ $0 + item.ending }) {
                guard item.identity != nil else {
                    note(path, .missing, "the library has never had this file")
                    continue
                }
                let before = spare.first { $0.path == path }
                do {
                    if let fatal { throw fatal }
                    let (copy, outcome, reason) = try place(item, of: asset, at: path, spare: &spare, avoiding: places)
                    copies.append(copy)
                    note(path, outcome, reason)
                } catch {
                    let failure = PhotoError(error)
                    if failure.code == .notEnoughSpace { fatal = failure }
                    hasFailed = true
                    copies += [before ?? spare.first { $0.identity == item.identity }].compactMap(\.self)
                    if !writer.ticket.isCancelled { note(path, .failed, failure.description) }
                }
            }
            guard var resource = item.resource else {
                entry.sidecars = copies
                continue
            }
            resource.copies = copies
            entry.resources.append(resource)
        }
        let isStale = { (copy: Copy) in self.options.writesSidecars || old?.sidecars.contains(copy) != true }
        for copy in spare where !hasFailed && !places.contains(copy.path) && copy.wasFound != true {
            guard (try? writer.isIntact(copy)) == true else { continue }
            if !isStale(copy), entry.stems.contains(FileName(copy.path).stem) {
                entry.sidecars.append(copy)
            } else if (try? writer.isProtected(copy.path)) == false, (try? writer.remove(copy)) != nil {
                note(copy.path, .removed)
            }
        }
        if let old, case let earlier = remainingCopies(in: old, beside: entry, of: resources), !earlier.isEmpty {
            entry.list(earlier)
            if options.version != .all || options.videoConverter != nil { entry.widen(to: whole) }
        }
        setOwner(of: entry, to: asset.uuid)
        if entry != old { try record(entry) }
        if let fatal { throw fatal }
    }

    /// True for a file that cannot be read now, as when it is only in the remote.
    private func mayHaveLocation(_ resource: ResourceRecord, otherThan current: Coordinate?) -> Bool {
        guard let file = try? library.renditions().resourceFiles.open(resource, allowsNetwork: false) else {
            return true
        }
        return (try? MediaFacts(ByteSource(file)))?.hasLocation(otherThan: current) ?? false
    }

    /// The copies of earlier exports that this one may keep, move, replace or remove. Files that the asset still has,
    /// and that these options leave out, are not among them.
    private func spareCopies(in old: ExportManifest.Entry, wanted: [ExportItem], held: [ExportItem]) -> [Copy] {
        // The folder may have the only copy of a file that this library lacks.
        let lackingTypes = held.filter { $0.identity == nil }.compactMap(\.resource?.type)
        let irreplaceable = old.resources.filter { lackingTypes.contains($0.type) }.flatMap(\.copies)
        return old.copies.filter { copy in
            if wanted.contains(where: { $0.identity == copy.identity }) {
                return copy.wasFound != true || (try? writer.isIntact(copy)) != false
            }
            guard copy.wasFound != true, !irreplaceable.contains(copy) else { return false }
            guard let file = held.first(where: { $0.identity == copy.identity }) else { return true }
            // A copy with a stale position gives way to the same file without it, unless it is part of a backup.
            return old.isCurrentOnly == true && wanted.contains { $0.identity == file.withoutLocation.identity }
        }
    }

    /// The copies of an asset's present files that earlier exports left in the folder, and that `entry` lacks.
    private func remainingCopies(
        in old: ExportManifest.Entry, beside entry: ExportManifest.Entry, of resources: [ResourceRecord]
    ) -> [Copy] {
        let hashes = Set(resources.compactMap { $0.blob?.hash.description })
        let listed = Set(entry.copies.map(\.path))
        return old.copies.withoutRepeats(of: \.path).filter {
            hashes.contains($0.sourceHash) && !listed.contains($0.path) && (try? writer.isIntact($0)) != false
        }
    }

    package func finish() throws {
        for folder in touchedFolders where try files.isPresent(folder) { try files.syncFolder(folder) }
        let collections = try library.read { try albums.collections(for: manifest, in: $0) }
        guard journal != nil || collections != manifest.collections || manifest.damagedLines > 0 else { return }
        manifest.collections = collections
        try manifest.write(to: writer.root, files: files)
    }

    /// An asset keeps the number that it once got. A file with the right bytes is adopted, as after a killed run.
    private func stem(for base: String, items: [ExportItem], old: [String], spare: [Copy]) -> String {
        func isFree(_ stem: String) -> Bool {
            owners.stems[stem.lowercased()] == nil
                && items.allSatisfy { item in
                    let path = stem + item.ending
                    // A place of which the disk says nothing counts as free, and writing to it then gives the cause.
                    return owners.paths[path.lowercased()] == nil
                        && (try? canHold(item, at: path, earlier: spare.first { $0.path == path })) != false
                }
        }
        let earlier = old.filter {
            $0.hasPrefix(base + " (") && $0.dropFirst(base.count + 2).dropLast().allSatisfy(\.isNumber)
        }
        if let stem = (earlier + [base]).first(where: isFree) { return stem }
        while true {
            counters[base.lowercased(), default: 0] += 1
            let stem = "\(base) (\(counters[base.lowercased()] ?? 0))"
            if isFree(stem) { return stem }
        }
    }

    private func canHold(_ item: ExportItem, at path: String, earlier: Copy?) throws -> Bool {
        if let earlier, earlier.identity == item.identity, try writer.isIntact(earlier) { return true }
        if try (earlier != nil || !writer.exists(path)) && !writer.isProtected(path) { return true }
        return try writer.hash(at: path) == item.identity
    }

    private func place(
        _ item: ExportItem, of asset: AssetRecord, at path: String, spare: inout [Copy], avoiding places: Set<String>
    )
        throws -> (Copy, ExportedFile.Outcome, String?)
    {
        if writer.ticket.isCancelled { throw PhotoError(.cancelled, "the export was cancelled") }
        var replaces = false
        var reason = String?.none
        if let old = spare.first(where: { $0.path == path }), try writer.isIntact(old) {
            guard old.identity != item.identity else {
                var copy = try writer.copy(at: path, sha256: old.sha256, identity: old.identity)
                copy.wasFound = old.wasFound
                return (copy, .unchanged, nil)
            }
            replaces = true
        } else if try writer.exists(path), try writer.isInside(path) {
            if let hash = try writer.hash(at: path), hash == item.identity {
                var copy = try writer.copy(at: path, sha256: hash, identity: hash)
                // Only an export can have written a sidecar with these very bytes.
                if item.resource != nil { copy.wasFound = true }
                return (copy, .unchanged, nil)
            }
            reason = "it had been changed since the last export, and is kept as \(try setAside(path))"
        }
        if !replaces,
            let index = try spare.firstIndex(where: {
                try $0.identity == item.identity && $0.wasFound != true && !places.contains($0.path)
                    && writer.isIntact($0) && !writer.isProtected($0.path)
            })
        {
            let moved = try writer.move(spare[index], to: path)
            let from = spare.remove(at: index).path
            return (moved, .moved, reason ?? "it was \(from)")
        }
        let copy = try writer.write(item, of: asset, to: path, replacing: replaces)
        writtenBytes += copy.size
        return (copy, .written, reason)
    }

    private func setAside(_ path: String) throws -> String {
        let file = writer.root / path
        let parts = FileName((writer.root / path).name)
        try writer.protectedFiles.checkOutput(at: file)
        for number in 1... {
            let name = "\(parts.stem) (changed\(number == 1 ? "" : " \(number)")).\(parts.fileExtension)"
            guard try !files.isPresent(file.parent / name) else { continue }
            try files.rename(file, to: file.parent / name)
            return name
        }
        return path
    }

    private func setOwner(of entry: ExportManifest.Entry, to uuid: String?) {
        for stem in entry.stems { owners.stems[stem.lowercased()] = uuid }
        for copy in entry.copies { owners.paths[copy.path.lowercased()] = uuid }
    }

    /// Appended at once, so that a run which is killed leaves a manifest of what it did.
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
