import Foundation
import PhotosCatalog
import PhotosCore

// The JSON forms of an asset's values. They come from the remote, so numbers are narrow or are clamped.

/// What follows from an asset's originals.
struct SyncedFacts: Codable, Equatable {
    var media: Int
    var source: Int
    var subtypes: Int32
    var traits: UInt16
    var name: String
    var type: String
    var bytes: Int
    var width: Int32
    var height: Int32
    var duration: Double
    var make, model, lens, burst, pair: String?

    init(_ asset: AssetRecord, resources: [ResourceRecord]) {
        // An edit changes the record's size, and must not change these.
        let files = AssetFiles(resources, traits: asset.traits)
        let main = asset.adjustment == nil ? nil : files.picture(.unadjusted)
        let subtypes = main != nil && files[.pairedVideo] != nil ? asset.subtypes.union(.live) : asset.subtypes
        let size = main?.size ?? asset.size
        media = asset.mediaType.rawValue
        source = asset.source.rawValue
        self.subtypes = Int32(truncatingIfNeeded: subtypes.rawValue)
        traits = UInt16(truncatingIfNeeded: asset.traits.subtracting(.style).rawValue)
        name = asset.filename
        type = asset.contentType
        bytes = asset.dataSize
        width = Int32(clamping: size.width)
        height = Int32(clamping: size.height)
        duration = asset.mediaType == .video ? main?.duration ?? asset.duration : asset.duration
        make = asset.camera.make
        model = asset.camera.model
        lens = asset.camera.lens
        burst = asset.burstIdentifier
        pair = asset.contentIdentifier
    }

    /// Writes these facts into an asset's record.
    func apply(to asset: inout AssetRecord) {
        asset.mediaType = MediaType(rawValue: media) ?? .unknown
        asset.source = AssetSource(rawValue: source) ?? .userLibrary
        asset.subtypes = MediaSubtypes(rawValue: Int(max(0, subtypes)))
        asset.traits = MediaTraits(rawValue: Int(traits)).subtracting(.style)
        asset.filename = name
        asset.contentType = type
        asset.dataSize = bytes.asByteCount
        asset.size = PixelSize(width, height)
        asset.duration = duration.asDuration
        asset.camera = Camera(make: make, model: model, lens: lens)
        asset.burstIdentifier = burst
        asset.contentIdentifier = pair
    }
}

struct SyncedFile: Codable, Hashable {
    var role: Int
    var name: String
    var type: String
    var width: Int32
    var height: Int32
    var orientation: Int
    var duration: Double
    /// Nil when no device has seen the bytes.
    var sha256: String?
    var bytes: Int

    init(_ resource: ResourceRecord) {
        role = resource.role.rawValue
        name = resource.filename
        type = resource.contentType
        width = Int32(clamping: resource.size.width)
        height = Int32(clamping: resource.size.height)
        orientation = resource.orientation.rawValue
        duration = resource.duration
        sha256 = resource.blob?.hash.description
        bytes = resource.blob?.byteCount ?? 0
    }

    var hash: ContentHash? { sha256.flatMap(ContentHash.init(hex:)) }
    var isOriginal: Bool { ResourceRole(rawValue: role)?.isOriginal ?? false }
    /// Whether it is the second file of a pair.
    var isCompanion: Bool { [.pairedVideo, .alternatePhoto].contains(ResourceRole(rawValue: role)) }

    /// Returns this file as a resource record with the given blob. Nil for a role that this version does not know.
    func resource(blob: BlobRecord?) -> ResourceRecord? {
        ResourceRole(rawValue: role).map {
            ResourceRecord(
                role: $0, filename: name, contentType: type, size: PixelSize(width, height),
                orientation: Orientation(rawValue: orientation) ?? .up, duration: duration.asDuration, blob: blob)
        }
    }
}

/// A recipe with its renders, which win or lose together.
struct SyncedEdit: Codable {
    struct Recipe: Codable, Equatable {
        var format: String
        var version: String
        var date: Date
        var isByCamera: Bool
        var width: Int32
        var height: Int32
        var duration: Double
        var isLive: Bool
    }

    var files: Set<SyncedFile> = []
    var recipe: Recipe?
    /// For each device, the clock of its last edit that this one knowingly replaces.
    var replaces: [String: Int] = [:]

    init() {}

    init(_ asset: AssetRecord, resources: [ResourceRecord]) {
        files = Set(resources.filter { !$0.role.isOriginal }.map(SyncedFile.init))
        recipe = asset.adjustment.map {
            Recipe(
                format: $0.formatIdentifier, version: $0.formatVersion, date: $0.date, isByCamera: $0.isByCamera,
                width: Int32(clamping: asset.size.width), height: Int32(clamping: asset.size.height),
                duration: asset.duration, isLive: asset.subtypes.contains(.live))
        }
    }

    /// Writes the edit, with its size and duration, into an asset's record.
    func apply(to asset: inout AssetRecord) {
        asset.adjustment = recipe.map {
            .init(
                formatIdentifier: $0.format, formatVersion: $0.version, date: $0.date.clamped, isByCamera: $0.isByCamera
            )
        }
        guard let recipe else { return }
        asset.size = PixelSize(recipe.width, recipe.height)
        asset.duration = recipe.duration.asDuration
        asset.subtypes = recipe.isLive ? asset.subtypes.union(.live) : asset.subtypes.subtracting(.live)
    }
}

/// A device's purge of an asset. It takes effect only while `claims` has every reason to keep the asset.
struct SyncedPurge: Codable {
    var claims: [String]
    /// The clock of the deletion that it completed.
    var trashed: Int
}

struct SyncedDate: Codable, Equatable {
    var instant: Date
    var offset: Int32
    var source: String
    var offsetSource: String
}

struct SyncedPlace: Codable, Equatable {
    var latitude: Double
    var longitude: Double
    var altitude: Double?
}

extension Date {
    /// Within some 300,000 years of now, so that arithmetic on it cannot overflow.
    var clamped: Date { Date(timeIntervalSinceReferenceDate: min(max(timeIntervalSinceReferenceDate, -1e13), 1e13)) }
}

extension Int {
    /// At most a petabyte, so that sums cannot overflow.
    var asByteCount: Int { Swift.min(Swift.max(self, 0), 1 << 50) }
}

extension Double {
    fileprivate var asDuration: Double { min(max(self, 0), Double(Int32.max)) }
}

extension PixelSize {
    fileprivate init(_ width: Int32, _ height: Int32) {
        self.init(width: Int(max(0, width)), height: Int(max(0, height)))
    }
}
