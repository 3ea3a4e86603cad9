import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// Turns the files of a ``ServiceShot`` into a ``Shot``: it copies and examines them, and finds the role of each.
struct ServiceShotReader {
    private struct Item {
        let member: ServiceShot.Member
        var sidecar: MatchedSidecar?
        var content: ShotFile.Content
        var role = ShotFile.Role.original
        var notes: [String] = []
        var guesses: Set<FileReport.Guess> = []

        var media: IncomingMedia? { content.media }
    }

    private let planned: ServiceShot
    private var items: [Item]

    /// Its files are in the order of the members.
    var shot: Shot {
        let files = items.map { item in
            ShotFile(
                path: item.member.file.path, role: item.role, content: item.content, listedSize: item.member.file.size,
                sidecar: item.sidecar, notes: item.notes, guesses: item.guesses)
        }
        return Shot(files: files, isAlbumGuessed: planned.isAlbumGuessed, source: planned.source)
    }

    init(_ unpackedShot: ServiceFeed.UnpackedShot, uncheckedParts: Set<Int>, reader: FileReader) {
        planned = unpackedShot.shot
        items = planned.members.enumerated().map { index, member in
            Item(
                member: member, sidecar: member.sidecar,
                content: unpackedShot.known?[index] ?? Self.read(member, unpackedShot.unpacked[index], with: reader))
        }
        for index in items.indices { chooseRow(for: index) }
        for index in items.indices where uncheckedParts.contains(items[index].member.file.part) {
            items[index].notes.append("its bytes could not be checked, since its archive's checksum was not reached")
        }
        // Roles are assigned first, because they depend on the files' own dates, which the sidecars then replace.
        for index in items.indices { assignRole(to: index) }
        for index in items.indices {
            do { try dateAndDecode(index, with: reader) } catch {
                items[index].content = .failed(PhotoError(error).description)
            }
        }
    }

    private static func read(
        _ member: ServiceShot.Member, _ unpacked: Result<StagedFile, PhotoError>?, with reader: FileReader
    )
        -> ShotFile.Content
    {
        do {
            if member.derivation != nil, try reader.purgeRules.wasReverted(member.file.origin) {
                return .reverted
            }
            let file = try unpacked?.get() ?? reader.stage(member.file.path, name: member.name)
            // Files of one name in one archive can have the same size and time, so only the hash shows a purged one.
            if try reader.purgeRules.keepsOut(file.hash) { return .purged }
            return .media(ShotFile.Media(main: try reader.intake.examine(file)), member.file.origin)
        } catch {
            return .failed(PhotoError(error).description)
        }
    }

    /// Chooses among the rows that have a file's name, by the file's own date. If that does not tell, the file is
    /// hidden if any row says so, and deleted only if all do.
    private mutating func chooseRow(for index: Int) {
        guard let sidecar = items[index].sidecar, var likeliest = sidecar.metadata, !sidecar.alternatives.isEmpty else {
            return
        }
        let rows = [likeliest] + sidecar.alternatives
        let own = items[index].media.flatMap { $0.captureDate.source == .fileTime ? nil : $0.captureDate.instant }
        func distance(_ row: SidecarMetadata) -> TimeInterval {
            own.flatMap { row.taken?.timeIntervalSince($0) }.map(abs) ?? .infinity
        }
        let near = rows.filter { distance($0) <= CaptureDate.widestZoneGap }.sorted { distance($0) < distance($1) }
        if let nearest = near.first {
            likeliest = nearest
        } else {
            likeliest.isHidden = rows.contains(where: \.isHidden)
            likeliest.isTrashed = rows.allSatisfy(\.isTrashed)
            items[index].guesses.insert(.partner)
            items[index].notes.append("several rows have its name, and its date does not show which is its own")
        }
        items[index].sidecar = MatchedSidecar(rowOf: sidecar.pictureName, choices: [likeliest])
    }

    /// Decides whether a file is the movie or the edit of an earlier one. Every upload has its own sidecar, so only a
    /// file without one can be part of another.
    private mutating func assignRole(to index: Int) {
        let member = items[index].member
        guard let media = items[index].media, member.sidecar == nil, member.derivation != .creation else { return }
        let candidates = originals(before: index, of: media)
        func first(where test: (IncomingMedia) -> Bool) -> Int? {
            candidates.first { items[$0].media.map(test) == true }
        }
        let facts = media.facts
        if let derivation = member.derivation {
            let live = facts.mediaType == .video ? candidates.first(where: hasMovie) : nil
            guard
                let original = first(where: { $0.facts.format == facts.format }) ?? first(where: {
                    $0.facts.mediaType == facts.mediaType
                }) ?? live
            else { return }
            if derivation == .unknown {
                guard items[original].sidecar != nil, let own = facts.dates.first, own.hasTime,
                    own.clock == items[original].media?.facts.dates.first?.clock
                else { return }
                items[index].guesses.insert(.partner)
                items[index].notes.append(
                    "it was taken for an edit of \(items[original].member.name), by its name and date")
            }
            items[index].role = .edit(of: original)
        } else if facts.mediaType == .video,
            let still = candidates.first(where: { !hasMovie($0) && items[$0].media?.canBeStill(of: media) == true })
        {
            items[index].role = .movie(of: still)
            guard facts.contentIdentifier == nil || items[still].media?.facts.contentIdentifier == nil else { return }
            items[index].guesses.insert(.partner)
            items[index].notes.append(
                "it makes a Live Photo with \(items[still].member.name), judged by name and length")
        }
    }

    /// The earlier files that a movie or an edit may belong to, the likeliest first. A namesake with another counter is
    /// among them only if it was taken at the same time, and then it comes first unless the file's own group was too.
    private func originals(before index: Int, of media: IncomingMedia) -> [Int] {
        let member = items[index].member
        let earlier = items.indices[..<index].filter { items[$0].role.isOriginal && items[$0].member.derivation == nil }
        let simultaneous = earlier.filter {
            items[$0].media?.isSimultaneous(with: media, taken: items[$0].member.metadata?.taken) == true
        }
        let named = earlier.filter { items[$0].member.group == member.group }
        let candidates = named.contains(where: simultaneous.contains) ? named : simultaneous + named
        // Two Takeouts may each have a shot of this name, so files from the same part come first.
        func order(_ candidate: Int) -> (Int, Int) {
            (simultaneous.contains(candidate) ? 0 : 1, items[candidate].member.file.part == member.file.part ? 0 : 1)
        }
        return candidates.sorted { order($0) < order($1) }
    }

    private func hasMovie(_ index: Int) -> Bool { items.contains { $0.role.stillIndex == index } }

    /// Gives a file the date from its sidecar, stages the movie inside it, and makes its thumbnail.
    private mutating func dateAndDecode(_ index: Int, with reader: FileReader) throws {
        guard var media = items[index].media else { return }
        let member = items[index].member
        let hasOwnDate = media.captureDate.source != .fileTime
        var clip: IncomingMedia?
        if items[index].role.isOriginal {
            // A file with no sidecar and no date was probably taken at about the same time as the others of its name.
            let siblings = member.sidecar == nil ? items.filter { $0.member.group == member.group } : []
            let siblingDate = siblings.lazy.compactMap(\.member.metadata?.taken).first
            let metadata = items[index].sidecar?.metadata
            let stated = metadata?.instant(forFileDated: media.captureDate)
            if stated == nil, let taken = metadata?.taken,
                taken.timeIntervalSince(media.captureDate.instant) > CaptureDate.widestZoneGap
            {
                items[index].notes.append(
                    "its own date was taken, although its row has \(taken.ISO8601Format().prefix(10))")
            }
            if let instant = stated ?? (hasOwnDate ? nil : siblingDate ?? metadata?.uploaded) {
                media.captureDate = reader.intake.dates.date(
                    at: instant, from: .sidecar, of: media, place: metadata?.location)
                if stated == nil {
                    items[index].guesses.insert(.date)
                    items[index].notes.append("its date is that of \(siblingDate == nil ? "its upload" : "a namesake")")
                }
            }
            if media.facts.mediaType == .image, !hasMovie(index) {
                do { clip = try reader.intake.motionClip(of: media) } catch let error as PhotoError
                    where error.code == .invalidResource
                {
                    items[index].notes.append(error.description)
                }
            }
        }
        if items[index].role.stillIndex == nil { try reader.makeThumbnail(of: &media, notes: &items[index].notes) }
        items[index].content = .media(ShotFile.Media(main: media, clip: clip), member.file.origin)
    }
}

extension ShotFile.Role {
    fileprivate var isOriginal: Bool { if case .original = self { true } else { false } }
    /// For the movie of a Live Photo, the index of its still.
    fileprivate var stillIndex: Int? { if case .movie(let still) = self { still } else { nil } }
}

extension IncomingMedia {
    /// Whether another file has this one's content identifier, or was taken within a minute of it.
    ///
    /// - Parameter taken: When the service says that this one was taken.
    fileprivate func isSimultaneous(with other: IncomingMedia, taken: Date?) -> Bool {
        if let own = facts.contentIdentifier, let theirs = other.facts.contentIdentifier { return own == theirs }
        guard !other.facts.dates.isEmpty else { return false }
        let instants = [taken, facts.dates.isEmpty ? nil : captureDate.instant].compactMap(\.self)
        return instants.contains { abs($0.timeIntervalSince(other.captureDate.instant)) <= 60 }
    }

    /// Whether this picture and a movie of the same name can make a Live Photo.
    fileprivate func canBeStill(of movie: IncomingMedia) -> Bool {
        guard facts.mediaType == .image, !facts.format.isRAW else { return false }
        if let own = facts.contentIdentifier, let other = movie.facts.contentIdentifier { return own == other }
        let areDated = !facts.dates.isEmpty && !movie.facts.dates.isEmpty
        // Either may be in another time zone.
        if areDated, abs(captureDate.instant.timeIntervalSince(movie.captureDate.instant)) > CaptureDate.widestZoneGap {
            return false
        }
        return movie.facts.duration ?? .infinity <= Pairing.longestClip
            || FileName(movie.file.name).fileExtension.split(separator: "~").first == "MP"
    }
}
