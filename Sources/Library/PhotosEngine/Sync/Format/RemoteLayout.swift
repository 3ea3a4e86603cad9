import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// Where things are in a remote.
enum RemoteLayout {
    static let heads = "heads/"
    static let snapshots = "snapshots/"

    /// The most that is read into memory for one object other than a photo's own files.
    static let sizeLimit = 256 << 20

    /// The start of the key of every copy of a file. The device that uploads it adds its own identifier.
    static func blobStem(_ hash: ContentHash) -> String {
        let name = hash.description
        return "blobs/\(name.prefix(2))/\(name)."
    }

    /// Returns the key of the copy of a file that one device uploads.
    static func blob(_ hash: ContentHash, by device: String) throws -> ObjectKey {
        try ObjectKey(blobStem(hash) + device)
    }
    /// Returns the key of a numbered segment of a device's log.
    static func segment(_ number: Int, of device: String) throws -> ObjectKey {
        try ObjectKey("log/\(device)/\(padded(number))")
    }
    /// Returns the key of a pack of thumbnails.
    static func thumbnails(_ name: String) throws -> ObjectKey { try ObjectKey("thumbnails/\(name)") }
    /// Returns the key of one part of a snapshot.
    static func snapshotPart(_ name: String) throws -> ObjectKey { try ObjectKey("states/\(name)") }

    /// The key of a snapshot. It starts with the number of segments covered, so that the most complete one sorts last.
    static func snapshot(covering count: Int, by device: String) throws -> ObjectKey {
        try ObjectKey("\(snapshots)\(padded(count)).\(device)")
    }

    /// How many segments a snapshot covers, read from its key.
    static func coverage(ofSnapshot key: ObjectKey) -> Int? {
        Int(key.description.dropFirst(snapshots.count).prefix { $0 != "." }).flatMap { isCount($0) ? $0 : nil }
    }

    /// Whether it fits the ten digits of a name.
    static func isCount(_ number: Int) -> Bool { (0..<10_000_000_000).contains(number) }

    /// Writes a number as ten digits, so that keys sort in numeric order.
    fileprivate static func padded(_ number: Int) -> String { String(format: "%010ld", number) }
}

/// An empty object whose name tells how far a device's log goes, so that one listing shows what is new.
struct Head: Hashable {
    let device: String
    let cursor: SyncCursor

    init(device: String, cursor: SyncCursor) {
        self.device = device
        self.cursor = cursor
    }

    init?(_ key: ObjectKey) {
        let parts = key.description.dropFirst(RemoteLayout.heads.count).split(separator: ".").map(String.init)
        guard parts.count == 3, parts[0].allSatisfy(\.isHexDigit), let number = Int(parts[1]),
            RemoteLayout.isCount(number), ContentHash(hex: parts[2]) != nil
        else { return nil }
        self.init(device: parts[0], cursor: SyncCursor(number: number, checksum: parts[2]))
    }

    /// Returns this head's key, which holds the device, the segment's number and its checksum.
    func key() throws -> ObjectKey {
        try ObjectKey("\(RemoteLayout.heads)\(device).\(RemoteLayout.padded(cursor.number)).\(cursor.checksum)")
    }
}
