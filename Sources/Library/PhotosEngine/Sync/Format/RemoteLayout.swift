import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// Where things are in a remote.
enum RemoteLayout {
    static let heads = "heads/"
    static let snapshots = "snapshots/"
    static let snapshotParts = "states/"
    static let thumbnails = "thumbnails/"
    static let logs = "log/"
    static let blobPrefix = "blobs/"
    private static let recordSuffix = ".record"

    /// The most that is read into memory for one object other than a photo's own files.
    static let sizeLimit = 256 << 20

    /// The start of the key of every copy of a file. The device that uploads it adds its mark.
    static func blobStem(_ hash: ContentHash) -> String {
        let name = hash.description
        return "blobs/\(name.prefix(2))/\(name)."
    }

    /// Returns the key of one upload of a file. A file that comes back after a purge thus gets a key that no other
    /// device can be about to delete.
    static func blob(_ hash: ContentHash, upload: UploadMark) throws -> ObjectKey {
        try ObjectKey("\(blobStem(hash))\(upload.device)-\(upload.segment)")
    }

    /// Nil for a key that is not a file's.
    static func hash(inBlobKey key: ObjectKey) -> ContentHash? {
        guard key.description.hasPrefix(blobPrefix) else { return nil }
        return ContentHash(hex: String(FilePath(key.description).name.prefix { $0 != "." }))
    }

    /// Nil for a key of format 1, which has only the device.
    static func uploadMark(inBlobKey key: ObjectKey) -> UploadMark? {
        let parts = key.description.drop { $0 != "." }.dropFirst().split(separator: "-")
        guard key.description.hasPrefix(blobPrefix), parts.count == 2, let segment = Int(parts[1]) else { return nil }
        return UploadMark(device: String(parts[0]), segment: segment)
    }

    /// Returns the key of a numbered segment of a device's log.
    static func segment(_ number: Int, of device: String) throws -> ObjectKey {
        try ObjectKey("\(logs)\(device)/\(padded(number))")
    }

    /// Reads the device and the number in a segment's key.
    static func place(ofSegment key: ObjectKey) -> (device: String, number: Int)? {
        let parts = key.description.dropFirst(logs.count).split(separator: "/")
        guard parts.count == 2, let number = Int(parts[1]) else { return nil }
        return (String(parts[0]), number)
    }

    /// Returns the key of a device's record. It lies beside the heads, so that one listing shows both.
    static func record(of device: String) throws -> ObjectKey { try ObjectKey(heads + device + recordSuffix) }

    /// Nil for a key that is not a record's.
    static func device(ofRecord key: ObjectKey) -> String? {
        guard key.description.hasSuffix(recordSuffix) else { return nil }
        return String(key.description.dropFirst(heads.count).dropLast(recordSuffix.count))
    }

    /// Returns the key of a pack of thumbnails, as it was first written.
    static func pack(_ name: String) throws -> ObjectKey { try ObjectKey(thumbnails + name) }

    /// The start of the key of every revision of a pack.
    static func revisionStem(ofPack name: String) -> String { "\(thumbnails)\(name)." }

    static func newRevision(ofPack name: String) throws -> ObjectKey {
        try ObjectKey(revisionStem(ofPack: name) + randomName())
    }

    /// The name by which entries know the pack, or the revision of one, that has this key.
    static func name(ofPack key: ObjectKey) -> String {
        String(key.description.dropFirst(thumbnails.count).prefix { $0 != "." })
    }

    /// Returns the key of one part of a snapshot. Snapshots share no parts, except those of format 1, which have no
    /// name.
    static func snapshotPart(_ checksum: String, of snapshot: String?) throws -> ObjectKey {
        try ObjectKey(snapshotParts + (snapshot.map { "\($0)." } ?? "") + checksum)
    }

    /// A name that starts with the number of segments covered, so that the most complete snapshot sorts last.
    static func newSnapshotName(covering count: Int, by device: String) -> String {
        "\(padded(count)).\(device)-\(randomName().prefix(8))"
    }

    static func snapshot(_ name: String) throws -> ObjectKey { try ObjectKey(snapshots + name) }

    static func name(ofSnapshot key: ObjectKey) -> String { String(key.description.dropFirst(snapshots.count)) }

    /// Sixteen random hexadecimal digits.
    static func randomName() -> String { String(format: "%016lx", UInt64.random(in: 0 ... .max)) }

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
