import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// The files that one folder has in all the parts.
struct TakeoutFolder {
    let name: String
    /// Where its files count as coming from, so that namesakes in different parts still pair.
    let anchor: FilePath
    let isInPhotosFolder: Bool
    var media: [TakeoutFile] = []
    var documents: [TakeoutFile] = []
    var xmpFiles: [TakeoutXMP.Sidecar] = []
}

/// The first pass over a Takeout, which reads names and JSON. It reports the files that are neither.
struct TakeoutIndex {
    private(set) var folders: [TakeoutFolder] = []
    /// The archives whose checksum could not be reached, by their index among the parts.
    private(set) var uncheckedParts: Set<Int> = []
    private var places: [[String]: Int] = [:]
    private let pipeline: ImportPipeline

    private var files: FileSystem { pipeline.library.files }

    init(_ parts: [TakeoutPart], pipeline: ImportPipeline) {
        self.pipeline = pipeline
        var seen = Set<FileStatus.Identity>()
        for (index, part) in parts.enumerated() {
            switch part {
            case .folder(let path, let resolved, let names): read(names, in: path, resolved: resolved, part: index)
            case .archive(let path):
                do {
                    let status = try files.status(of: path)
                    if seen.insert(status.identity).inserted { try read(archive: path, status: status, part: index) }
                } catch {
                    pipeline.report(.failure(path, error))
                }
            }
        }
    }

    private mutating func read(_ names: [FilePath], in folder: FilePath, resolved: FilePath, part: Int) {
        let place = place(of: resolved.description.components(separatedBy: "/"), anchor: resolved)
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

    private mutating func read(archive path: FilePath, status: FileStatus, part: Int) throws {
        guard status.size > 0 else { throw PhotoError(.invalidResource, "the archive is empty") }
        let archive = try ArchiveReader(files.open(path))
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
            let members = (folders[index].media + folders[index].documents).filter { $0.part == part }.map(\.path)
            let sidecars = folders[index].xmpFiles.map(\.path).filter { $0.isWithin(path) }
            for member in members + sidecars { pipeline.report(FileOutcome(member, .failed, reason)) }
            folders[index].media.removeAll { $0.part == part }
            folders[index].documents.removeAll { $0.part == part }
            folders[index].xmpFiles.removeAll { $0.path.isWithin(path) }
        }
    }

    private mutating func readMembers(of archive: ArchiveReader, at path: FilePath, status: FileStatus, part: Int)
        throws
    {
        let beside = try files.resolve(path.parent)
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
            // No folder on disk can have this name, so no import of one mistakes these files for its own.
            let place = place(of: above, anchor: beside / "/archive" / above.joined(separator: "/"))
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

    /// The index in `folders` of the folder at a path, which is added if it is new. Only the last two components count,
    /// since parts that were unpacked side by side repeat them.
    private mutating func place(of components: [String], anchor: @autoclosure () -> FilePath) -> Int {
        let key = components.suffix(2).map(\.composed)
        if let known = places[key] { return known }
        places[key] = folders.count
        folders.append(
            TakeoutFolder(
                name: key.last ?? "", anchor: anchor(), isInPhotosFolder: TakeoutPart.isInPhotosFolder(components)))
        return folders.count - 1
    }

    /// Adds a file to its folder's list of media, JSON or XMP, or reports it as skipped. `start` reads at most so many
    /// of the file's first bytes.
    private mutating func add(
        _ path: FilePath, size: Int, origin: Origin, part: Int, member: Int?, to place: Int,
        start: (Int) throws -> [UInt8]
    ) throws {
        let name = origin.name.description
        let suffix = FileName(name).fileExtension.lowercased()
        func file(_ json: TakeoutJSON?) -> TakeoutFile {
            TakeoutFile(part: part, member: member, path: path, size: size, origin: origin, json: json)
        }
        pipeline.expect(bytes: ["json", "xmp"].contains(suffix) ? 0 : size)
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
            return folders[place].xmpFiles.append((path, xmp))
        }
        if try ignoreReason == nil
            && (FileFormat(fileExtension: suffix) ?? FileFormat.detect(ByteSource(start(64 << 10)))) != nil
        {
            return folders[place].media.append(file(nil))
        }
        let refusal =
            suffix == "aae"
            ? "it is the recipe of an edit, which is taken only from an ordinary folder"
            : "it is not a picture, video or sound of a known format"
        var skipped = FileOutcome(path, .skipped, ignoreReason ?? refusal)
        skipped.byteCount = size
        skipped.isRoutine = name == "archive_browser.html"
        pipeline.report(skipped)
    }
}
