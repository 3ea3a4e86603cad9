import PhotosCore
import PhotosEngine

/// Sorts the paths that a caller named into shots, since a shell's `*` puts a recipe before its picture.
enum NamedPaths {
    private struct Shot: Hashable {
        let folder: FilePath
        let key: String
    }

    /// Groups paths by shot. A folder is a group of its own. A shot takes the position of its first file, and gains the
    /// sidecars that lie beside its files.
    static func grouped(_ paths: [FilePath], files: FileSystem) -> [[FilePath]] {
        var groups = [[FilePath]]()
        var places = [Shot: Int]()
        for path in paths {
            let shot = Shot(folder: path.parent, key: ShotName(path.name).key)
            let isFile = (try? files.status(of: path))?.kind == .file
            if isFile, let place = places[shot] {
                groups[place].append(path)
                continue
            }
            if isFile { places[shot] = groups.count }
            groups.append([path])
        }
        for place in places.values {
            var seen = Set(groups[place].compactMap { try? files.status(of: $0).identity })
            let beside = groups[place].flatMap(sidecarNames).filter { path in
                (try? files.status(of: path)).map { $0.kind == .file && seen.insert($0.identity).inserted } ?? false
            }
            groups[place] = (groups[place] + beside).sorted { ShotName($0.name).part < ShotName($1.name).part }
        }
        return groups
    }

    private static func sidecarNames(of path: FilePath) -> [FilePath] {
        let name = path.lastComponent.bytes
        guard ShotName(path.name).part < .recipe else { return [] }
        let stem = Array(name[..<(name.lastIndex(of: UInt8(ascii: ".")) ?? name.endIndex)])
        return [(name, ".xmp"), (name, ".XMP"), (stem, ".xmp"), (stem, ".XMP"), (stem, ".aae"), (stem, ".AAE")].map {
            path.parent / FilePath(bytes: $0 + $1.utf8)
        }
    }
}
