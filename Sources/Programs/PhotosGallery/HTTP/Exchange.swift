import Foundation

/// Takes a request's body piece by piece, and then answers.
protocol Exchange: AnyObject {
    func receive(_ bytes: UnsafeRawBufferPointer)
    func response() -> Response
}

/// Collects a small body in memory.
final class BufferedExchange: Exchange {
    private var body = Data()
    private let caller: Caller
    private let answer: (Data) throws -> Response

    init(for caller: Caller, answer: @escaping (Data) throws -> Response) {
        self.caller = caller
        self.answer = answer
    }

    /// For a response that is ready. Throws if the request has a long body.
    convenience init(answering request: Request, with response: Response) throws {
        try request.bodyLength(atMost: Limits.textBytes)
        self.init(for: request.caller) { _ in response }
    }

    func receive(_ bytes: UnsafeRawBufferPointer) { body.append(contentsOf: bytes) }

    func response() -> Response { Response(for: caller) { try answer(body) } }
}

extension Response {
    /// What `answer` returns, or else its error as this caller may hear it.
    init(for caller: Caller, answer: () throws -> Response) {
        do { self = try answer() } catch { self.init(HTTPError(error, for: caller)) }
    }
}
