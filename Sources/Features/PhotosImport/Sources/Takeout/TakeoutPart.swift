import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// A piece of a Takeout. A picture and its JSON can be in different pieces.
enum TakeoutPart: Sendable {
    case archive(FilePath)
    /// The files directly in one folder.
    case folder(FilePath, resolved: FilePath, names: [FilePath])

    var path: FilePath {
        switch self {
        case .archive(let path), .folder(let path, _, _): path
        }
    }

    /// Its files on disk, as they are now.
    func origins(files: FileSystem) -> [Origin] {
        let folder: FilePath
        let names: [FilePath]
        switch self {
        case .archive(let path):
            folder = (try? files.resolve(path.parent)) ?? path.parent
            names = [path.lastComponent]
        case .folder(_, let resolved, let listed):
            folder = resolved
            names = listed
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

    /// Splits a folder's names into what belongs to a Takeout, the JSON files that cannot be read, and the rest.
    static func find(among names: [FilePath], in folder: FilePath, resolved: FilePath, files: FileSystem)
        -> (parts: [TakeoutPart], unreadable: [FileOutcome], others: [FilePath])
    {
        func isFile(_ name: FilePath) -> Bool { (try? files.status(of: folder / name))?.kind == .file }
        // This sees every name of every import, so it looks at bytes first.
        let archives = names.filter { $0.bytes.first.map { $0 | 0x20 } == UInt8(ascii: "t") }
            .filter { $0.description.lowercased().hasPrefix("takeout") && isArchive($0.description) && isFile($0) }
        let parts = archives.map { TakeoutPart.archive(folder / $0) }
        let rest = archives.isEmpty ? names : names.filter { !archives.contains($0) }
        let components = resolved.description.components(separatedBy: "/")
        var probe = TakeoutProbe(folder: folder, files: files)
        guard isInPhotosFolder(components) || isInPhotosFolder(components + [""]) || probe.findsTakeoutJSON(in: names)
        else {
            let unreadable = probe.unreadable
            let failures = unreadable.sorted { $0.key < $1.key }.map { FileOutcome.failure(folder / $0, $1) }
            return (parts, failures, unreadable.isEmpty ? rest : rest.filter { unreadable[$0] == nil })
        }
        // A JSON file that cannot be read stays with the Takeout, which reports it.
        let own = rest.filter { isFile($0) || probe.unreadable[$0] != nil }
        let taken = Set(own)
        return (parts + [.folder(folder, resolved: resolved, names: own)], [], rest.filter { !taken.contains($0) })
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
