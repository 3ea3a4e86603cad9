import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging
import PhotosRemote

extension Verification {
    /// Hashes each copy of each file, on all cores.
    func checkFiles(of library: Library) throws {
        totals.expectedFiles = try library.read { try $0.blobCount() }
        let check = FileCheck(library: library, store: try reachRemote(of: library), options: options, ticket: ticket)
        var last = 0
        while case let page = try library.read({ try $0.storedBlobs(after: last, limit: Self.pageSize) }), !page.isEmpty
        {
            // A fault in one file must not hide what was found in those before it.
            let results = try page.parallelMap(width: ProcessInfo.processInfo.activeProcessorCount) { stored in
                Result { try check.run(on: stored) }
            }
            try checkCancellation()
            for result in results { try result.get().forEach(report) }
            totals.files += page.count
            for stored in page {
                totals.bytes +=
                    stored.blob.byteCount * stored.copies.count { $0.kind != .remote || options.readsRemote }
            }
            progress(totals)
            last = page[page.count - 1].blob.id
        }
    }

    /// Connects to the remote. Nil when there is none, or when connecting fails, which is reported as a finding.
    private func reachRemote(of library: Library) throws -> (any ObjectStore)? {
        guard try library.remote().address() != nil else { return nil }
        do { return try library.remote().connect() } catch {
            report(Finding(.remote, "the remote's files were not checked: \(error)"))
            return nil
        }
    }
}

/// Checks the copies of one file, and mends bad ones from a good one.
private struct FileCheck: Sendable {
    let library: Library
    let store: (any ObjectStore)?
    let options: VerificationOptions
    let ticket: WorkTicket

    /// Ends the finding about a copy in cold storage, which a repair must not send again.
    private static let coldAdvice = "Its length is right"

    /// Checks every copy of a blob and returns the faults. A repair mends bad copies from a good one.
    func run(on stored: StoredBlob) throws -> [Finding] {
        let faults = stored.copies.compactMap { copy in fault(of: copy, stored.blob).map { (copy: copy, finding: $0) } }
        guard !faults.isEmpty || stored.copies.isEmpty, !ticket.isCancelled else { return [] }
        // Another process may have purged or evicted it meanwhile.
        guard let present = try library.read({ try $0.storedBlob(stored.blob.hash) }) else { return [] }
        guard present.copies == stored.copies else { return try run(on: present) }
        let (assets, name) = try library.read { reader in
            let assets = try reader.uses(of: stored.blob).compactMap { try reader.asset($0.asset) }
            let files = try assets.prefix(1).flatMap { try reader.resources(of: $0.id) }
            return (assets, files.first { $0.blob?.hash == stored.blob.hash }?.filename ?? "file")
        }
        if stored.copies.isEmpty { return [Finding(.missingFile, "there is no copy of \(name)", assets: assets)] }
        let good = stored.copies.first { copy in !faults.contains { $0.copy == copy } }
        return faults.map { copy, finding in
            // A referenced file is the person's own, and is never written.
            guard options.repairs, let good, copy.kind != .referenced, !finding.description.hasSuffix(Self.coldAdvice)
            else {
                return Finding(finding.kind, finding.description, assets: assets)
            }
            do {
                let remedy = try mend(copy, of: stored.blob, named: name, from: good)
                return Finding(finding.kind, finding.description, assets: assets, remedy: remedy)
            } catch {
                return Finding(finding.kind, "\(finding.description), and cannot be mended: \(error)", assets: assets)
            }
        }
    }

    /// Checks one copy of a blob, and returns what is wrong with it. Nil when it is sound.
    private func fault(of copy: BlobLocation, _ blob: BlobRecord) -> Finding? {
        guard let path = library.layout.path(of: copy) else { return remoteFault(of: copy, blob) }
        do {
            let found = try SHA256.hash(library.files.open(path)) { _, _ in
                if ticket.isCancelled { throw CancellationError() }
            }
            if found.hash == blob.hash { return nil }
            let cause =
                found.byteCount == blob.byteCount
                ? "its SHA-256 is not the one recorded" : "it has \(found.byteCount) bytes, and had \(blob.byteCount)"
            return Finding(.damagedFile, "\(path) \(copy.kind == .managed ? "is damaged" : "has changed"): \(cause)")
        } catch let error as FileError where error.isNotFound {
            return Finding(.missingFile, "\(path) is missing")
        } catch {
            return Finding(.damagedFile, "\(error)")
        }
    }

    /// Checks a blob's remote copy, and returns what is wrong with it. A missing or damaged one is recorded as lost.
    private func remoteFault(of copy: BlobLocation, _ blob: BlobRecord) -> Finding? {
        guard let store, !ticket.isCancelled else { return nil }
        do {
            if try store.holds(blob, at: copy, readingBack: options.readsRemote) { return nil }
            // Syncs then mend or report it, and no eviction trusts its tag. A read-only library cannot record this.
            try? library.write { try $0.markRemoteCopyLost(of: blob.hash) }
            return Finding(.remote, "\(copy.path) in \(store) is missing or damaged")
        } catch let error as StoreError where error.kind == .archived {
            return Finding(.remote, "\(copy.path) was not read: \(error). \(Self.coldAdvice)")
        } catch {
            return Finding(.remote, "\(copy.path) was not checked: \(error)")
        }
    }

    /// Replaces a bad copy with the bytes of a good one, and returns a message that says how.
    private func mend(_ copy: BlobLocation, of blob: BlobRecord, named name: String, from good: BlobLocation) throws
        -> String
    {
        let source =
            try library.layout.path(of: good).map { try library.files.open($0) }
            ?? library.fetchUnnamedCopy(of: ObjectKey(good.path.description), from: library.remote().connect())
        if copy.kind == .remote {
            try library.replace(copy, of: blob, with: source, in: library.remote().connect())
            return "sent again"
        }
        let intake = try Intake(library, ticket: ticket)
        let staged = try intake.stage(source, name: name)
        guard staged.hash == blob.hash else { throw PhotoError(.invalidResource, "\(good.path) is damaged too") }
        // Examining the file finds its date, which decides the month's folder that it goes to.
        _ = try? intake.examine(staged)
        let wasThere = library.files.exists(library.layout.root / copy.path)
        try intake.commit([staged]) { batch in
            if try batch.transaction.blob(blob.hash) != nil { _ = try batch.blob(for: staged) }
        }
        try library.renditions().discard([blob.hash])
        let remedy = good.kind == .remote ? "fetched again from the remote" : "copied again from \(good.path)"
        return wasThere ? "\(remedy). The damaged file is in \(library.layout.lostAndFound)" : remedy
    }
}
