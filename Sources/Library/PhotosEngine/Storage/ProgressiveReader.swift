import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging
import PhotosRemote

/// Reads any part of a resource's file, also while that file is downloading.
///
/// A read starts the ordinary download, which checks the file against its hash before the library keeps it. Bytes that
/// the download has, or soon will have, come from its partial file. Others come straight from the remote and are not
/// kept. Neither kind has been checked against the hash.
package final class ProgressiveReader: MovieSource {
    private struct Transfer {
        var cancel: Renditions.Cancel?
        var arrivedByteCount = 0
        var failure: PhotoError?
        var activeReads = 0
        var readAt = ContinuousClock.now
    }

    /// To fetch bytes that are this near to the download's front would only halve its speed.
    private static let nearByteCount = 1 << 20
    /// The download may be waiting its turn, or be another program's and held to a low bandwidth.
    private static let longestWait = Duration.seconds(1)
    /// The download stops when nobody has read for this long, unless others wait for it.
    private static let patienceSeconds = 15.0
    private static let pollSeconds = 0.01

    private let library: Library
    private let resource: ResourceRecord
    private let blob: BlobRecord
    private let transfer = Locked(Transfer())
    private let store = Locked<(any ObjectStore)?>(nil)

    package init(_ resource: ResourceRecord, in library: Library) throws {
        guard let blob = resource.blob else {
            throw PhotoError(.missingResource, "cannot read \(resource.filename): the library has no copy of it")
        }
        self.library = library
        self.resource = resource
        self.blob = blob
    }

    deinit { transfer.current.cancel?() }

    package var byteCount: Int { blob.byteCount }

    package func openIfPresent() throws -> File? {
        let files = try library.renditions().resourceFiles
        do { return try files.open(resource, allowsNetwork: false) } catch {
            guard error.code == .networkAccessRequired else { throw error }
            return nil
        }
    }

    package func read(at offset: Int, upTo count: Int, while shouldContinue: () -> Bool) throws -> Data {
        guard (0..<byteCount).contains(offset), count > 0 else { return Data() }
        let range = offset..<offset + min(count, byteCount - offset)
        transfer.withLock { $0.activeReads += 1 }
        defer { endRead() }
        let deadline = ContinuousClock.now + Self.longestWait
        while shouldContinue() {
            if let whole = try openIfPresent() { return Data(try whole.read(count: range.count, at: offset)) }
            let arrived = try joinDownload()
            let partial = try? library.files.open(Download.partialPath(of: blob.hash, in: library.layout))
            if let bytes = try partial?.read(count: range.count, at: offset), !bytes.isEmpty { return Data(bytes) }
            // A download into a temporary copy has no partial file, so what it has passed is fetched again.
            guard (arrived..<arrived + Self.nearByteCount).contains(offset), .now < deadline else {
                return try fetch(range, while: shouldContinue)
            }
            Thread.sleep(forTimeInterval: Self.pollSeconds)
        }
        throw PhotoError(.cancelled, "the read of \(resource.filename) was cancelled")
    }

    /// Makes sure that the download is running, and returns how many bytes it has. Throws once if it has failed.
    private func joinDownload() throws -> Int {
        let downloads: Downloads = try library.part()
        return try transfer.withLock { state in
            if let failure = state.failure {
                state.failure = nil
                throw failure
            }
            guard state.cancel == nil else { return state.arrivedByteCount }
            state.arrivedByteCount = 0
            state.cancel = downloads.start(resource) { [transfer] arrived in
                transfer.withLock { $0.arrivedByteCount = arrived }
            } completion: { [transfer] failure in
                transfer.withLock {
                    $0.cancel = nil
                    $0.failure = failure
                }
            }
            return 0
        }
    }

    /// Leaves the download after a while, unless another read comes first.
    private func endRead() {
        let now = ContinuousClock.now
        let isDownloading = transfer.withLock {
            $0.activeReads -= 1
            $0.readAt = now
            return $0.cancel != nil
        }
        guard isDownloading else { return }
        DispatchQueue.global().asyncAfter(deadline: .now() + Self.patienceSeconds) { [transfer] in
            transfer.withLock { state in
                guard state.activeReads == 0, state.readAt == now else { return }
                state.cancel?()
                state.cancel = nil
            }
        }
    }

    private func fetch(_ range: Range<Int>, while shouldContinue: () -> Bool) throws -> Data {
        guard let location = try library.read({ [blob] in try $0.remoteCopy(of: blob.hash) }) else {
            throw PhotoError(.missingResource, "cannot read \(resource.filename): it is no longer in the library")
        }
        var bytes = Data()
        do {
            let connected = try store.current ?? library.remote().connect()
            store.withLock { $0 = connected }
            try connected.getOrRestore(ObjectKey(location.path.description), range: range) { piece in
                guard shouldContinue() else {
                    throw PhotoError(.cancelled, "the read of \(resource.filename) was cancelled")
                }
                bytes.append(contentsOf: piece)
            }
            guard bytes.count == range.count else { throw StoreError(.corrupt, "its copy in the remote is cut short") }
        } catch let error as StoreError {
            store.withLock { $0 = nil }
            throw PhotoError(.network, "cannot download \(resource.filename): \(error)")
        }
        return bytes
    }
}
