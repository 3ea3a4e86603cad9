import Foundation
import PhotosCore
import PhotosImaging

/// Writes an asset to a new file, through the `ffmpeg` program. A session exports once.
///
/// The file appears only when it is whole, and keeps the source's date, place and camera.
open class AVAssetExportSession: NSObject, @unchecked Sendable {
    /// How far an export has come.
    public enum Status: Int, Sendable {
        case unknown, waiting, exporting, completed, failed, cancelled

        var isFinal: Bool { self == .completed || self == .failed || self == .cancelled }
    }

    private struct Run {
        var status = Status.unknown
        var progress: Float = 0
        var error: AVError?
        var handlers: [@Sendable () -> Void] = []
    }

    private let source: (asset: AVAsset, presetName: String)

    open var asset: AVAsset { source.asset }
    open var presetName: String { source.presetName }

    /// A file that does not exist yet, in a folder that does.
    open var outputURL: URL?
    open var outputFileType: AVFileType?
    /// The part to export. By default all of it.
    open var timeRange = CMTimeRange(start: .zero, duration: .positiveInfinity)
    /// Puts the file's index first, so that it plays while it downloads.
    open var shouldOptimizeForNetworkUse = false
    /// QuickTime metadata to write in place of all that the source has. Nil keeps the source's.
    open var metadata: [AVMetadataItem]?
    open var metadataItemFilter: AVMetadataItemFilter?
    /// The part of the upright picture to keep, in unit coordinates from the top left. Zero keeps all of it.
    /// Not in Apple's AVFoundation.
    public var normalizedCropRect = CGRect.zero
    /// How often to turn the cropped picture clockwise. Not in Apple's AVFoundation.
    public var quarterTurns = 0

    package var retouching: Retouching?
    package var exporter = VideoExporter()
    /// A library's date and place, to write in place of the file's.
    package var libraryMetadata: (date: CaptureDate?, location: Coordinate?)?

    let encoding: ExportSettings.Encoding
    private let run = Locked(Run())
    private let ticket = WorkTicket()

    /// Nil for a preset that is not one of ``allExportPresets()``.
    public init?(asset: AVAsset, presetName: String) {
        guard let encoding = ExportPresets.encoding(named: presetName) else { return nil }
        source = (asset, presetName)
        self.encoding = encoding
    }

    open var status: Status { run.current.status }
    /// From 0 to 1. It reaches 1 only when the file is in place.
    open var progress: Float { run.current.progress }
    /// An `AVError` that names the file and the cause, once the status is `failed`.
    open var error: (any Error)? { run.withLock { $0.status == .failed ? $0.error : nil } }

    /// Starts the export, and calls `handler` once, on a private queue, however it ends.
    /// A second call starts nothing, and waits for the same end.
    open func exportAsynchronously(completionHandler handler: @escaping @Sendable () -> Void) {
        let before = run.withLock { run in
            defer { if run.status == .unknown { run.status = .waiting } }
            if !run.status.isFinal { run.handlers.append(handler) }
            return run.status
        }
        if before.isFinal { DispatchQueue.forBlocking.async(execute: handler) }
        guard before == .unknown else { return }
        let job = ExportJob(
            asset: asset.snapshot, encoding: encoding, exporter: exporter, url: outputURL, fileType: outputFileType,
            timeRange: timeRange, crop: normalizedCropRect, quarterTurns: quarterTurns, retouching: retouching,
            startsFast: shouldOptimizeForNetworkUse, filter: metadataItemFilter, libraryMetadata: libraryMetadata,
            givenTags: metadata.map(AVMetadataItem.tags))
        DispatchQueue.forBlocking.async { self.perform(job) }
    }

    /// Ends with the status `cancelled` and no file, unless the export has already finished.
    open func cancelExport() { ticket.cancel() }

    /// Returns when the export has ended. See ``status`` for how. Cancelling the task cancels it.
    open nonisolated(nonsending) func export() async {
        await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in exportAsynchronously { continuation.resume() } }
        } onCancel: {
            cancelExport()
        }
    }

    /// - Throws: An `AVError`, or `CancellationError` if the task or the session was cancelled.
    public nonisolated(nonsending) func export(to url: URL, as fileType: AVFileType) async throws {
        guard status == .unknown else {
            throw AVError(.exportFailed, "cannot export to \(url.path): the session has been used; make a new one")
        }
        outputURL = url
        outputFileType = fileType
        await export()
        if status == .cancelled { throw CancellationError() }
        if let error { throw error }
    }

    private func perform(_ job: ExportJob) {
        var failure: AVError?
        do {
            try job.run(ticket: ticket) { fraction in
                run.withLock {
                    $0.status = .exporting
                    $0.progress = min(Float(fraction), 0.99)
                }
            }
        } catch {
            failure = error
        }
        let handlers = run.withLock { run in
            run.status = failure == nil ? .completed : failure?.code == .operationCancelled ? .cancelled : .failed
            run.error = failure
            if failure == nil { run.progress = 1 }
            defer { run.handlers = [] }
            return run.handlers
        }
        for handler in handlers { handler() }
    }

    open class func allExportPresets() -> [String] { ExportPresets.all.map(\.key) }

    /// The types that the preset writes, whatever the asset.
    open var supportedFileTypes: [AVFileType] {
        AVFileType.exportable.filter { encoding == .passthrough || ($0 == .m4a) == (encoding == .soundOnly) }
    }

    /// The types that the preset can write of this asset's tracks.
    open func determineCompatibleFileTypes(completionHandler handler: @escaping @Sendable ([AVFileType]) -> Void) {
        DispatchQueue.forBlocking.async { [asset, encoding] in handler(asset.probed?.fileTypes(for: encoding) ?? []) }
    }

    open var compatibleFileTypes: [AVFileType] {
        get async {
            await withCheckedContinuation { continuation in
                determineCompatibleFileTypes { continuation.resume(returning: $0) }
            }
        }
    }

    /// Blocks while the file is looked at. As on Apple's platforms, the list leaves out passthrough.
    open class func exportPresets(compatibleWith asset: AVAsset) -> [String] {
        guard let probe = asset.probed else { return [] }
        return ExportPresets.all.filter { $1 != .passthrough && !probe.fileTypes(for: $1).isEmpty }.map(\.key)
    }

    /// With a nil type, whether any type will do.
    open class func determineCompatibility(
        ofExportPreset presetName: String, with asset: AVAsset, outputFileType: AVFileType?,
        completionHandler handler: @escaping @Sendable (Bool) -> Void
    ) {
        DispatchQueue.forBlocking.async {
            let types = ExportPresets.encoding(named: presetName).flatMap { asset.probed?.fileTypes(for: $0) } ?? []
            handler(outputFileType.map(types.contains) ?? !types.isEmpty)
        }
    }

    open class func compatibility(ofExportPreset presetName: String, with asset: AVAsset, outputFileType: AVFileType?)
        async -> Bool
    {
        await withCheckedContinuation { continuation in
            determineCompatibility(ofExportPreset: presetName, with: asset, outputFileType: outputFileType) {
                continuation.resume(returning: $0)
            }
        }
    }
}
