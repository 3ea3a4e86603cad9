import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The second pass over a Takeout. An archive can be read only from start to end, so each member is copied as it goes
/// by, and a shot is handed on once all its files are at hand. One thread at a time may use it.
final class TakeoutFeed: IteratorProtocol, @unchecked Sendable {
    struct Arrival: Sendable {
        let shot: TakeoutShot
        /// By the index of the member. Files on disk are not among them.
        var unpacked: [Int: Result<StagedFile, PhotoError>] = [:]
        /// What an earlier import made of the shot, if none of its files has changed since.
        var known: [ShotFile.Content]?
    }

    private struct Stop {
        let file: TakeoutFile
        let shot: Int
        let member: Int
    }

    private let shots: [TakeoutShot]
    private let parts: [TakeoutPart]
    private let reader: FileReader
    private var onDisk: ArraySlice<Int>
    private var stops: ArraySlice<Stop>
    private var waiting: [Int: Arrival] = [:]
    private var deferred: ArraySlice<Arrival> = []
    private var done: Set<Int> = []
    private var open: (part: Int, archive: ArchiveReader, next: Int)?
    private var broken: [Int: PhotoError] = [:]

    init(_ shots: [TakeoutShot], parts: [TakeoutPart], reader: FileReader) {
        self.shots = shots
        self.parts = parts
        self.reader = reader
        onDisk = shots.indices.filter { shots[$0].members.allSatisfy { $0.file.member == nil } }[...]
        let all = shots.enumerated().flatMap { index, shot in
            shot.members.enumerated().filter { $1.file.member != nil }.map {
                Stop(file: $1.file, shot: index, member: $0)
            }
        }
        stops = all.sorted { ($0.file.part, $0.file.member ?? 0) < ($1.file.part, $1.file.member ?? 0) }[...]
    }

    /// An album can have an edit without its original. It comes last, when a year's folder may have joined the two.
    func next() -> Arrival? {
        while let arrival = nextComplete() {
            guard arrival.shot.isLoneEdit else { return arrival }
            deferred.append(arrival)
        }
        return deferred.popFirst()
    }

    private func nextComplete() -> Arrival? {
        if let index = onDisk.popFirst() {
            return Arrival(shot: shots[index], known: shots[index].recall(with: reader))
        }
        while !reader.intake.ticket.isCancelled, let stop = stops.popFirst() {
            guard !done.contains(stop.shot) else { continue }
            let shot = shots[stop.shot]
            var arrival =
                waiting.removeValue(forKey: stop.shot) ?? Arrival(shot: shot, known: shot.recall(with: reader))
            if arrival.known == nil {
                arrival.unpacked[stop.member] = Result { try unpack(stop.file, as: shot.members[stop.member].name) }
                    .mapError { PhotoError($0) }
            }
            if arrival.known != nil || arrival.unpacked.count == shot.members.count(where: { $0.file.member != nil }) {
                done.insert(stop.shot)
                return arrival
            }
            waiting[stop.shot] = arrival
        }
        return nil
    }

    private func unpack(_ file: TakeoutFile, as name: String) throws -> StagedFile {
        if let failure = broken[file.part] { throw failure }
        let (member, archive): (ArchiveReader.Member, ArchiveReader)
        do { (member, archive) = try seek(file) } catch {
            broken[file.part] = PhotoError(error)
            throw error
        }
        return try reader.intake.stage(member, of: archive, name: name)
    }

    private func seek(_ file: TakeoutFile) throws -> (ArchiveReader.Member, ArchiveReader) {
        if open?.part != file.part, case .archive(let path) = parts[file.part] {
            open = (file.part, try ArchiveReader(reader.library.files.open(path)), 0)
        }
        while !reader.intake.ticket.isCancelled, let (_, archive, number) = open, let member = try archive.nextMember()
        {
            open?.next += 1
            if number == file.member, member.size == file.size { return (member, archive) }
        }
        throw PhotoError(.invalidResource, "the archive changed while it was being read")
    }
}
