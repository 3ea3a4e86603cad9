import Foundation
import PhotosCatalog

/// A point in all the logs at once: for each device, the number of a segment.
struct LogPosition: Codable, Equatable, Sendable {
    private(set) var segments: [String: Int]

    init(_ segments: [String: Int] = [:]) { self.segments = segments }

    init(_ cursors: [String: SyncCursor]) { segments = cursors.mapValues(\.number) }

    /// Reads what ``text`` gives.
    init(text: String) throws { segments = try JSON.decoder.decode([String: Int].self, from: Data(text.utf8)) }

    var text: String { get throws { try JSON.encoder.encode(segments).text } }

    subscript(device: String) -> Int { segments[device] ?? 0 }

    /// Whether this point is at or past the other in every log.
    func covers(_ other: LogPosition) -> Bool { other.segments.allSatisfy { self[$0] >= $1 } }

    /// Returns the earliest point that covers both.
    func union(_ other: LogPosition) -> LogPosition {
        LogPosition(segments.merging(other.segments, uniquingKeysWith: max))
    }
}

/// The segment of a device's log in which an object will first be named, if it ever is. No later segment names it,
/// since the device would upload it again under another key.
struct UploadMark: Codable, Sendable {
    let device: String
    let segment: Int

    /// Whether its device may still be about to publish the object.
    ///
    /// - Parameter devices: Those that have a record, as listed after the object was.
    func isPending(at position: LogPosition, devices: Set<String>) -> Bool {
        devices.contains(device) && position[device] < segment
    }
}
