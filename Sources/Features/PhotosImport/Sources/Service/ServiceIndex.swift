import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// The files that one folder has in all the parts.
struct ServiceFolder {
    let name: String
    /// The names on the way to it, as the first part has them. In an archive they start with the archive's own name.
    let components: [String]
    /// Where its files count as coming from, so that namesakes in different parts still pair.
    let anchor: FilePath
    var media: [ServiceFile] = []
    /// Its JSON files.
    var documents: [ServiceFile] = []
    var iCloudDocuments: [(file: ServiceFile, document: ICloudDocument)] = []
    var xmpFiles: [ServiceXMP.Sidecar] = []
    var recipes: [ServiceRecipes.Sidecar] = []
}

/// The first pass over what a service has sent. It reads the names of the media and the files that describe them, and
/// reports all other files.
struct ServiceIndex {
    /// Those that it was given, and then the archives that it found inside them.
    private(set) var parts: [ServicePart]
    private(set) var folders: [ServiceFolder] = []
    /// The archives whose checksum could not be reached, by their index among the parts.
    private(set) var uncheckedParts: Set<Int> = []
    private var places: [[String]: Int] = [:]
    private let pipeline: ImportPipeline

    private var files: FileSystem { pipeline.library.files }

    init(_ parts: [ServicePart], pipeline: ImportPipeline) {
        self.pipeline = pipeline
        self.parts = parts
        var seen = Set<FileStatus.Identity>()
        var index = 0
        while index < self.parts.count {
            let part = self.parts[index]
            do {
                switch part {
                case .folder(let path, let resolved, let names): read(names, in: path, resolved: resolved, part: index)
                case .archive(let path):
                    let status = try files.status(of: path)
                    if seen.insert(status.identity).inserted { try readArchive(part: index, status: status) }
                case .innerArchive(_, _, let status): try readArchive(part: index, status: status)
                case .looseVideo: break
                }
            } catch {
                pipeline.report(.failure(part.path, error))
            }
            index += 1
        }
        skipCardPreviews()
    }

    /// Takes a camera's thumbnails and proxies out of the media. That needs all the names, since a proxy may come
    /// before its clip.
    private mutating func skipCardPreviews() {
        var previews = CardPreviews(members: Dictionary(folders.flatMap(\.media).map { ($0.path, $0.size) }) { $1 })
        for index in folders.indices {
            folders[index].media.removeAll { [pipeline] file in
                guard let reason = previews.reason(forFile: file.path.name, in: file.path.parent) else { return false }
                var skipped = FileOutcome(file.path, .skipped, reason)
                skipped.byteCount = file.size
                pipeline.report(skipped)
                return true
            }
        }
    }

    private mutating func read(_ names: [FilePath], in folder: FilePath, resolved: FilePath, part: Int) {
        let place = place(of: resolved.description.components(separatedBy: "/"), in: nil, anchor: resolved)
        let anchor = pipeline.reader.isInPlace ? resolved : folders[place].anchor
        for name in names where !pipeline.isCancelled {
            let path = folder / name
            do {
                let status = try files.status(of: path)
                let origin = Origin(folder: anchor, name: name, status: status)
                try add(path, size: status.size, origin: origin, part: part, member: nil, to: place) { [files] limit in
                    try files.open(path).read(count: min(limit, status.size), at: 0)
                }
            } catch {
                pipeline.report(.failure(path, error))
            }
        }
    }

    private mutating func readArchive(part: Int, status: FileStatus) throws {
        let path = parts[part].path
        guard status.size > 0 else { throw PhotoError(.invalidResource, "the archive is empty") }
        let archive = try parts[part].openArchive(files: files)
        do { try readMembers(of: archive, at: path, status: status, part: part) } catch {
            switch archive.integrityAfterFailure() {
            case .unaffected: break
            case .unchecked: uncheckedParts.insert(part)
            case .corrupt: rejectMembers(ofArchiveAt: path, part: part)
            }
            throw error
        }
    }

    /// Reports as failed all that was listed of an archive, so that the second pass takes none of it.
    private mutating func rejectMembers(ofArchiveAt path: FilePath, part: Int) {
        let reason =
            "the archive is damaged, and its one checksum cannot tell in which file. Download it again, or unpack it "
            + "yourself and look through the files"
        for index in folders.indices {
            let listed = folders[index].media + folders[index].documents + folders[index].iCloudDocuments.map(\.file)
            let members = listed.filter { $0.part == part }.map(\.path)
            let sidecars = (folders[index].xmpFiles.map(\.path) + folders[index].recipes.map(\.path)).filter {
                $0.isWithin(path)
            }
            for member in members + sidecars { pipeline.report(FileOutcome(member, .failed, reason)) }
            folders[index].media.removeAll { $0.part == part }
            folders[index].documents.removeAll { $0.part == part }
            folders[index].iCloudDocuments.removeAll { $0.file.part == part }
            folders[index].xmpFiles.removeAll { $0.path.isWithin(path) }
            folders[index].recipes.removeAll { $0.path.isWithin(path) }
        }
    }

    private mutating func readMembers(of archive: ArchiveReader, at path: FilePath, status: FileStatus, part: Int)
        throws
    {
        let isInner = if case .innerArchive = parts[part] { true } else { false }
        let beside = try isInner ? path.parent : files.resolve(path.parent)
        var number = -1
        while !pipeline.isCancelled, let member = try archive.nextMember() {
            number += 1
            // Some zip programs write a backslash between folders.
            let components = member.path.components(separatedBy: ["/", "\\"]).filter { !["", ".", ".."].contains($0) }
            let shown = path / components.joined(separator: "/")
            let above = Array(components.dropLast())
            let skipReason = above.lazy.compactMap(IgnoredNames.reason(forFolder:)).first
            guard member.isFile, skipReason == nil, let name = components.last else {
                pipeline.report(FileOutcome(shown, .skipped, skipReason ?? "it is a link or a device, not a file"))
                continue
            }
            if !isInner, ICloudLayout.holdsSharedAlbums(name), ServicePart.isArchive(name) {
                addPart(member, of: archive, at: shown, status: status)
                continue
            }
            // No folder on disk can have this name, so no import of one mistakes these files for its own.
            let place = place(of: above, in: path.name, anchor: beside / "/archive" / above.joined(separator: "/"))
            let origin = Origin(folder: folders[place].anchor, name: FilePath(name), status: status)
            do {
                try add(
                    shown, size: member.size, origin: origin, part: part, member: number, to: place, start: archive.read
                )
            } catch {
                pipeline.report(.failure(shown, error))
            }
        }
    }

    /// Unpacks an archive that lies in another, as iCloud's shared albums do, and makes it a part of its own.
    private mutating func addPart(
        _ member: ArchiveReader.Member, of archive: ArchiveReader, at path: FilePath, status: FileStatus
    ) {
        do {
            let copy = try pipeline.reader.intake.stage(member, of: archive, name: path.name)
            parts.append(.innerArchive(path, copy: copy, status: status))
        } catch {
            pipeline.report(.failure(path, error))
        }
    }

    /// The index in `folders` of the folder at a path, which is added if it is new. Only the last two components count,
    /// since parts that were unpacked side by side repeat them.
    private mutating func place(of components: [String], in archive: String?, anchor: @autoclosure () -> FilePath)
        -> Int
    {
        let key = components.suffix(2).map(\.composed)
        if let known = places[key] { return known }
        places[key] = folders.count
        let whole = ((archive.map { [$0] } ?? []) + components).map(\.composed)
        folders.append(ServiceFolder(name: key.last ?? "", components: whole, anchor: anchor()))
        return folders.count - 1
    }

    /// Adds a file to its folder's list of media, tables or sidecars, or reports it as skipped. `start` reads at most
    /// so many of the file's first bytes.
    private mutating func add(
        _ path: FilePath, size: Int, origin: Origin, part: Int, member: Int?, to place: Int,
        start: (Int) throws -> [UInt8]
    ) throws {
        let name = origin.name.description
        let suffix = FileName(name).fileExtension.lowercased()
        func file(_ json: TakeoutJSON?) -> ServiceFile {
            ServiceFile(part: part, member: member, path: path, size: size, origin: origin, json: json)
        }
        pipeline.expect(bytes: ["json", "xmp", "csv", "aae"].contains(suffix) ? 0 : size)
        if ICloudDocument.mayBeOne(name), !name.hasPrefix("._") {
            guard size <= ICloudDocument.largest else {
                throw PhotoError(
                    .limitExceeded, "it is over \(ICloudDocument.largest >> 20) MiB, the most that a table may have")
            }
            guard let document = ICloudDocument(try start(ICloudDocument.largest), name: name) else {
                return pipeline.report(FileOutcome(path, .skipped, "it is not one of the tables of an iCloud export"))
            }
            return folders[place].iCloudDocuments.append((file(nil), document))
        }
        if suffix == "json", !name.hasPrefix("._") {
            let json = try size > TakeoutJSON.largest ? .other : TakeoutJSON(start(TakeoutJSON.largest))
            return folders[place].documents.append(file(json))
        }
        let ignoreReason = IgnoredNames.reason(forFile: name)
        if ignoreReason == nil, suffix == "xmp" {
            guard size <= TakeoutJSON.largest, let xmp = XMP(try start(TakeoutJSON.largest)) else {
                return pipeline.report(
                    FileOutcome(path, .skipped, "it is named as a sidecar, but is damaged or not XMP"))
            }
            return folders[place].xmpFiles.append(ServiceXMP.Sidecar(path: path, content: xmp))
        }
        if ignoreReason == nil, suffix == "aae" {
            guard size > 0, size <= ServiceRecipes.largest else {
                return pipeline.report(
                    FileOutcome(path, .skipped, "it is named as a recipe, but is empty or too large"))
            }
            let recipe = ServiceRecipes.Sidecar(path: path, content: (origin, try start(ServiceRecipes.largest)))
            return folders[place].recipes.append(recipe)
        }
        if try ignoreReason == nil
            && (FileFormat(fileExtension: suffix) ?? FileFormat.detect(ByteSource(start(64 << 10)))) != nil
        {
            return folders[place].media.append(file(nil))
        }
        var skipped = FileOutcome(
            path, .skipped, ignoreReason ?? "it is not a picture, video or sound of a known format")
        skipped.byteCount = size
        skipped.isRoutine = name == "archive_browser.html"
        pipeline.report(skipped)
    }
}
