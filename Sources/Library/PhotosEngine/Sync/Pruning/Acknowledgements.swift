import Foundation
import PhotosCatalog
import PhotosRemote

/// How far each device has said that it has come, as read from the remote at one moment.
struct Acknowledgements {
    let devices: Set<String>
    private let records: [DeviceRecord]
    private let ownPosition: LogPosition

    /// - Parameter position: How far this device has read the logs.
    init(in store: any ObjectStore, at position: LogPosition) throws {
        devices = try DeviceListing.thorough(store).devices
        records = try DeviceRecord.readAll(devices, from: store)
        ownPosition = position
    }

    /// Picks the files whose last change every device has seen. If that is not all, `blocked` gets a message for each
    /// device that is in the way.
    func filter(_ files: [Prunable], blocked: (String) -> Void) throws -> [Prunable] {
        var passed: Set<String> = []
        var absent: Set<String> = []
        for position in Set(files.map(\.position)) {
            let late = try devices(behind: LogPosition(text: position))
            if late.isEmpty { passed.insert(position) }
            absent.formUnion(late)
        }
        for record in records where absent.contains(record.device) {
            let details = [
                record.name, record.date.map { "last heard from on \($0.clamped.ISO8601Format().prefix(10))" },
            ]
            let description = details.compactMap(\.self).joined(separator: ", ")
            blocked(
                "purged files stay in the remote until device \(record.device) "
                    + (description.isEmpty ? "" : "(\(description)) ")
                    + "has synced, since it may still want them. If it is gone for good, run `photokit remote forget "
                    + "\(record.device)`")
        }
        return files.filter { passed.contains($0.position) }
    }

    /// Returns the devices that have not come as far as `position`, and those whose last word rests on segments that
    /// this device has not read.
    private func devices(behind position: LogPosition) -> [String] {
        records.filter { record in
            guard let acknowledged = record.acknowledged else { return true }
            return !acknowledged.covers(position) || !ownPosition.covers(acknowledged)
        }.map(\.device)
    }
}
