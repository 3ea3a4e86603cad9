import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The shots and albums of the copy of iCloud Photos that Apple's privacy site sends.
struct ICloudExport {
    /// The indexes of the folders that are the export's.
    private(set) var folders: Set<Int> = []
    private(set) var shots: [ServiceShot] = []
    private var albums = ICloudAlbums()
    /// The folders with a table of details that cannot be read.
    private var undescribedFolders: Set<Int> = []
    private let pipeline: ImportPipeline

    /// Plans the shots, and reports the tables, the parts that are missing and the rows that have no file.
    init(_ index: ServiceIndex, pipeline: ImportPipeline) {
        self.pipeline = pipeline
        let kinds = Self.kinds(of: index.folders)
        folders = Set(kinds.keys)
        var rows = ICloudRows()
        for (number, folder) in index.folders.enumerated() {
            guard let kind = kinds[number] else {
                for (file, _) in folder.iCloudDocuments { pipeline.report(Self.outcome(ofUnused: file)) }
                continue
            }
            read(folder, number: number, kind: kind, into: &rows)
        }
        for missing in Self.missingParts(of: index) { pipeline.report(missing) }

        let ordered = kinds.sorted { $0.key < $1.key }
        // Shorter names come first, so that a file takes its own row before a renamed namesake can.
        let described = ordered.map { number, _ in
            index.folders[number].media.sorted { ($0.name.utf8.count, $0.name) < ($1.name.utf8.count, $1.name) }
                .map { (file: $0, rows: rows.takeRows(beside: $0, in: number)) }
        }
        let nameCounts = Dictionary(described.joined().map { ($0.file.name.folded, 1) }, uniquingKeysWith: +)
        var undescribedMovies = Set<ObjectIdentifier>()
        for ((number, kind), files) in zip(ordered, described) {
            let members = files.map { file, found in
                let own = found.isEmpty && kind != .sharedAlbum ? rows.takeRowsFromElsewhere(for: file) : found
                if own.isEmpty, kind == .photos, file.rankInShot == .other, albums.flags(of: file.name).isEmpty {
                    undescribedMovies.insert(ObjectIdentifier(file))
                }
                let stated = own.isEmpty && undescribedFolders.contains(number) ? [.unreadable(for: file.name)] : own
                return member(file, rows: stated, in: kind, hasNamesakes: nameCounts[file.name.folded] != 1)
            }
            shots += Self.shots(of: members, in: number, source: kind == .sharedAlbum ? .cloudShared : .userLibrary)
        }
        moveToTheirStills(undescribedMovies)
        for absent in rows.rowsWithoutFiles { pipeline.report(absent) }
    }

    /// Notes the asset that has a file, for the albums that name it. The asset is nil if the file was not imported.
    mutating func note(_ member: ServiceShot.Member, in folder: Int, asset: String?) {
        albums.note(member, in: folder, asset: asset)
    }

    /// Makes the albums, and reports their lists.
    func addAlbums() throws { try albums.add(through: pipeline) }

    /// The kind of each folder that is an export's. Its name alone is not enough: it, or a folder beside or above it,
    /// must have one of Apple's tables, or it must lie in a numbered part.
    private static func kinds(of folders: [ServiceFolder]) -> [Int: ICloudLayout.FolderKind] {
        let described = folders.filter { $0.iCloudDocuments.contains { $0.document.describesFiles } }
        let roots = Set(described.flatMap { [$0.components, $0.components.dropLast()] })
        var kinds: [Int: ICloudLayout.FolderKind] = [:]
        for (number, folder) in folders.enumerated() {
            let named = ICloudLayout.kind(ofFolderAt: folder.components)
            let documents = folder.iCloudDocuments.map(\.document)
            if documents.contains(where: { if case .sharedAlbum = $0 { true } else { false } }) {
                kinds[number] = .sharedAlbum
            } else if documents.contains(where: \.describesFiles) {
                kinds[number] = named == .recentlyDeleted ? named : .photos
            } else if named == .sharedAlbum || !documents.isEmpty || roots.contains(folder.components.dropLast())
                || folder.components.contains(where: { ICloudLayout.NumberedPart($0) != nil })
            {
                kinds[number] = named
            }
        }
        return kinds
    }

    /// Takes in a folder's tables and lists, and reports those that need nothing more.
    private mutating func read(
        _ folder: ServiceFolder, number: Int, kind: ICloudLayout.FolderKind, into rows: inout ICloudRows
    ) {
        var sharedTitle = folder.name
        for (file, document) in folder.iCloudDocuments.sorted(by: { $0.file.name < $1.file.name }) {
            switch document {
            case .details(let found, let faults):
                rows.add(found, of: file, in: number)
                var outcome = FileOutcome.routine(file.path, .sidecar, "it describes \(found.count) files")
                outcome.noteDamage(faults.summary)
                pipeline.report(outcome)
            case .list(let names, let faults):
                if !albums.add(list: file, names: names, faults: faults, in: kind) {
                    pipeline.report(Self.outcome(ofUnused: file))
                }
            case .sharedAlbum(let title, let found):
                rows.add(found, of: file, in: number)
                sharedTitle = title ?? sharedTitle
                pipeline.report(FileOutcome(file.path, .sidecar, "it describes the shared album \(sharedTitle)"))
            case .damaged(let cause):
                undescribedFolders.insert(number)
                let loss = "Its files are hidden until an import can read which of them were hidden or deleted"
                pipeline.report(FileOutcome(file.path, .failed, "it cannot be read: \(cause). \(loss)"))
            }
        }
        for file in folder.documents { pipeline.report(Self.outcome(ofUnused: file)) }
        if kind == .sharedAlbum { albums.add(sharedAlbum: sharedTitle, folder: number, named: folder.name) }
    }

    private static func outcome(ofUnused file: ServiceFile) -> FileOutcome {
        .routine(file.path, .skipped, "it says nothing that the library keeps")
    }

    /// Describes a file by its rows, its folder, and the lists of favourite and hidden photos. Those lists have only
    /// names, so they do not overrule the row of a file that has namesakes.
    private func member(
        _ file: ServiceFile, rows: [ICloudDocument.Row], in kind: ICloudLayout.FolderKind, hasNamesakes: Bool
    ) -> ServiceShot.Member {
        var member = ServiceShot.Member(file: file, name: rows.first?.name.asFileName ?? file.name)
        if member.name.folded == file.name.folded { member.name = file.name }
        let listed = kind == .sharedAlbum ? [] : albums.flags(of: file.name)
        let stated = rows.isEmpty ? [SidecarMetadata(iCloudFile: file.name)] : rows.map(\.metadata)
        let choices = stated.map { row in
            var metadata = row
            let flags = hasNamesakes ? listed.subtracting(row.statedFields) : listed
            metadata.statedFields.formUnion(flags)
            // A Live Photo's movie with no row of its own, or a copy in a shared album, says nothing of a deletion.
            if kind != .sharedAlbum, !rows.isEmpty || file.rankInShot != .other || kind == .recentlyDeleted {
                metadata.statedFields.insert(.trashed)
            }
            metadata.isFavorite = row.isFavorite || flags.contains(.favorite)
            metadata.isHidden = row.isHidden || flags.contains(.hidden)
            metadata.isTrashed =
                row.isTrashed || kind == .recentlyDeleted || (flags.contains(.trashed) && rows.isEmpty && !hasNamesakes)
            return metadata
        }
        member.sidecar = MatchedSidecar(rowOf: member.name, choices: choices)
        return member
    }

    /// Puts each movie that is alone in its folder, and has no row, in the shot of the one still that has its name. A
    /// part can end between the halves of a Live Photo, and the movie of a hidden one must not show by itself.
    private mutating func moveToTheirStills(_ movies: Set<ObjectIdentifier>) {
        let stills = Dictionary(
            grouping: shots.indices.filter {
                shots[$0].source == .userLibrary && shots[$0].members[0].file.rankInShot == .still
            }
        ) { ShotName(shots[$0].members[0].name).key }
        for index in shots.indices where shots[index].members.count == 1 {
            var movie = shots[index].members[0]
            guard movies.contains(ObjectIdentifier(movie.file)), let found = stills[ShotName(movie.name).key],
                found.count == 1
            else { continue }
            // Only a file with no sidecar is tried as the movie of another.
            movie.sidecar = nil
            shots[found[0]].members.append(movie)
            shots[index].members = []
        }
        shots.removeAll(where: \.members.isEmpty)
    }

    /// Groups the files of a folder by their names at Apple.
    private static func shots(of members: [ServiceShot.Member], in folder: Int, source: AssetSource) -> [ServiceShot] {
        Dictionary(grouping: members) { ShotName($0.name).key }.sorted { $0.key < $1.key }.flatMap { _, namesakes in
            let ordered = namesakes.sorted { $0.file.rankInShot < $1.file.rankInShot }
            return stride(from: 0, to: ordered.count, by: ServiceShot.mostMembers).map { start in
                ServiceShot(
                    members: Array(ordered[start...].prefix(ServiceShot.mostMembers)), folder: folder, source: source)
            }
        }
    }

    /// The report's entries for the parts that the others' names promise, and that the import was not given.
    private static func missingParts(of index: ServiceIndex) -> [FileOutcome] {
        let names = index.parts.map(\.path.name) + index.folders.flatMap { $0.components.suffix(2) }
        let series = Dictionary(grouping: Set(names.compactMap(ICloudLayout.NumberedPart.init)), by: \.count)
        let example = index.parts.map(\.path).first {
            ICloudLayout.isPart($0.name) || ICloudLayout.isPart($0.parent.name)
        }
        return series.sorted { $0.key < $1.key }.compactMap { count, present in
            let absent = Set(1...count).subtracting(present.map(\.number)).sorted().map(String.init)
            guard !absent.isEmpty else { return nil }
            return FileOutcome(
                (example ?? index.parts[0].path).parent, .failed,
                "this iCloud export has \(count) parts, and the import was not given \(absent.joined(separator: ", ")). "
                    + "Import all the parts together, so that each album finds its photos")
        }
    }
}

extension ICloudDocument {
    /// Whether it is a table of details, sound or not.
    fileprivate var describesFiles: Bool {
        switch self {
        case .details, .damaged: true
        case .list, .sharedAlbum: false
        }
    }
}

extension [String] {
    /// The first few of some faults or names, and how many more there are. Nil if there are none.
    var summary: String? {
        guard !isEmpty else { return nil }
        return prefix(3).joined(separator: ", ") + (count > 3 ? " and \(count - 3) more" : "")
    }
}
