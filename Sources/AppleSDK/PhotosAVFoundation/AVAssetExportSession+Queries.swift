import Foundation
import PhotosImaging

extension AVAssetExportSession {
    /// A step of an export, from ``states(updateInterval:)``.
    public enum State: Sendable {
        case pending, waiting
        case exporting(progress: Progress)
    }

    /// The state at each interval, until the export has ended.
    public func states(updateInterval: TimeInterval = .infinity) -> AsyncStream<State> {
        // Infinity asks for changes of state only, which are looked for this often.
        let pause = updateInterval.isFinite ? min(max(updateInterval, 0.01), 3600) : 0.05
        return AsyncStream(bufferingPolicy: .bufferingNewest(1)) { continuation in
            let watcher = Task {
                let units = Float(1000)
                let meter = Progress(totalUnitCount: 1000)
                var last = Status?.none
                var due = ContinuousClock.now
                while case let status = status, !status.isFinal, !Task.isCancelled {
                    meter.completedUnitCount = Int64(progress * units)
                    if status != last || updateInterval.isFinite && due <= .now {
                        continuation.yield(
                            status == .unknown ? .pending : status == .waiting ? .waiting : .exporting(progress: meter))
                        last = status
                        due = .now + .seconds(pause)
                    }
                    try? await Task.sleep(for: .seconds(min(pause, 0.05)))
                }
                continuation.finish()
            }
            continuation.onTermination = { _ in watcher.cancel() }
        }
    }

    /// The types that the preset writes, whatever the asset.
    public var supportedFileTypes: [AVFileType] {
        AVFileType.exportable.filter { encoding == .passthrough || ($0 == .m4a) == (encoding == .soundOnly) }
    }

    /// The types that the preset can write of this asset's tracks.
    public func determineCompatibleFileTypes(completionHandler handler: @escaping @Sendable ([AVFileType]) -> Void) {
        DispatchQueue.forBlocking.async { [asset, encoding] in handler(asset.probed?.fileTypes(for: encoding) ?? []) }
    }

    public var compatibleFileTypes: [AVFileType] {
        get async {
            await withCheckedContinuation { continuation in
                determineCompatibleFileTypes { continuation.resume(returning: $0) }
            }
        }
    }

    /// Blocks while the file is looked at. As on Apple's platforms, the list leaves out passthrough.
    public class func exportPresets(compatibleWith asset: AVAsset) -> [String] {
        guard let probe = asset.probed else { return [] }
        return ExportPresets.all.filter { $1 != .passthrough && !probe.fileTypes(for: $1).isEmpty }.map(\.key)
    }

    /// With a nil type, whether any type will do.
    public class func determineCompatibility(
        ofExportPreset presetName: String, with asset: AVAsset, outputFileType: AVFileType?,
        completionHandler handler: @escaping @Sendable (Bool) -> Void
    ) {
        DispatchQueue.forBlocking.async {
            let types = ExportPresets.encoding(named: presetName).flatMap { asset.probed?.fileTypes(for: $0) } ?? []
            handler(outputFileType.map(types.contains) ?? !types.isEmpty)
        }
    }

    public class func compatibility(ofExportPreset presetName: String, with asset: AVAsset, outputFileType: AVFileType?)
        async -> Bool
    {
        await withCheckedContinuation { continuation in
            determineCompatibility(ofExportPreset: presetName, with: asset, outputFileType: outputFileType) {
                continuation.resume(returning: $0)
            }
        }
    }
}

extension AVAsset {
    /// Blocks while the file is looked at.
    public var isExportable: Bool { !AVAssetExportSession.exportPresets(compatibleWith: self).isEmpty }

    fileprivate var probed: MediaProbe? { try? openFile().map { try WorkerPool.shared.probe(.file($0)) } }
}

extension MediaProbe {
    fileprivate func fileTypes(for encoding: ExportSettings.Encoding) -> [AVFileType] {
        AVFileType.exportable.filter { type in
            type.container.flatMap { try? ExportPlan(ExportSettings(encoding, in: $0), for: self) } != nil
        }
    }
}
