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
    let startsFast: Bool
    let filter: AVMetadataItemFilter?
    /// A library's date and place, which count for more than the file's.
    let libraryMetadata: (date: CaptureDate?, location: Coordinate?)?

    /// FFmpeg uses every core, so more at once would only cost memory.
    private static let slots = DispatchSemaphore(value: max(2, ProcessInfo.processInfo.activeProcessorCount / 2))

    /// Waits for a free slot, and then exports. `progress` is first called when that wait is over.
    func run(ticket: WorkTicket, progress: (Double) -> Void) throws(AVError) {
        var name = "the asset"
        do {
            guard let source = try asset.openFile() else { throw ExportError(.unsupported, "it has no tracks") }
            name = source.path.name
            while Self.slots.wait(timeout: .now() + .milliseconds(50)) == .timedOut {
                if ticket.isCancelled { throw ExportError.cancelled }
            }
            defer { Self.slots.signal() }
            if ticket.isCancelled { throw ExportError.cancelled }
            progress(0)
            try export(source, ticket: ticket, progress: progress)
        } catch {
            let code = (error as? FileError).map(ExportError.init) ?? error as? ExportError
            throw AVError(
                code?.kind.code ?? AVError(error, blame: .fileFormatNotRecognized).code,
                "cannot export \(name)\(url.map { " to \($0.isFileURL ? $0.path : $0.absoluteString)" } ?? ""): \(error)"
            )
        }
    }

    private func export(_ source: File, ticket: WorkTicket, progress: (Double) -> Void) throws {
        guard let url, url.isFileURL else { throw ExportError(.unsupported, "outputURL must be the URL of a file") }
        var settings = try settings()
        let facts = try? MediaFacts(ByteSource(source))
        if facts?.isTruncated == true { throw ExportError(.damagedSource, "the file is cut short") }
        let movie = facts?.format.isQuickTime == true ? try? QuickTimeFile(ByteSource(source)) : nil
        let header = encoding == .passthrough ? movie.flatMap(MediaProbe.init(copying:)) : nil
        var probe = try header ?? WorkerPool.shared.probe(.file(source), ticket: ticket)
        if let movie { probe.takeTags(from: movie, facts?.annotations) }
        let own = ExportStamp(facts, probe)
        settings.stamp = stamp(over: own)
        let isWhole = settings.range.lowerBound == 0 && settings.range.upperBound >= probe.duration ?? .infinity
        if encoding == .passthrough, facts?.format.uti == fileType?.rawValue, isWhole, !settings.changesGeometry,
            !startsFast, filter == nil, settings.stamp.agrees(with: own)
        {
            return try exporter.copy(source, to: FilePath(url), ticket: ticket, progress: progress)
        }
        var plan = try ExportPlan(settings, for: probe)
        if let track = plan.video.first, movie != nil, encoding != .passthrough {
            plan.aperture = Self.aperture(of: track, in: try ByteSource(source))
        }
        try exporter.export(source, as: plan, to: FilePath(url), ticket: ticket, progress: progress)
    }

    /// The size of a track's clean aperture. Nil for a track whose pixels are not square, which shows in an aperture of
    /// another shape than the frame's.
    private static func aperture(of track: MediaProbe.Track, in source: ByteSource) -> PixelSize? {
        func ratio(_ size: PixelSize) -> Double { Double(size.width) / Double(size.height) }
        let size = QuickTimeFile.cleanAperture(in: source, trackIndex: track.index, frameSize: track.size)?.size
        return size.flatMap { abs(ratio($0) / ratio(track.size) - 1) < 0.02 ? $0 : nil }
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
        settings.startsFast = startsFast
        return settings
    }

    /// The metadata to write: the file's `own`, with the library's date and place, and without a place if filtered.
    private func stamp(over own: ExportStamp) -> ExportStamp {
        var stamp = own
        if let (date, location) = libraryMetadata {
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

    /// Whether a file that says `own` needs no new date or place.
    fileprivate func agrees(with own: ExportStamp) -> Bool {
        location == own.location && (own.clock == nil ? instant == own.instant : clock == own.clock)
    }
}

extension ExportError.Kind {
    fileprivate var code: AVError.Code {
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
