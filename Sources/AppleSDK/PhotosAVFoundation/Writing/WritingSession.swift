import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// What a writer shares with its inputs, each of which may be fed on a thread of its own.
final class WritingSession: Sendable {
    /// The times of the samples that the movie shows.
    struct Span {
        var start = CMTime.invalid
        var end = CMTime.positiveInfinity
    }

    private struct State {
        var status = AVAssetWriter.Status.unknown
        var error: AVError?
        var span = Span()
        var draft: MovieDraft?
    }

    let ticket = WorkTicket()
    private let destination: FilePath
    private let state = Locked(State())

    init(destination: FilePath) { self.destination = destination }

    var status: AVAssetWriter.Status { state.current.status }
    var error: AVError? { state.current.error }
    var span: Span { state.current.span }

    func start() throws {
        let draft = try MovieDraft(for: destination)
        state.withLock { state in
            state.draft = draft
            state.status = .writing
        }
    }

    func limit(_ change: (inout Span) -> Void) { state.withLock { change(&$0.span) } }

    func makeScratchFile() throws -> File { try state.withLock { try Self.draft(of: $0).makeScratchFile() } }

    /// Writes the movie and gives it its name, unless the session is cancelled first.
    func publish(_ movie: MovieWriter) throws {
        try movie.write(to: Self.draft(of: state.current).file)
        try state.withLock { state in
            try Self.draft(of: state).publish()
            state.status = .completed
            state.draft = nil
        }
    }

    func fail(_ error: any Error) { end(as: .failed, AVError(cannot: "write \(destination)", error)) }
    func cancel() { end(as: .cancelled, nil) }

    private func end(as status: AVAssetWriter.Status, _ error: AVError?) {
        state.withLock { state in
            guard state.status == .unknown || state.status == .writing else { return }
            state.status = status
            state.error = error
            state.draft = nil
        }
        ticket.cancel()
    }

    private static func draft(of state: State) throws -> MovieDraft {
        guard let draft = state.draft else { throw ExportError.cancelled }
        return draft
    }
}
