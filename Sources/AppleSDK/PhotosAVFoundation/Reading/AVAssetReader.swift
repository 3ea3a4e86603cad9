import Foundation
import PhotosCore
import PhotosImaging

/// Reads the samples of a file's tracks, from start to end. Each output may be read on a thread of its own.
open class AVAssetReader: NSObject, @unchecked Sendable {
    /// How far a reader has come.
    public enum Status: Int, Sendable {
        case unknown, reading, completed, failed, cancelled
    }

    public let asset: AVAsset
    /// The part to read. Set it before ``startReading()``.
    open var timeRange = CMTimeRange(start: .zero, duration: .positiveInfinity)
    open private(set) var outputs: [AVAssetReaderOutput] = []
    private let session: ReadingSession

    /// Throws for an asset that has no file, such as a mutable composition, or whose file cannot be read.
    public init(asset: AVAsset) throws {
        var failure: NSError?
        guard asset.statusOfValue(forKey: "tracks", error: &failure) == .loaded, let file = try asset.openFile() else {
            let code = failure.flatMap { AVError.Code(rawValue: $0.code) } ?? .operationNotSupportedForAsset
            throw AVError(
                code, failure?.localizedDescription ?? "cannot read an asset that has no file: export it first")
        }
        self.asset = asset
        session = ReadingSession(file: file)
    }

    /// It is `completed` once every output has given nil.
    open var status: Status { session.status }
    /// An `AVError`, once the status is `failed`.
    open var error: (any Error)? { session.error }

    /// False once reading has started, and for an output that is added already or reads another asset.
    open func canAdd(_ output: AVAssetReaderOutput) -> Bool {
        status == .unknown && !outputs.contains(output) && asset.tracks.contains(output.sourceTrack)
    }

    /// An output that cannot be added makes the reader fail.
    open func add(_ output: AVAssetReaderOutput) {
        guard canAdd(output) else {
            return session.fail(ExportError(.unsupported, "an output is added late or twice, or reads another asset"))
        }
        outputs.append(output)
    }

    /// False if the settings of an output cannot be met, and ``error`` then says why.
    @discardableResult
    open func startReading() -> Bool {
        guard session.start(outputCount: outputs.count) else { return false }
        do {
            guard timeRange.isValid, timeRange.start.isNumeric, timeRange.end > max(timeRange.start, .zero) else {
                throw ExportError(.unsupported, "the time range is empty or invalid")
            }
            for output in outputs { try output.start(in: session, range: timeRange) }
        } catch {
            session.fail(error)
            for output in outputs { output.stop() }
        }
        return status != .failed
    }

    /// Stops the decoders. Any thread may call it.
    open func cancelReading() {
        session.cancel()
        for output in outputs { output.stop() }
    }
}

/// What a reader shares with its outputs, which may outlive it.
final class ReadingSession: Sendable {
    private struct State {
        var status = AVAssetReader.Status.unknown
        var error: AVError?
        var openOutputs = 0

        var isOver: Bool { status != .unknown && status != .reading }
    }

    let file: File
    let ticket = WorkTicket()
    private let state = Locked(State())

    init(file: File) { self.file = file }

    var status: AVAssetReader.Status { state.current.status }
    var error: AVError? { state.current.error }

    /// False if it has been started or stopped before.
    func start(outputCount: Int) -> Bool {
        state.withLock { state in
            guard state.status == .unknown else { return false }
            state.openOutputs = outputCount
            state.status = outputCount > 0 ? .reading : .completed
            return true
        }
    }

    func finishOutput() {
        state.withLock { state in
            state.openOutputs -= 1
            if state.openOutputs == 0, !state.isOver { state.status = .completed }
        }
    }

    func fail(_ error: any Error) { end(as: .failed, AVError(cannot: "read \(file.path)", error)) }
    func cancel() { end(as: .cancelled, nil) }

    private func end(as status: AVAssetReader.Status, _ error: AVError?) {
        state.withLock { state in
            guard !state.isOver else { return }
            state.status = status
            state.error = error
        }
        ticket.cancel()
    }
}
