import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// A session's settings at the moment it starts, and the work that they ask for.
struct ExportJob: Sendable {
    let asset: AVAsset
    let encoding: ExportSettings.Encoding
    let exporter: VideoExporter
    let url: URL?
    let fileType: AVFileType?
    let timeRange: CMTimeRange
    let crop: CGRect
    let quarterTurns: Int
    let retouching: Retouching?
    let startsFast: Bool
    let filter: AVMetadataItemFilter?
    /// A library's date and place, which count for more than the file's.
    let libraryMetadata: (date: CaptureDate?, location: Coordinate?)?
    /// The session's own metadata, by key. If it has any list, nothing of the file's or the library's is written.
    let givenTags: [String: String]?

    /// FFmpeg uses every core, so more at once would only cost memory.
    private static let slots = DispatchSemaphore(value: max(2, ProcessInfo.processInfo.activeProcessorCount / 2))

    /// Waits for a free slot, and then exports. `progress` is first called when that wait is over.
    func run(ticket: WorkTicket, progress: (Double) -> Void) throws(AVError) {
        var name = "the asset"
        do {
            let composition = asset as? AVMutableComposition
            let source = try asset.openFile()
            guard source != nil || composition != nil else { throw ExportError(.unsupported, "it has no tracks") }
            name = source?.path.name ?? "the composition"
            while Self.slots.wait(timeout: .now() + .milliseconds(50)) == .timedOut {
                if ticket.isCancelled { throw ExportError.cancelled }
            }
            defer { Self.slots.signal() }
            if ticket.isCancelled { throw ExportError.cancelled }
            progress(0)
            if let source { try export(source, ticket: ticket, progress: progress) }
            if let composition { try export(composition, ticket: ticket, progress: progress) }
        } catch {
            let code = (error as? FileError).map(ExportError.init) ?? error as? ExportError
            throw AVError(
                code?.kind.code ?? AVError(error, blame: .fileFormatNotRecognized).code,
                "cannot export \(name)\(url.map { " to \($0.isFileURL ? $0.path : $0.absoluteString)" } ?? ""): \(error)"
            )
        }
    }

    private var destination: FilePath {
        get throws(ExportError) {
            guard let url, url.isFileURL else { throw ExportError(.unsupported, "outputURL must be the URL of a file") }
            return FilePath(url)
        }
    }

    /// One stretch of one file is exported straight from that file. Anything else is rendered first.
    private func export(_ composition: AVMutableComposition, ticket: WorkTicket, progress: (Double) -> Void) throws {
        _ = try settings()
        if let excerpt = composition.excerpt, let file = try excerpt.source.openFile() {
            return try export(file, only: excerpt, ticket: ticket, progress: progress)
        }
        let share = encoding == .passthrough ? 0.95 : 0.5
        let timeline = try composition.timeline(withVideo: encoding != .soundOnly && fileType != .m4a)
        let file = try exporter.render(timeline, beside: destination, ticket: ticket) { progress($0 * share) }
        try export(file, ticket: ticket) { progress(share + $0 * (1 - share)) }
    }

    private func export(
        _ source: File, only excerpt: AVMutableComposition.Excerpt? = nil, ticket: WorkTicket,
        progress: (Double) -> Void
    ) throws {
        let destination = try destination
        var settings = try settings()
        let facts = try? MediaFacts(ByteSource(source))
        if facts?.isTruncated == true { throw ExportError(.damagedSource, "the file is cut short") }
        let movie = facts?.format.isQuickTime == true ? try? QuickTimeFile(ByteSource(source)) : nil
        let header = encoding == .passthrough ? movie.flatMap(MediaProbe.init(copying:)) : nil
        var probe = try header ?? WorkerPool.shared.probe(.file(source), ticket: ticket)
        if let movie { probe.takeTags(from: movie, facts?.annotations) }
        var own = ExportStamp(facts, probe)
        if let excerpt {
            let start = excerpt.range.start.seconds
            let end = min(start + settings.range.upperBound, excerpt.range.end.seconds)
            settings.range = min(start + settings.range.lowerBound, end)..<end
            probe.tracks.removeAll { !excerpt.kinds.contains($0.kind) }
        }
        // A composition takes tracks from a file, and none of its metadata.
        if excerpt != nil || givenTags != nil {
            probe.tags = givenTags?.filter { !ExportStamp.keys.contains($0.key) } ?? [:]
            own = ExportStamp()
        }
        settings.stamp = stamp(over: own)
        let isWhole = settings.range.lowerBound == 0 && settings.range.upperBound >= probe.duration ?? .infinity
        if encoding == .passthrough, facts?.format.uti == fileType?.rawValue, isWhole, !settings.changesFrames,
            !startsFast, filter == nil, excerpt == nil, givenTags == nil, settings.stamp.agrees(with: own)
        {
            return try exporter.copy(source, to: destination, ticket: ticket, progress: progress)
        }
        let plan = try ExportPlan(settings, for: probe, reading: source)
        try exporter.export(source, as: plan, to: destination, ticket: ticket, progress: progress)
    }

    private func settings() throws(ExportError) -> ExportSettings {
        guard let container = fileType?.container else {
            throw ExportError(.unsupported, "outputFileType must be mov, mp4, m4v or m4a")
        }
        let start = timeRange.start.seconds
        let end = timeRange.end.seconds
        guard timeRange.isValid, start.isFinite, start < end else {
            throw ExportError(.unsupported, "the time range is empty or invalid")
        }
        var settings = ExportSettings(encoding, in: container)
        settings.range = max(0, start)..<max(0, end)
        settings.crop = crop == .zero ? nil : crop
        settings.quarterTurns = quarterTurns
        settings.retouching = retouching
        settings.startsFast = startsFast
        return settings
    }

    /// The metadata to write: the file's `own`, with the library's date and place, and without a place if filtered.
    private func stamp(over own: ExportStamp) -> ExportStamp {
        var stamp = own
        if let givenTags {
            stamp.take(givenTags)
        } else if let (date, location) = libraryMetadata {
            stamp.instant = date?.instant
            stamp.clock = date?.clock
            stamp.offset = date?.offset
            stamp.location = location
        }
        if filter != nil { stamp.location = nil }
        return stamp
    }
}

extension ExportStamp {
    /// What a file says of itself.
    fileprivate init(_ facts: MediaFacts?, _ probe: MediaProbe) {
        self.init()
        location = facts?.location
        camera = facts?.camera ?? Camera()
        let probed = probe.creationTime.map {
            StatedDate(
                clock: ClockTime(secondsSince1970: $0.timeIntervalSince1970),
                zone: probe.creationTimeIsLocal ? .unknown : .utc, source: .container)
        }
        guard let date = facts?.dates.first ?? probed else { return }
        switch date.zone {
        case .utc: instant = date.clock.instant(offset: 0)
        case .offset(let east):
            instant = date.clock.instant(offset: east)
            clock = date.clock
            offset = east
        case .unknown:
            instant = probe.creationTimeIsLocal ? nil : probe.creationTime
            clock = date.clock
        }
    }

    /// The keys of the metadata that a stamp stands for.
    fileprivate static let keys = [
        AVMetadataKey.quickTimeMetadataKeyMake, .quickTimeMetadataKeyModel, .quickTimeMetadataKeyLocationISO6709,
        .quickTimeMetadataKeyCreationDate,
    ].map(\.rawValue)

    /// Takes the camera, the place and the date from metadata that has them.
    fileprivate mutating func take(_ tags: [String: String]) {
        func tag(_ key: AVMetadataKey) -> String? { tags[key.rawValue] }
        camera.make = tag(.quickTimeMetadataKeyMake) ?? camera.make
        camera.model = tag(.quickTimeMetadataKeyModel) ?? camera.model
        location = tag(.quickTimeMetadataKeyLocationISO6709).flatMap(Coordinate.init(iso6709:)) ?? location
        guard let date = StatedDate(tag(.quickTimeMetadataKeyCreationDate), source: .container) else { return }
        offset = if case .offset(let east) = date.zone { east } else { date.zone == .utc ? 0 : nil }
        clock = date.clock
        instant = offset.map(date.clock.instant)
    }

    /// Whether a file that says `own` needs no new date or place.
    fileprivate func agrees(with own: ExportStamp) -> Bool {
        location == own.location && (own.clock == nil ? instant == own.instant : clock == own.clock)
    }
}

extension ExportError.Kind {
    var code: AVError.Code {
        switch self {
        case .cancelled: .operationCancelled
        case .diskFull: .diskFull
        case .fileExists: .fileAlreadyExists
        case .damagedSource: .invalidSourceMedia
        case .noDecoder: .decoderNotFound
        case .unsupported: .operationNotSupportedForAsset
        case .failed: .exportFailed
        }
    }
}
