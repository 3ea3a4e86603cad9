import Foundation
import PhotosCore
@_exported import PhotosCoreGraphics
import PhotosImaging
@_exported import PhotosUniformTypes

/// A video or a sound. The file is looked at once, when a property is first read or loaded.
///
/// Reading a property blocks for that time, and gives zero or nothing if the file cannot be read. `load(_:)` throws.
open class AVAsset: NSObject, AVAsynchronousKeyValueLoading, @unchecked Sendable {
    struct Contents {
        var duration = CMTime.zero
        var tracks: [AVAssetTrack] = []
    }

    private let loaded = Locked<Contents?>(nil)

    /// An asset with no tracks.
    public override init() {}

    /// Makes an `AVURLAsset`. Subclasses of your own must not inherit this.
    public convenience init(url: URL) { self.init(becoming: AVURLAsset(url: url, options: nil)) }

    open var duration: CMTime { (try? contents())?.duration ?? .zero }
    open var tracks: [AVAssetTrack] { (try? contents())?.tracks ?? [] }
    open var isPlayable: Bool { tracks.contains(where: \.isDecodable) }
    open var isReadable: Bool { !tracks.isEmpty }
    /// Always the identity: a video's rotation is on its track.
    open var preferredTransform: CGAffineTransform { .identity }

    open func tracks(withMediaType type: AVMediaType) -> [AVAssetTrack] { tracks.filter { $0.mediaType == type } }
    open func track(withTrackID id: CMPersistentTrackID) -> AVAssetTrack? { tracks.first { $0.trackID == id } }

    open func loadTracks(
        withMediaType type: AVMediaType, completionHandler: @escaping @Sendable ([AVAssetTrack]?, (any Error)?) -> Void
    ) {
        loadContents { error in completionHandler(error == nil ? self.tracks(withMediaType: type) : nil, error) }
    }

    open func loadTracks(withMediaType type: AVMediaType) async throws -> [AVAssetTrack] {
        try await load(.tracks).filter { $0.mediaType == type }
    }

    /// Loads every property, whatever the keys.
    open func loadValuesAsynchronously(forKeys keys: [String], completionHandler: (@Sendable () -> Void)? = nil) {
        loadContents { _ in completionHandler?() }
    }

    /// The file, or nil for an asset that has none.
    func openFile() throws -> File? { nil }

    func loadContents(then completion: @escaping @Sendable ((any Error)?) -> Void) {
        DispatchQueue.forBlocking.async {
            do { _ = try self.contents() } catch { return completion(error) }
            completion(nil)
        }
    }

    private func contents() throws(AVError) -> Contents {
        if let contents = loaded.current { return contents }
        do {
            guard let file = try openFile() else { return Contents() }
            let probe = try WorkerPool.shared.probe(.file(file))
            guard !probe.tracks.isEmpty else { throw ImagingError(.undecodable, "\(file.path) has no video or sound") }
            let fresh = Contents(
                duration: CMTime(probed: probe.duration),
                tracks: probe.tracks.map { AVAssetTrack($0, of: self, lasting: probe.duration) })
            return loaded.withLock {
                $0 = $0 ?? fresh
                return $0 ?? fresh
            }
        } catch {
            throw AVError(error, blame: .fileFormatNotRecognized)
        }
    }
}

/// Only an initialiser in a protocol extension may assign to `self`, and so return an object of a subclass.
private protocol Replaceable {}

extension Replaceable {
    init(becoming replacement: AVAsset) { self = replacement as! Self }
}

extension AVAsset: Replaceable {}
