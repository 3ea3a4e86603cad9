internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosPixels
import PhotosWorkerProtocol

/// Answers one job at a time until the host closes the socket.
enum Server {
    private static let channel = Channel(File(adopting: STDIN_FILENO, path: "the host"))

    /// Whether the host has cancelled the job. Any input means that it has: during a job the host sends nothing but a
    /// cancellation, and a host that has gone wants no answer either.
    static let isCancelled: @convention(c) () -> Bool = { channel.hasInput }

    static func checkCancellation() throws(ImagingError) { if isCancelled() { throw .cancelled } }

    /// Confines the worker, greets the host, and answers its jobs until there are no more.
    static func run() throws {
        Sandbox.enter()
        try channel.send(WorkerMessage.hello(version: workerProtocolVersion))
        var outbox = Outbox()
        while let frame = nextFrame(&outbox) {
            guard case .job(let job, let threads, let seconds) = frame.message else { continue }
            // The host ends a worker that hangs. The alarm does so when the host has died.
            alarm(UInt32(min(max(seconds, 0), 1e6)) + 5)
            do {
                guard let file = frame.file else { throw ImagingError(.unavailable, "the worker was given no file") }
                try answer(job, input: Input(file, threads: threads), through: &outbox)
            } catch {
                try channel.send(WorkerMessage.failed(ImagingError(from: error)))
            }
            alarm(0)
        }
    }

    /// Waits for the host's next message, and gives memory back after a second without one. Nil when the host has gone.
    private static func nextFrame(_ outbox: inout Outbox) -> Channel.Frame<HostMessage>? {
        if !channel.hasInput(within: 1) {
            outbox = Outbox()
            photos_release_memory()
        }
        return try? channel.receive(HostMessage.self)
    }

    /// Does a job and sends the reply.
    private static func answer(_ job: Job, input: Input, through outbox: inout Outbox) throws {
        switch job {
        case .probe:
            try channel.send(WorkerMessage.probed(input.probe()))
        case .render(let request):
            let picture = try request.page == 0 ? input.picture(at: request.time) : input.picture(page: request.page)
            let (facts, bytes) = try render(picture, request, threads: input.threads)
            try send(.rendered(facts, byteCount: bytes.count), with: bytes, through: &outbox)
        case .filter(let request):
            let (pixels, isOpaque) = try filter(request, input: input)
            try send(.filtered(isOpaque: isOpaque), with: pixels, through: &outbox)
        }
    }

    /// Sends a reply with its bytes. Large ones go in a memory file.
    private static func send(_ message: WorkerMessage, with bytes: Data, through outbox: inout Outbox) throws {
        guard bytes.count > Channel.inlineLimit else { return try channel.send(message, payload: bytes) }
        try channel.send(message, file: outbox.file(holding: bytes))
    }
}

/// A memory file that carries one answer after another. Copying through warm pages is cheaper than new pages.
private struct Outbox {
    /// Above this size the host's allocator takes new pages anyway, so it is cheaper for the host to map a new file.
    private static let limit = 32 << 20

    private var file: File?

    /// Returns a memory file with these bytes: the reused one, or a new sealed one if they exceed the limit.
    mutating func file(holding bytes: Data) throws -> File {
        guard bytes.count <= Self.limit else { return try MemoryFile.sealed(bytes) }
        let file = try file ?? MemoryFile.empty()
        self.file = file
        try file.write(bytes, at: 0)
        return file
    }
}

extension ImagingError {
    /// Classifies an error. A parser's error is the file's fault. A failed read may be the disk's, and is worth another
    /// try.
    init(from error: any Error) {
        switch error {
        case let error as ImagingError: self = error
        case let error as FileError: self.init(.unavailable, "it cannot be read: \(error.cause)")
        default: self = .undecodable("\(error)")
        }
    }

    static func undecodable(_ cause: String) -> ImagingError { ImagingError(.undecodable, cause) }

    /// Returns the error for a codec library that has just failed to load.
    static func missingLibrary(package: String) -> ImagingError {
        ImagingError(.unavailable, "\(String(cString: photos_load_error())). Install \(package), and build again")
    }
}

/// Runs `body` and returns its result. Nil when `body` finds the file at fault, so that another way can be tried. Other
/// failures are thrown.
func unlessUndecodable<Value>(_ body: () throws -> Value?) throws -> Value? {
    do {
        return try body()
    } catch  where ImagingError(from: error).kind != .undecodable {
        throw error
    } catch {
        return nil
    }
}
