import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// An asset that an Apple library or an export describes in full: its identifier, and the role of each file.
struct CataloguedAsset: Sendable {
    struct Part: Sendable {
        enum State: Sendable {
            case absent(String)
            case unread
            /// The asset has it already, and it has not changed since.
            case unchanged
            case reverted
            case purged
            case read(StagedFile, IncomingMedia?, Origin)
            case failed(String)
        }

        /// Without a blob.
        var resource: ResourceRecord
        let path: FilePath
        var state = State.unread
        /// What an export wrote.
        var expectedHash: String?
        /// The library's file from which an export made it, such as by erasing its place.
        var sourceHash: String?
        /// It lies outside the source, so it is taken only if it is media.
        var isReferenced = false
        var notes: [String] = []
        /// Parsed while the file is read, since a commit moves the staged copy before it decides anything.
        var recipe: IncomingRecipe?

        var file: StagedFile? { if case .read(let file, _, _) = state { file } else { nil } }
        var media: IncomingMedia? { if case .read(_, let media, _) = state { media } else { nil } }
        var damage: String? {
            guard file != nil, resource.role != .adjustmentData else { return nil }
            return media == nil ? "it cannot be read" : media?.damage
        }
        var isLost: Bool {
            switch state {
            case .absent, .failed: true
            default: false
            }
        }
        var isMain: Bool { resource.role.isMain }
        var isRender: Bool { [.fullSizePhoto, .fullSizeVideo].contains(resource.role) }
    }

    /// What an Apple library says of the date. Either half may be lost.
    struct Dating: Sendable {
        var instant: Date?
        var offset: Int?
    }

    var record: AssetRecord
    /// The main original first.
    var parts: [Part]
    /// Nil when the record is complete, and takes nothing from the files.
    var dating: Dating?
    /// Further files that belong to the asset, and add nothing to it.
    var extras: [FileOutcome] = []

    /// Whether the asset stays out, since a person purged it from this library.
    var isPurged: Bool { if case .purged = parts[0].state { true } else { false } }

    func read(with reader: FileReader) -> CataloguedAsset {
        var asset = self
        for index in parts.indices {
            do {
                if index == 0, try wasPurged(with: reader) { asset.parts[0].state = .purged }
                if case .unread = asset.parts[index].state { try read(&asset.parts[index], with: reader) }
            } catch {
                asset.parts[index].state = .failed(PhotoError(error).description)
            }
            if asset.isPurged { return asset }
        }
        asset.complete(with: reader)
        return asset
    }

    /// The identifier tells of an asset that was purged without its original, or whose bytes another asset has kept.
    private func wasPurged(with reader: FileReader) throws -> Bool {
        guard !reader.options.includesPurgedFiles else { return false }
        return try reader.library.read { catalog in
            try catalog.wasPurged(assetUUID: record.uuid) && catalog.asset(describedAs: record.uuid).known == nil
        }
    }

    private func read(_ part: inout Part, with reader: FileReader) throws {
        let files = reader.library.files
        let role = part.resource.role
        let origin = Origin(
            folder: try files.resolve(part.path.parent), name: FilePath(part.path.name),
            status: try files.status(of: part.path))
        let isUnchanged = try reader.library.read { catalog in
            guard let blob = try reader.blob(unchangedAt: origin, in: catalog),
                let known = try catalog.asset(describedAs: record.uuid).known
            else { return false }
            return try catalog.uses(of: blob).contains { $0.asset == known.id }
        }
        guard !isUnchanged else {
            part.state = .unchanged
            return
        }
        if !role.isOriginal, try reader.library.read({ try reader.wasReverted(origin, in: $0) }) {
            part.state = .reverted
            return
        }
        // An asset that the library has is given its originals, even if another with the same bytes was purged.
        let isKnown = try reader.library.read { try $0.asset(describedAs: record.uuid).known } != nil
        let mayBePurged = part.isMain ? !isKnown : isKnown && !role.isOriginal
        if mayBePurged, try reader.leavesOut(origin) {
            part.state = .purged
            return
        }
        if part.isReferenced, FileFormat.detect(try ByteSource(files.open(part.path))) == nil {
            throw PhotoError(.invalidResource, "the library refers to it, but it is not a picture or a video")
        }
        let file = try reader.stage(part.path, name: part.resource.filename)
        if mayBePurged, try reader.leavesOut(origin, hash: file.hash) {
            part.state = .purged
            return
        }
        if file.byteCount == 0, role != .adjustmentData { throw PhotoError(.invalidResource, "it is empty") }
        if let expected = part.expectedHash, expected != file.hash.description {
            part.notes.append("it has changed since it was exported")
        }
        if role == .adjustmentData { part.recipe = try IncomingRecipe(file) }
        var media: IncomingMedia?
        do {
            if role != .adjustmentData { media = try reader.intake.examine(file) }
        } catch let error as PhotoError where error.code == .invalidResource {
            part.notes.append("it was kept, and cannot be shown: \(error)")
        }
        if var shown = media, part.isMain || part.isRender {
            try reader.makeThumbnail(of: &shown, notes: &part.notes)
            media = shown
        }
        part.state = .read(file, media, origin)
    }

    /// Takes from the files what the catalog does not say.
    private mutating func complete(with reader: FileReader) {
        let main = parts[0].media
        let render = parts.first { $0.isRender && $0.file != nil }
        let hasLostEdit = render == nil && record.adjustment != nil
        if hasLostEdit { record.adjustment = nil }
        if let file = parts[0].file { record.dataSize = file.byteCount }
        // An export's file may have been converted or changed.
        if let shown = render.map(\.media) ?? main, !shown.facts.size.isEmpty,
            dating != nil || hasLostEdit || shown.facts.size != (render ?? parts[0]).resource.size
        {
            record.size = shown.facts.size
            if record.mediaType == .video { record.duration = shown.facts.duration ?? record.duration }
        }
        guard let dating else { return }
        if let facts = main?.facts {
            record.contentType = facts.format.uti
            record.subtypes.formUnion(facts.subtypes.intersection([.animation, .screenRecording, .spatial]))
            record.traits.formUnion(facts.traits.intersection([.raw, .selfie]))
            record.contentIdentifier = facts.contentIdentifier ?? record.contentIdentifier
            record.rating = facts.annotations.rating ?? 0
            if facts.camera != Camera() { record.camera = facts.camera }
            if let own = facts.location, record.location?.distance(to: own) ?? .infinity < 50 {
                record.location?.altitude = own.altitude
            }
        }
        if let instant = dating.instant {
            record.captureDate =
                dating.offset.map { CaptureDate(instant: instant, offset: $0, source: .catalog, offsetSource: .stated) }
                ?? reader.intake.dates.date(at: instant, from: .catalog, of: main, place: record.location)
        } else if var own = main?.captureDate {
            if let offset = dating.offset, own.offsetSource != .stated {
                let isWallClock = own.source != .fileTime && main?.facts.dates.first?.zone != .utc
                if isWallClock { own.instant = own.clock.instant(offset: offset) }
                own.offset = offset
                own.offsetSource = .stated
            }
            record.captureDate = own
            parts[0].notes.append("the library's date is unusable, so the file's own was taken")
        } else if case .absent = parts[0].state {
            parts[0].notes.append("the library's date is unusable")
        }
    }
}
