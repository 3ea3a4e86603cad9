import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The second pass over what a service has sent. An archive can be read only from start to end, so each member is
/// copied as it goes by, and a shot is handed on once all its files are at hand. One thread at a time may use it.
final class ServiceFeed: IteratorProtocol, @unchecked Sendable {
    struct UnpackedShot: Sendable {
        let shot: ServiceShot
        /// By the index of the member. Files on disk are not among them.
        var unpacked: [Int: Result<StagedFile, PhotoError>] = [:]
        /// What an earlier import made of the shot, if none of its files has changed since.
        var known: [ShotFile.Content]?
    }

    private struct ArchivedFile {
        let file: ServiceFile
        let shot: Int
        let member: Int
    }

    private let shots: [ServiceShot]
    private let parts: [ServicePart]
    private let reader: FileReader
    private var onDisk: ArraySlice<Int>
    private var archivedFiles: ArraySlice<ArchivedFile>
    private var waiting: [Int: UnpackedShot] = [:]
    private var deferred: ArraySlice<UnpackedShot> = []
    private var done: Set<Int> = []
    private var open: (part: Int, archive: ArchiveReader, next: Int)?
    private var broken: [Int: PhotoError] = [:]

    init(_ shots: [ServiceShot], parts: [ServicePart], reader: FileReader) {
        self.shots = shots
        self.parts = parts
        self.reader = reader
        onDisk = shots.indices.filter { shots[$0].members.allSatisfy { $0.file.member == nil } }[...]
        let all = shots.enumerated().flatMap { index, shot in
            shot.members.enumerated().filter { $1.file.member != nil }.map {
                ArchivedFile(file: $1.file, shot: index, member: $0)
            }
        }
        archivedFiles = all.sorted { ($0.file.part, $0.file.member ?? 0) < ($1.file.part, $1.file.member ?? 0) }[...]
    }

    /// The next shot. An edit that is in an album without its original comes last, since by then a year's folder may
    /// have joined the two.
    func next() -> UnpackedShot? {
        while let unpackedShot = nextComplete() {
            guard unpackedShot.shot.isLoneEdit else { return unpackedShot }
            deferred.append(unpackedShot)
        }
        return deferred.popFirst()
    }

    /// The next shot whose files are all available, unpacking members of archives as needed.
    private func nextComplete() -> UnpackedShot? {
        if let index = onDisk.popFirst() {
            return UnpackedShot(shot: shots[index], known: shots[index].contentsIfUnchanged(with: reader))
        }
        while !reader.intake.ticket.isCancelled, let archived = archivedFiles.popFirst() {
            guard !done.contains(archived.shot) else { continue }
            let shot = shots[archived.shot]
            var unpackedShot =
                waiting.removeValue(forKey: archived.shot)
                ?? UnpackedShot(shot: shot, known: shot.contentsIfUnchanged(with: reader))
            if unpackedShot.known == nil {
                unpackedShot.unpacked[archived.member] = Result {
                    try unpack(archived.file, as: shot.members[archived.member].name)
                }
                .mapError { PhotoError($0) }
            }
            if unpackedShot.known != nil
                || unpackedShot.unpacked.count == shot.members.count(where: { $0.file.member != nil })
            {
                done.insert(archived.shot)
                return unpackedShot
            }
            waiting[archived.shot] = unpackedShot
        }
        return nil
    }

    private func unpack(_ file: ServiceFile, as name: String) throws -> StagedFile {
        if let failure = broken[file.part] { throw failure }
        let found: (member: ArchiveReader.Member, archive: ArchiveReader)
        do { found = try seek(file) } catch {
            broken[file.part] = PhotoError(error)
            throw error
        }
        return try reader.intake.stage(found.member, of: found.archive, name: name)
    }

    /// Reads on through the file's archive until it stands at that file.
    private func seek(_ file: ServiceFile) throws -> (ArchiveReader.Member, ArchiveReader) {
        if open?.part != file.part {
            open = (file.part, try parts[file.part].openArchive(files: reader.library.files), 0)
        }
        while !reader.intake.ticket.isCancelled, let (_, archive, number) = open, let member = try archive.nextMember()
        {
            open?.next += 1
            if number == file.member, member.size == file.size { return (member, archive) }
        }
        throw PhotoError(.invalidResource, "the archive changed while it was being read")
    }
}
