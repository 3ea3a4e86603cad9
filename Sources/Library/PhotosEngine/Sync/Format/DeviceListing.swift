import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// What a device says of itself in the remote. It writes this before it reads anything, so that no other device prunes
/// a file behind its back.
struct DeviceRecord: Codable, Sendable {
    var device: String
    /// For people: the machine and the library's folder. Nil for a device that is known only from format 1.
    var name: String?
    /// When it was written, by the device's clock.
    var date: Date?
    /// A point up to which the device had merged every log, with no change of its own left to send.
    var acknowledged: LogPosition?

    static func read(_ device: String, from store: any ObjectStore) throws -> DeviceRecord {
        try Document<DeviceRecord>.read(RemoteLayout.record(of: device), from: store) {
            try $0.require($0.header.device == device)
            return $0.header
        }
    }

    /// Reads the records of these devices. One that is damaged or has just gone counts as having acknowledged nothing.
    static func readAll(_ devices: Set<String>, from store: any ObjectStore) throws -> [DeviceRecord] {
        try devices.sorted().map { device in
            do { return try read(device, from: store) } catch let error as StoreError where error.isAboutOneObject {
                return DeviceRecord(device: device)
            }
        }
    }

    func write(to store: any ObjectStore) throws {
        try store.put(Document(self, body: Data()).bytes, at: RemoteLayout.record(of: device))
    }
}

/// The heads of the logs and the devices that have a record, which one listing shows.
struct DeviceListing: Sendable {
    private(set) var heads: [Head] = []
    private(set) var devices: Set<String> = []

    init(_ store: any ObjectStore) throws { try listAgain(store) }

    /// Lists twice, for a decision that rests on something being absent.
    static func thorough(_ store: any ObjectStore) throws -> DeviceListing {
        var listing = try DeviceListing(store)
        try listing.listAgain(store)
        return listing
    }

    /// Adds what a new listing shows. While one object replaces another, a listing of a folder can miss both.
    mutating func listAgain(_ store: any ObjectStore) throws {
        let keys = try store.keys(prefix: RemoteLayout.heads)
        heads = (heads + keys.compactMap(Head.init)).withoutRepeats
        devices.formUnion(keys.compactMap(RemoteLayout.device(ofRecord:)))
    }

    /// Where the logs end.
    var ends: LogPosition {
        LogPosition(Dictionary(heads.map { ($0.device, $0.cursor.number) }, uniquingKeysWith: max))
    }
}
