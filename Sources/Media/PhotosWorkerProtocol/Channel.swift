internal import CPhotosChannel
import Foundation
import PhotosCore

/// One end of the socket between a host and a worker.
///
/// A frame is two 32-bit lengths, a message in JSON, and a payload. It may carry one descriptor.
package struct Channel: Sendable {
    package enum Failure: Error { case closed, timedOut, garbled }

    package struct Frame<Message> {
        package let message: Message
        package let payload: Data
        package let file: File?
    }

    /// About what the socket takes in one go. Larger payloads are cheaper in a memory file.
    package static let inlineLimit = 1 << 17
    private static let messageLimit = 1 << 24

    private let socket: File

    package init(_ socket: File) { self.socket = socket }

    /// The cores that this process may run on.
    package static var coreCount: Int { max(1, Int(photos_core_count())) }

    /// Sends one frame: two lengths, the message as JSON and the payload, with the file's descriptor if there is one.
    package func send(_ message: some Encodable, payload: Data = Data(), file: File? = nil) throws {
        let json = try JSONEncoder().encode(message)
        let lengths = [UInt32(json.count), UInt32(payload.count)].withUnsafeBytes { Data($0) }
        try write(lengths + json, descriptor: file?.descriptor ?? -1)
        try write(payload, descriptor: -1)
        withExtendedLifetime(file) {}
    }

    /// Waits for one frame and decodes it. Throws if it is garbled, the channel closes or the deadline passes.
    package func receive<Message: Decodable>(_: Message.Type, by deadline: DispatchTime = .distantFuture)
        throws(Failure) -> Frame<Message>
    {
        var file: File?
        let lengths = try read(count: 8, file: &file, by: deadline).withUnsafeBytes {
            $0.loadUnaligned(as: SIMD2<UInt32>.self)
        }
        guard lengths.x <= Self.messageLimit, lengths.y <= Self.inlineLimit else { throw .garbled }
        let json = try read(count: Int(lengths.x), file: &file, by: deadline)
        let payload = try read(count: Int(lengths.y), file: &file, by: deadline)
        guard let message = try? JSONDecoder().decode(Message.self, from: json) else { throw .garbled }
        return Frame(message: message, payload: payload, file: file)
    }

    /// Whether the other end has sent something, or has gone.
    package var hasInput: Bool { hasInput(within: 0) }

    package func hasInput(within seconds: Int32) -> Bool { isReady(for: POLLIN, within: seconds * 1000) }

    private func isReady(for event: Int32, within milliseconds: Int32) -> Bool {
        var request = pollfd(fd: socket.descriptor, events: Int16(event), revents: 0)
        return poll(&request, 1, milliseconds) > 0
    }

    /// Writes all of the data to the socket, passing the descriptor with its first bytes.
    private func write(_ data: Data, descriptor: Int32) throws(Failure) {
        var sent = 0
        while sent < data.count {
            let count = data.withUnsafeBytes {
                photos_send(socket.descriptor, $0.baseAddress! + sent, $0.count - sent, sent == 0 ? descriptor : -1)
            }
            if count >= 0 {
                sent += count
            } else if errno == EAGAIN || errno == EINTR {
                _ = isReady(for: POLLOUT, within: -1)
            } else {
                throw .closed
            }
        }
    }

    /// Reads exactly `count` bytes from the socket, and puts a descriptor that comes with them in `file`.
    private func read(count: Int, file: inout File?, by deadline: DispatchTime) throws(Failure) -> Data {
        var data = Data(count: count)
        var filled = 0
        while filled < count {
            var descriptor: Int32 = -1
            let received = data.withUnsafeMutableBytes {
                photos_receive(socket.descriptor, $0.baseAddress! + filled, count - filled, &descriptor)
            }
            guard received > 0 || received < 0 && (errno == EAGAIN || errno == EINTR) else { throw .closed }
            if descriptor >= 0 { file = File(adopting: descriptor, path: "the file") }
            if received > 0 { filled += received } else { try waitForInput(until: deadline) }
        }
        return data
    }

    private func waitForInput(until deadline: DispatchTime) throws(Failure) {
        let now = DispatchTime.now()
        guard now < deadline else { throw .timedOut }
        let milliseconds = (deadline.uptimeNanoseconds - now.uptimeNanoseconds) / 1_000_000 + 1
        _ = isReady(for: POLLIN, within: Int32(clamping: milliseconds))
    }
}
