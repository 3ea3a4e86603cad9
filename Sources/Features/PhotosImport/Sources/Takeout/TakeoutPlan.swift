import Foundation
import PhotosCore
import PhotosEngine
import PhotosFormats

/// The shots and the album of one folder, worked out from its names and JSON before any picture is read.
struct TakeoutPlan {
    /// The index of the folder.
    let folder: Int
    let folderName: String
    private(set) var shots: [ServiceShot] = []
    /// Nil for a year, the trash and the like.
    private(set) var albumTitle: String?
    private(set) var albumFiles: [ServiceFile] = []
    /// The videos from beside the archives that its JSON describes.
    private(set) var looseVideos: [ServiceFile] = []
    /// JSON that describes nothing here.
    private(set) var leftovers: [FileOutcome] = []

    private static let yearWords = [
        "photos from", "fotos von", "fotos aus", "photos de", "fotos de", "fotos del", "foto da", "foto del",
        "foto dal", "foto's uit", "foto_s uit", "foto's van", "foto_s van", "zdjęcia z", "foton från", "bilder fra",
        "billeder fra", "fotky z roku", "фото за", "年の写真", "年的照片", "년 사진",
    ]
    private static let ownFolders: Set = [
        "trash", "bin", "archive", "failed videos", "locked folder", "papierkorb", "archiv", "corbeille", "papelera",
        "archivo", "cestino", "archivio", "prullenbak", "archief", "kosz", "archiwum", "lixeira", "arquivo",
    ]

    /// `recognizesYears` says that the Takeout is in a language whose years ``isYear(_:)`` can tell.
    init(_ folder: ServiceFolder, index: Int, recognizesYears: Bool, looseVideos: inout LooseVideos) {
        self.folder = index
        folderName = folder.name
        var sidecars: [ServiceFile] = []
        for file in folder.documents {
            switch file.json {
            case .album(let title):
                albumFiles.append(file)
                albumTitle = albumTitle ?? title
            case .sidecar, .damaged: sidecars.append(file)
            case .other, nil:
                leftovers.append(.routine(file.path, .skipped, "it is JSON that describes no picture or album"))
            }
        }
        nameAlbum(of: folder, sidecars: sidecars.compactMap(\.sidecar), recognizesYears: recognizesYears)
        let matcher = group(folder.media, sidecars: sidecars)
        for file in sidecars where !matcher.isTaken(file) {
            if let video = looseVideos.take(for: file) {
                shots.append(shot(of: [video]))
                self.looseVideos.append(video.file)
                continue
            }
            leftovers.append(
                file.damage
                    ?? FileOutcome(file.path, .skipped, "its picture is not here: a part of the Takeout may be missing")
            )
        }
    }

    static func isYear(_ name: String) -> Bool {
        let rest = name.lowercased().filter { !$0.isNumber }.trimmingCharacters(in: .whitespaces)
        return name.count(where: \.isNumber) == 4 && yearWords.contains(rest)
    }

    /// Decides whether the folder is an album, and not a year, a day or the trash.
    private mutating func nameAlbum(of folder: ServiceFolder, sidecars: [SidecarMetadata], recognizesYears: Bool) {
        let title = albumTitle ?? folder.name
        // Some Takeouts describe their years too, and the oldest have a folder for each day.
        let isDay = title == folder.name && title.wholeMatch(of: /\d{4}-\d\d-\d\d(-\d\d)?( #\d+)?/) != nil
        var isAlbum = !Self.isYear(title) && !isDay
        if albumFiles.isEmpty {
            let isSetAside = !sidecars.isEmpty && sidecars.allSatisfy { $0.isTrashed || $0.isArchived }
            let mayBeYear = !recognizesYears && title.contains(/(18|19|20)\d\d/)
            if !TakeoutLayout.isInPhotosFolder(folder.components) || isSetAside || mayBeYear
                || Self.ownFolders.contains(title.lowercased())
            {
                isAlbum = false
            }
        }
        albumTitle = isAlbum ? title : nil
    }

    /// Matches each picture with its JSON, and groups the pictures into `shots`.
    private mutating func group(_ media: [ServiceFile], sidecars: [ServiceFile]) -> SidecarMatcher {
        let ranks = media.map(\.rankInShot)
        let named = RankInShot.allCases.flatMap { rank in zip(media, ranks).filter { $1 == rank } }.map { file, _ in
            let name = TakeoutName(file.name)
            return (file: file, key: name.shotKey, derivation: name.derivation)
        }
        let keys = Set(named.map(\.key))
        func isDerived(_ derivation: (kind: ServiceShot.Derivation, original: TakeoutName)?) -> Bool {
            derivation.map { keys.contains($0.original.shotKey) } ?? false
        }
        // A cut name could take the JSON of its original, so what looks derived comes after.
        var matcher = SidecarMatcher(sidecars)
        let originals = named.filter { !isDerived($0.derivation) }
        let derived = named.filter { isDerived($0.derivation) }
        matcher.match(originals.map(\.file), by: [.whole, .numbered, .cut, .bare])
        matcher.match(derived.map(\.file), by: [.whole, .numbered, .cut, .bare])
        matcher.match(
            originals.map(\.file).filter { matcher[$0] == nil }, by: SidecarMatcher.Rule.allCases.filter(\.isGuess))

        var places: [String: Int] = [:]
        for (file, own, derivation) in originals + derived {
            var member =
                matcher[file].map { ServiceShot.Member(file, json: $0.json, isGuessed: $0.rule.isGuess) }
                ?? ServiceShot.Member(file: file, name: file.name)
            var key = own
            if let derivation, member.sidecar == nil {
                if let place = places[derivation.original.shotKey] {
                    member.derivation = derivation.kind
                    places[own] = places[own] ?? place
                    key = derivation.original.shotKey
                } else if derivation.kind == .edit, let json = matcher.take(for: derivation.original) {
                    member = ServiceShot.Member(file, json: json, isGuessed: true)
                }
            }
            if let place = places[key] {
                member.group = shots[place].members[0].group
                shots[place].members.append(member)
            } else {
                member.group = key
                places[key] = shots.count
                shots.append(shot(of: [member]))
            }
        }
        joinNamesakes()
        shots.sort { $0.members[0].file.name.utf8.lexicographicallyPrecedes($1.members[0].file.name.utf8) }
        return matcher
    }

    /// Puts namesakes in one shot if a movie or an edit is among them. Takeout counts each name by itself, so the only
    /// movie of `a.jpg` and `a(1).jpg` is `a.mp4`, whichever it belongs to. Reading the files will tell.
    private mutating func joinNamesakes() {
        let families = Dictionary(grouping: shots) { TakeoutName($0.members[0].file.name).familyKey }
        shots = families.values.flatMap { family -> [ServiceShot] in
            let members = family.flatMap(\.members)
            let hasDependent = members.contains {
                $0.sidecar == nil && ($0.derivation != nil || $0.file.rankInShot == .other)
            }
            guard family.count > 1, hasDependent, members.count <= ServiceShot.mostMembers else { return family }
            func order(_ member: ServiceShot.Member) -> (Int, RankInShot) {
                (member.derivation == nil ? 0 : 1, member.file.rankInShot)
            }
            return [shot(of: members.sorted { order($0) < order($1) })]
        }
    }

    private func shot(of members: [ServiceShot.Member]) -> ServiceShot {
        ServiceShot(members: members, folder: folder, isAlbumGuessed: albumFiles.isEmpty && albumTitle != nil)
    }
}
