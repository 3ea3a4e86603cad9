import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// Reads the files of a source that describes its assets. Many threads use it at once.
struct SourceReader: Sendable {
    let isDryRun: Bool
    private let reader: FileReader
    private let dates: DateResolver

    init(_ reader: FileReader, isDryRun: Bool) throws {
        (self.reader, self.isDryRun) = (reader, isDryRun)
        let library = reader.intake.library
        dates = DateResolver(libraryZone: try library.timeZone(), now: library.now()) {
            Gazetteer.shared.timeZone(at: $0)
        }
    }

    var intake: Intake { reader.intake }
    var library: Library { intake.library }

    var isInPlace: Bool { reader.isInPlace }

    func stage(_ path: FilePath, name: String) throws -> StagedFile {
        if isInPlace { return try intake.reference(library.files.open(library.files.resolve(path)), name: name) }
        let source = try library.files.open(path)
        return try isDryRun ? intake.inspect(source, name: name) : intake.stage(source, name: name)
    }

    /// This is also the test of whether the pixels can be read.
    func makeThumbnail(of media: inout IncomingMedia, notes: inout [String]) throws {
        guard !isDryRun, try !library.read({ try library.holds(media.file.hash, $0) }) else { return }
        let copy = try media.file.open()
        copy.startWriteback()
        reader.makeThumbnail(of: &media, from: copy, notes: &notes)
    }

    /// The bytes of a file that has not changed since it was imported, if the library still has them.
    func blob(unchangedAt origin: Origin, in catalog: CatalogReader) throws -> BlobRecord? {
        guard try catalog.origin(in: origin.folder, named: origin.name)?.stamp == origin.stamp,
            let blob = try catalog.blob(importedFrom: origin)
        else { return nil }
        return try library.holds(blob) || (isInPlace && catalog.isReferenced(blob, at: origin.path)) ? blob : nil
    }

    /// Whether the file was part of an edit that a person has since reverted or replaced.
    func wasReverted(_ origin: Origin, in catalog: CatalogReader) throws -> Bool {
        let known = try catalog.knownFiles(in: origin.folder, named: origin.name, synced: false)[origin.name]
        return known?.kind == .revertedRender && known?.stamp == origin.stamp
    }

    static let reverted = "it belongs to an edit that was reverted or replaced in the library"

    /// Finds the offset for an instant that a source states. The gap to the file's own clock is the best evidence.
    func date(at instant: Date, from source: CaptureDate.Source, of media: IncomingMedia?, place: Coordinate?)
        -> CaptureDate
    {
        var facts = MediaFacts(format: media?.facts.format ?? .jpeg)
        facts.location = place ?? media?.facts.location
        let clock = ClockTime(secondsSince1970: instant.timeIntervalSince1970)
        // Only from GPS does the resolver believe a gap of zero.
        let utc = StatedDate(clock: clock, zone: .utc, source: .gps)
        var date = CaptureDate(instant: instant, offset: 0, source: source, offsetSource: .library)
        // Takeout drops the fraction of a second, which orders a burst.
        if let own = media?.captureDate.instant, (0..<1).contains(own.timeIntervalSince(instant)) { date.instant = own }

        if var local = media?.facts.dates.first(where: { $0.zone != .utc && $0.hasTime }) {
            let zone = local.zone
            local.zone = .unknown
            facts.dates = [local, utc]
            let found = dates.resolve(facts, name: "", modified: nil)
            if found.offsetSource == .utcGap {
                (date.offset, date.offsetSource) = (found.offset, zone == .offset(found.offset) ? .stated : .utcGap)
                if (0..<1).contains(found.instant.timeIntervalSince(instant)) { date.instant = found.instant }
                return date
            }
            if case .offset(let offset) = zone, facts.location == nil {
                (date.offset, date.offsetSource) = (offset, .stated)
                return date
            }
        }
        facts.dates = [StatedDate(clock: clock, zone: .utc, source: source)]
        facts.duration = media?.facts.duration
        let found = dates.resolve(facts, name: media?.file.name ?? "", modified: nil)
        (date.offset, date.offsetSource) = (found.offset, found.offsetSource)
        return date
    }
}
