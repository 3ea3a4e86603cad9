import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// A piece of a Takeout. A picture and its JSON can be in different pieces.
enum TakeoutPart: Sendable {
    case archive(FilePath)
    /// The files directly in one folder.
    case folder(FilePath, resolved: FilePath, names: [FilePath])

    /// How many of a folder's JSON files are read to tell whether it is Google's.
    private static let probes = 8

    var path: FilePath {
        switch self {
        case .archive(let path), .folder(let path, _, _): path
        }
    }

    /// Its files on disk, as they are now.
    func origins(files: FileSystem) -> [Origin] {
        let (folder, names): (FilePath, [FilePath]) =
            switch self {
            case .archive(let path): ((try? files.resolve(path.parent)) ?? path.parent, [path.lastComponent])
            case .folder(_, let resolved, let names): (resolved, names)
            }
        return names.compactMap { name in
            (try? files.status(of: folder / name)).map { Origin(folder: folder, name: name, status: $0) }
        }
    }

    static func isArchive(_ name: String) -> Bool {
        [".zip", ".tgz", ".tar.gz", ".tar"].contains(where: name.lowercased().hasSuffix)
    }

    /// Whether a folder lies where Google puts an album: `Takeout/Google Photos/Album`, in any language.
    static func isInPhotosFolder(_ components: [String]) -> Bool {
        let above = components.dropLast().suffix(2).map { $0.lowercased() }
        return above.count == 2 && above[0].hasPrefix("takeout") && above[1].contains("google")
            && !["drive", "play", "pay", "chat", "account", "business"].contains(where: above[1].contains)
    }

    /// Splits a folder's names into what belongs to a Takeout and the rest.
    static func find(among names: [FilePath], in folder: FilePath, resolved: FilePath, files: FileSystem)
        throws -> (parts: [TakeoutPart], others: [FilePath])
    {
        func isFile(_ name: FilePath) -> Bool { (try? files.status(of: folder / name))?.kind == .file }
        // This sees every name of every import, so it looks at bytes first.
        let archives = names.filter { $0.bytes.first.map { $0 | 0x20 } == UInt8(ascii: "t") }
            .filter { $0.description.lowercased().hasPrefix("takeout") && isArchive($0.description) && isFile($0) }
        var parts = archives.map { TakeoutPart.archive(folder / $0) }
        let rest = archives.isEmpty ? names : names.filter { !archives.contains($0) }
        let components = resolved.description.components(separatedBy: "/")
        guard
            try isInPhotosFolder(components) || isInPhotosFolder(components + [""])
                || hasGooglesJSON(among: names, in: folder, files: files)
        else { return (parts, rest) }
        var (own, others) = ([FilePath](), [FilePath]())
        for name in rest { if isFile(name) { own.append(name) } else { others.append(name) } }
        parts.append(.folder(folder, resolved: resolved, names: own))
        return (parts, others)
    }

    /// Throws if a file that cannot be read leaves it open, since a Takeout's pictures would lose their dates and albums
    /// as ordinary files.
    private static func hasGooglesJSON(among names: [FilePath], in folder: FilePath, files: FileSystem) throws -> Bool {
        var doubt: FileError?
        func isGoogles(_ name: FilePath) -> Bool {
            if name.description.contains(".supplemental-metadata") { return true }
            do {
                return try files.statusIfPresent(of: folder / name)?.kind == .file
                    && TakeoutJSON.isGoogles(files.open(folder / name).read(count: 64 << 10, at: 0))
            } catch {
                // Anybody's folder may have a loop of links, or some program's JSON that this user may not read.
                let described = FileName(FileName(name.description).stem)
                let namesMedia = FileFormat(fileExtension: described.fileExtension) != nil
                if let error = error as? FileError, !error.isAbsence, error.code != ELOOP,
                    error.code != EACCES || namesMedia
                {
                    doubt = doubt ?? error
                }
                return false
            }
        }
        let documents = names.filter { $0.bytes.suffix(5).elementsEqual(".json".utf8) { $0 | 0x20 == $1 } }
        let sample = stride(from: 0, to: documents.count, by: max(1, documents.count / probes)).map { documents[$0] }
        if sample.contains(where: isGoogles) { return true }
        guard let cause = doubt else { return false }
        if documents.contains(where: isGoogles) { return true }
        throw PhotoError(.invalidResource, "it may be part of a Google Takeout, and was left out: \(cause)")
    }

    /// The gaps in each numbered series. A missing last part shows only as files that lack their partners.
    static func missing(among parts: [TakeoutPart], files: FileSystem) -> [FileOutcome] {
        var series: [String: (folder: FilePath, suffix: String, numbers: Set<Int>)] = [:]
        for case .archive(let path) in parts {
            guard let match = path.name.wholeMatch(of: /(?i)(takeout.*-)(\d{3})(?: ?\(\d+\))?(\..+)/),
                let number = Int(match.2)
            else { continue }
            series[String(match.1), default: (path.parent, String(match.3), [])].numbers.insert(number)
        }
        return series.sorted { $0.key < $1.key }.flatMap { prefix, found in
            // A video that is larger than a part comes by itself, under the number of a part.
            let loose = ((try? files.names(in: found.folder)) ?? []).map(\.description).filter { !isArchive($0) }
                .map { FileName($0).stem }
            return (0..<(found.numbers.max() ?? 0)).dropFirst().compactMap { number -> FileOutcome? in
                let digits = String(format: "%03ld", number)
                guard !found.numbers.contains(number), !loose.contains(where: { $0.hasSuffix("-" + digits) }) else {
                    return nil
                }
                let path = found.folder / "\(prefix)\(digits)\(found.suffix)"
                let cause = files.exists(path) ? "was not named" : "is missing"
                return FileOutcome(
                    path, .failed,
                    "part \(number) of this Takeout \(cause). Import all the parts together, so that "
                        + "each picture finds its date, edit and albums")
            }
        }
    }
}
