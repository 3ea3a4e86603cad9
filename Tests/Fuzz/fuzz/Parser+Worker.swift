import Foundation
import PhotosCore
import PhotosImaging

extension Parser {
    /// What a worker says, as its host reads it. A worker that a bad file has corrupted can say anything.
    static let workerProtocol = Parser(name: "worker") {
        let size = PixelSize(width: 2, height: 2)
        let facts = RenderFacts(
            size: size, orientation: .up, sourceSize: size, hasAlpha: true, warning: "cut", time: 0.5)
        var probe = MediaProbe()
        probe.duration = 1
        probe.creationTime = Date(timeIntervalSince1970: 1e9)
        probe.tags = ["make": "A"]
        probe.tracks = [MediaProbe.Track(kind: .video, index: 0, codec: "h264")]
        let messages: [WorkerMessage] = [
            .hello(version: 1), .rendered(facts, byteCount: 16), .probed(probe),
            .failed(ImagingError(.undecodable, "no")),
        ]
        return try messages.map { message in
            let (near, far) = socketPair()
            try Channel(near).send(message, payload: Data(count: 16))
            return [UInt8](unsafeUninitializedCapacity: 4096) { $1 = Glibc.read(far.descriptor, $0.baseAddress, 4096) }
        }
    } read: { bytes in
        let (near, far) = socketPair()
        _ = write(far.descriptor, bytes, min(bytes.count, 1 << 16))
        shutdown(far.descriptor, Int32(SHUT_WR))
        let frame = try Channel(near).receive(WorkerMessage.self)
        switch frame.message {
        case .rendered(let facts, _):
            guard let pixels = try RenderResult(facts, frame.payload, output: .pixels).pixels else { throw Refusal() }
            _ = try pixels.resized(to: facts.sourceSize.covering(pixels.size).fitting(PixelSize(width: 64, height: 64)))
        case .probed(let probe):
            _ = probe.size.width * probe.size.height
            _ = probe.creationTime.map { ClockTime(secondsSince1970: $0.timeIntervalSince1970).year }
            _ = probe.duration.map { Int($0 * 600) }
        // A filter's answer states no size: the host takes that from its own request.
        case .hello, .failed, .filtered: break
        }
    }

    private static func socketPair() -> (File, File) {
        var ends: [Int32] = [-1, -1]
        precondition(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0, &ends) == 0)
        return (File(adopting: ends[0], path: "near"), File(adopting: ends[1], path: "far"))
    }
}
