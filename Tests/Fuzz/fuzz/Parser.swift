/// Code of ours that reads bytes from outside. It may throw, and must never trap, hang or take memory without bound.
struct Parser: Sendable {
    let name: String
    let samples: @Sendable () throws -> [[UInt8]]
    let read: @Sendable ([UInt8]) throws -> Void

    static let all = [
        containers, gainMaps, exif, makerNote, sidecars, companions, dateTexts, iCloudTables, picasaNotes, predicates,
        typedValues, syncSegments, workerProtocol, requestTexts, deviceListings,
    ]
}

struct Refusal: Error {}
