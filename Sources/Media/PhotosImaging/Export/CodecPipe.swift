import Foundation
import PhotosCore

/// An `ffmpeg` in the sandbox that takes or gives a stream of bytes. While nobody writes or reads, it soon waits and
/// uses no CPU. Use it from one thread at a time.
final class CodecPipe {
    private static let mostBytesAtOnce = 1 << 18

    private let process: FFmpegProcess
    /// Our end of its standard input or output. A socket, unlike a pipe, can be written to without risking a signal.
    private let socket: File
    private let stallDeadline: Double
    private let ticket: WorkTicket
    private var report = FFmpegReport()
    private var hasClosedMessages = false
    /// Sees each line that FFmpeg prints first, and returns whether it has used it.
    var takeLine: (String) -> Bool = { _ in false }

    /// Starts a process that decodes `file`, or encodes into it.
    init(
        _ arguments: [String], file: File, furtherInputs: [File] = [], isDecoding: Bool,
        ticket: WorkTicket = WorkTicket(), exporter: VideoExporter = VideoExporter()
    ) throws(ExportError) {
        let (socket, other) = try FFmpegProcess.makeChannel(to: exporter.program)
        self.socket = socket
        stallDeadline = exporter.stallDeadline
        self.ticket = ticket
        process = try FFmpegProcess(
            exporter.program, arguments, input: isDecoding ? file : other, furtherInputs: furtherInputs,
            output: isDecoding ? other : file)
    }

    /// What FFmpeg has complained of so far.
    var complaints: String { report.summary }

    /// Waits for the next bytes. Returns nil once FFmpeg has ended well, and throws if it has failed.
    func read(while shouldContinue: () -> Bool) throws(ExportError) -> [UInt8]? {
        try wait(for: POLLIN, while: shouldContinue)
        let bytes = [UInt8](unsafeUninitializedCapacity: Self.mostBytesAtOnce) { buffer, count in
            count = max(0, recv(socket.descriptor, buffer.baseAddress, Self.mostBytesAtOnce, 0))
        }
        readMessages(withinMilliseconds: 0)
        guard bytes.isEmpty else { return bytes }
        try finish(while: shouldContinue)
        return nil
    }

    /// Fills the buffer, unless the stream ends first. Returns how many bytes came.
    func read(into buffer: UnsafeMutableRawBufferPointer) throws(ExportError) -> Int {
        var filled = 0
        while filled < buffer.count {
            try wait(for: POLLIN)
            let count = recv(
                socket.descriptor, buffer.baseAddress! + filled, buffer.count - filled, Int32(MSG_DONTWAIT))
            guard count > 0 || count < 0 && [EAGAIN, EINTR].contains(errno) else { break }
            filled += max(0, count)
        }
        readMessages(withinMilliseconds: 0)
        return filled
    }

    func write(_ bytes: UnsafeRawBufferPointer) throws(ExportError) {
        var sent = 0
        while sent < bytes.count {
            try wait(for: POLLOUT)
            let count = send(
                socket.descriptor, bytes.baseAddress! + sent, bytes.count - sent, Int32(MSG_DONTWAIT | MSG_NOSIGNAL))
            guard count >= 0 || [EAGAIN, EINTR].contains(errno) else {
                try finish()
                throw ExportError(.failed, "ffmpeg stopped reading its input")
            }
            sent += max(0, count)
        }
    }

    /// Ends the stream and waits for the process. Throws unless all went well.
    ///
    /// - Parameter seconds: How much it should have got through, if that is known.
    func finish(expecting seconds: Double? = nil, while shouldContinue: () -> Bool = { true }) throws(ExportError) {
        shutdown(socket.descriptor, Int32(SHUT_WR))
        try waitUntil(while: shouldContinue) {
            readMessages(withinMilliseconds: 50)
            return hasClosedMessages
        }
        try report.check(ending: process.wait(), expecting: seconds)
    }

    /// Waits until the socket is ready. FFmpeg would block if its messages were not read meanwhile.
    private func wait(for event: Int32, while shouldContinue: () -> Bool = { true }) throws(ExportError) {
        try waitUntil(while: shouldContinue) {
            var watched = pollfd(fd: socket.descriptor, events: Int16(event), revents: 0)
            if poll(&watched, 1, 50) > 0 { return true }
            readMessages(withinMilliseconds: 0)
            return false
        }
    }

    private func waitUntil(while shouldContinue: () -> Bool, isDone: () -> Bool) throws(ExportError) {
        let start = ContinuousClock.now
        repeat {
            if ticket.isCancelled || !shouldContinue() { throw .cancelled }
            guard start.duration(to: .now) < .seconds(stallDeadline) else {
                throw ExportError(.failed, "ffmpeg made no progress for \(stallDeadline) seconds")
            }
        } while !isDone()
    }

    private func readMessages(withinMilliseconds timeout: Int32) {
        while !hasClosedMessages {
            let arrived = process.lines(withinMilliseconds: timeout)
            hasClosedMessages = arrived == nil
            guard let lines = arrived, !lines.isEmpty else { return }
            for line in lines where !takeLine(line) { report.read(line) }
        }
    }
}
