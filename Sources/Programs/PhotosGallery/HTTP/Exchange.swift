import Foundation

/// Takes a request's body piece by piece, and then answers.
protocol Exchange: AnyObject {
    func receive(_ bytes: UnsafeRawBufferPointer)
    func response() -> Response
}

/// Collects a small body in memory.
final class BufferedExchange: Exchange {
    private var body = Data()
    private let answer: (Data) throws -> Response

    init(answer: @escaping (Data) throws -> Response) { self.answer = answer }

    func receive(_ bytes: UnsafeRawBufferPointer) { body.append(contentsOf: bytes) }

    func response() -> Response {
        do { return try answer(body) } catch { return Response(error) }
    }
}
