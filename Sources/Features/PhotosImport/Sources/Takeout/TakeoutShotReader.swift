import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// Turns the files of a ``TakeoutShot`` into a ``Shot``: it copies and examines them, and finds the role of each.
struct TakeoutShotReader {
    private struct Item {
        let member: TakeoutShot.Member
        var content: ShotFile.Content
        var role = ShotFile.Role.original
        var notes: [String] = []
        var guesses: Set<FileReport.Guess> = []

        var media: IncomingMedia? { content.media }
    }

    private let isAlbumGuessed: Bool
    private var items: [Item]

    /// Its files are in the order of the members.
    var shot: Shot {
        let files = items.map { item in
            let member = item.member
            let sidecar = member.json.map { json in
                MatchedSidecar(
                    path: json.path, pictureName: member.name, isGuessed: member.isGuessed, metadata: json.sidecar,
                    damage: json.damage)
            }
            return ShotFile(
                path: member.file.path, role: item.role, content: item.content, listedSize: member.file.size,
                sidecar: sidecar, notes: item.notes, guesses: item.guesses)
        }
        return Shot(files: files, isAlbumGuessed: isAlbumGuessed)
    }

    init(_ unpackedShot: TakeoutFeed.UnpackedShot, uncheckedParts: Set<Int>, reader: FileReader) {
        isAlbumGuessed = unpackedShot.shot.lacksAlbumFile
        items = unpackedShot.shot.members.enumerated().map { index, member in
            Item(
                member: member,
                content: unpackedShot.known?[index] ?? Self.read(member, unpackedShot.unpacked[index], with: reader))
        }
        for index in items.indices where uncheckedParts.contains(items[index].member.file.part) {
            items[index].notes.append("its bytes could not be checked, since its archive's checksum was not reached")
        }
        // Roles are assigned first, because they depend on the files' own dates, which the JSON then replaces.
        for index in items.indices { assignRole(to: index) }
        for index in items.indices {
            do { try dateAndDecode(index, with: reader) } catch {
                items[index].content = .failed(PhotoError(error).description)
            }
        }
    }

    private static func read(
        _ member: TakeoutShot.Member, _ unpacked: Result<StagedFile, PhotoError>?, with reader: FileReader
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

    /// Decides whether a file is the movie or the edit of an earlier one. Every upload has its own JSON, so only a file
    /// without one can be part of another.
    private mutating func assignRole(to index: Int) {
        let member = items[index].member
        guard let media = items[index].media, member.json == nil, member.derivation != .creation else { return }
        let earlier = items.indices[..<index].filter {
            items[$0].role.isOriginal && items[$0].member.derivation == nil
        }
        // Two Takeouts may each have a shot of this name, so files from the same part come first.
        let candidates = earlier.filter { items[$0].member.file.part == member.file.part } + earlier
        func first(where test: (IncomingMedia) -> Bool) -> Int? {
            candidates.first { items[$0].media.map(test) == true }
        }
        let facts = media.facts
        if let derivation = member.derivation {
            let live = facts.mediaType == .video ? items.lazy.compactMap(\.role.stillIndex).first : nil
            guard
                let original = first(where: { $0.facts.format == facts.format }) ?? first(where: {
                    $0.facts.mediaType == facts.mediaType
                }) ?? live
            else { return }
            if derivation == .unknown {
                guard items[original].member.json != nil, let own = facts.dates.first, own.hasTime,
                    own.clock == items[original].media?.facts.dates.first?.clock
                else { return }
                items[index].guesses.insert(.partner)
                items[index].notes.append(
                    "it was taken for an edit of \(items[original].member.name), by its name and date")
            }
            items[index].role = .edit(of: original)
        } else if facts.mediaType == .video, let still = first(where: { $0.canBeStill(of: media) }),
            !items.contains(where: { $0.role.stillIndex == still })
        {
            items[index].role = .movie(of: still)
            guard facts.contentIdentifier == nil || items[still].media?.facts.contentIdentifier == nil else { return }
            items[index].guesses.insert(.partner)
            items[index].notes.append(
                "it makes a Live Photo with \(items[still].member.name), judged by name and length")
        }
    }

    /// Gives a file the date from its JSON, stages the movie inside it, and makes its thumbnail.
    private mutating func dateAndDecode(_ index: Int, with reader: FileReader) throws {
        guard var media = items[index].media else { return }
        let member = items[index].member
        let hasOwnDate = media.captureDate.source != .fileTime
        var clip: IncomingMedia?
        if items[index].role.isOriginal {
            // A file with no JSON and no date was probably taken at about the same time as the others of its name.
            let siblingDate = member.json == nil ? items.lazy.compactMap(\.member.sidecar?.taken).first : nil
            if let instant = member.sidecar?.taken ?? (hasOwnDate ? nil : siblingDate ?? member.sidecar?.uploaded) {
                media.captureDate = reader.intake.dates.date(
                    at: instant, from: .sidecar, of: media, place: member.sidecar?.location)
                if member.sidecar?.taken == nil {
                    items[index].guesses.insert(.date)
                    items[index].notes.append("its date is that of \(siblingDate == nil ? "its upload" : "a namesake")")
                }
            }
            if media.facts.mediaType == .image, !items.contains(where: { $0.role.stillIndex == index }) {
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
    /// Whether this picture and a movie of the same name can make a Live Photo.
    fileprivate func canBeStill(of movie: IncomingMedia) -> Bool {
        guard facts.mediaType == .image, !facts.format.isRAW else { return false }
        if let own = facts.contentIdentifier, let other = movie.facts.contentIdentifier { return own == other }
        let areDated = !facts.dates.isEmpty && !movie.facts.dates.isEmpty
        // Either may be in another time zone.
        if areDated, abs(captureDate.instant.timeIntervalSince(movie.captureDate.instant)) > 26 * 3600 { return false }
        return movie.facts.duration ?? .infinity <= Pairing.longestClip
            || FileName(movie.file.name).fileExtension.split(separator: "~").first == "MP"
    }
}

extension TakeoutShot {
    /// Marks each file as unchanged, so that it need not be read. Returns nil unless an earlier import took every file
    /// as it is now, and gave it the date that its JSON has.
    func contentsIfUnchanged(with reader: FileReader) -> [ShotFile.Content]? {
        // An origin cannot tell namesakes in one archive apart.
        guard Set(members.map(\.file.name)).count == members.count else { return nil }
        return try? reader.library.read { catalog -> [ShotFile.Content]? in
            var contents: [ShotFile.Content] = []
            for member in members {
                guard let blob = try reader.blob(unchangedAt: member.file.origin, in: catalog),
                    let asset = try catalog.owner(of: blob)
                        ?? catalog.user(of: blob, source: .userLibrary, as: { _ in true }),
                    member.sidecar?.taken == nil || [.sidecar, .catalog, .user].contains(asset.captureDate?.source)
                else { return nil }
                contents.append(.unchanged(asset.id))
            }
            return contents
        }
    }
}
