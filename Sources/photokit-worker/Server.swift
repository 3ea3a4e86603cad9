internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosPixels
import PhotosWorkerProtocol

/// Answers one job at a time until the host closes the socket.
enum Server {
    private static let channel = Channel(File(adopting: STDIN_FILENO, path: "the host"))

    /// During a job, the host sends nothing but a cancellation, and a host that has gone wants no answer either.
    static let isCancelled: @convention(c) () -> Bool = { channel.hasInput }

    static func checkCancellation() throws(ImagingError) { if isCancelled() { throw .cancelled } }

    static func run() throws {
        photos_confine_worker()
        try channel.send(WorkerMessage.hello(version: workerProtocolVersion))
        while let frame = nextFrame() {
            guard case .job(let job, let threads, let seconds) = frame.message else { continue }
            // The host ends a worker that hangs. The alarm does so when the host has died.
            alarm(UInt32(min(max(seconds, 0), 1e6)) + 5)
            do {
                guard let file = frame.file else { throw ImagingError(.unavailable, "the worker was given no file") }
                try answer(job, input: Input(file, threads: threads))
            } catch {
                try channel.send(WorkerMessage.failed(ImagingError(from: error)))
            }
            alarm(0)
        }
    }

    private static func nextFrame() -> Channel.Frame<HostMessage>? {
        if !channel.hasInput(within: 1) { photos_release_memory() }
        return try? channel.receive(HostMessage.self)
    }

    private static func answer(_ job: Job, input: Input) throws {
        guard case .render(let request) = job else { return try channel.send(WorkerMessage.probed(input.probe())) }
        let (facts, bytes) = try render(input.picture(at: request.time), request)
        if bytes.count <= Channel.inlineLimit {
            try channel.send(WorkerMessage.rendered(facts), payload: bytes)
        } else {
            try channel.send(WorkerMessage.rendered(facts), file: SealedFile.make(bytes))
        }
    }
}

extension ImagingError {
    /// A parser's complaint is the file's fault. A failed read may be the disk's, and is worth another try.
    init(from error: any Error) {
        switch error {
        case let error as ImagingError: self = error
        case let error as FileError: self.init(.unavailable, "it cannot be read: \(error.cause)")
        default: self = .undecodable("\(error)")
        }
    }

    static func undecodable(_ cause: String) -> ImagingError { ImagingError(.undecodable, cause) }

    /// For a codec library that has just failed to load.
    static func missingLibrary(package: String) -> ImagingError {
        ImagingError(.unavailable, "\(String(cString: photos_load_error())). Install \(package), and build again")
    }
}

/// Nil when `body` finds the file at fault, so that another way can be tried. Other failures are thrown.
func unlessUndecodable<Value>(_ body: () throws -> Value?) throws -> Value? {
    do {
        return try body()
    } catch  where ImagingError(from: error).kind != .undecodable {
        throw error
    } catch {
        return nil
    }
}
