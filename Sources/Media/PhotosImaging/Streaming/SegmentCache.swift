import Foundation
import PhotosCore

/// The segments of one stream that have been made. They are in a file without a name, so nothing outlasts the process.
struct SegmentCache {
    /// A stream that outgrows this starts its cache afresh.
    private static let mostBytes = 1 << 30

    private let folder: FilePath
    private var file: File?
    private var places: [Int: Range<Int>] = [:]
    private(set) var byteCount = 0

    init(in folder: FilePath) { self.folder = folder }

    func contains(_ index: Int) -> Bool { places[index] != nil }

    func segment(at index: Int) -> Data? {
        guard let place = places[index], let bytes = try? file?.read(count: place.count, at: place.lowerBound) else {
            return nil
        }
        return Data(bytes)
    }

    /// Keeps a segment if the disk has room. A video still plays when it has none.
    mutating func add(_ segment: Data, at index: Int) {
        guard !contains(index) else { return }
        if byteCount + segment.count > Self.mostBytes { self = SegmentCache(in: folder) }
        file = file ?? (try? File.unnamed(in: folder))
        guard let file, file.hasRoom(for: segment.count), (try? file.write(segment, at: byteCount)) != nil else { return }
        places[index] = byteCount..<byteCount + segment.count
        byteCount += segment.count
    }
}

extension File {
    /// Left free for the library's own writes.
    private static let spareBytes = 256 << 20

    /// Makes a private file in a folder, and takes its name away. Its room is freed when it is closed.
    static func unnamed(in folder: FilePath) throws -> File {
        let files = FileSystem()
        try files.makeFolder(folder)
        let file = try files.create(folder / ".stream-\(UUID().uuidString)")
        try files.remove(file.path)
        return file
    }

    /// Whether this file's disk can take more bytes without coming close to full.
    fileprivate func hasRoom(for byteCount: Int) -> Bool {
        var disk = statvfs()
        guard fstatvfs(descriptor, &disk) == 0 else { return false }
        return Double(disk.f_bavail) * Double(disk.f_frsize) > Double(byteCount + Self.spareBytes)
    }
}
