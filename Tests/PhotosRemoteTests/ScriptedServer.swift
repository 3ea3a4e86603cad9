import Foundation
import PhotosCore

/// An HTTP server on loopback that answers as a test says.
final class ScriptedServer: Sendable {
    struct Request {
        /// The method and the target, such as `GET /photos/a`.
        let line: String
        let headers: [String: String]
        /// The body.
        let text: String
    }

    struct Answer: Sendable {
        var status = 200
        var headers: [String: String] = [:]
        var body = Data()
        /// Hangs up after this much of the body.
        var cutAt: Int?
        var isSilent = false
        /// Stands still for a time, after some of the body.
        var pause: (after: Int, seconds: TimeInterval)?

        static func xml(_ text: String, status: Int = 200) -> Answer { Answer(status: status, body: Data(text.utf8)) }

        static func error(_ status: Int, _ code: String, _ message: String = "") -> Answer {
            xml("<Error><Code>\(code)</Code><Message>\(message)</Message></Error>", status: status)
        }
    }

    /// Gets each request and how many came before it.
    typealias Script = @Sendable (Request, Int) -> Answer

    let endpoint: String
    let requests = Locked<[Request]>([])
    let connections = Locked(0)
    private let listener: Int32

    init(_ script: @escaping Script) throws {
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        var address = sockaddr_in()
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        let isListening = withUnsafeMutableBytes(of: &address) {
            let address = $0.assumingMemoryBound(to: sockaddr.self).baseAddress!
            return bind(listener, address, length) == 0 && listen(listener, 16) == 0
                && getsockname(listener, address, &length) == 0
        }
        guard isListening else { throw FileError(.open, "a loopback port", code: errno) }
        self.listener = listener
        endpoint = "http://127.0.0.1:\(address.sin_port.bigEndian)"
        Thread.detachNewThread { [requests, connections] in
            while case let peer = accept(listener, nil, nil), peer >= 0 {
                connections.withLock { $0 += 1 }
                Thread.detachNewThread { Self.serve(peer, script: script, log: requests) }
            }
            close(listener)
        }
    }

    deinit { shutdown(listener, Int32(SHUT_RDWR)) }

    var lines: [String] { requests.current.map(\.line) }

    private static func serve(_ peer: Int32, script: Script, log: Locked<[Request]>) {
        defer {
            shutdown(peer, Int32(SHUT_RDWR))
            close(peer)
        }
        while let request = read(from: peer) {
            let count = log.withLock { requests in
                requests.append(request)
                return requests.count
            }
            let answer = script(request, count - 1)
            if answer.isSilent { continue }
            let headers = answer.headers.map { "\($0): \($1)\r\n" }.joined()
            let head = "HTTP/1.1 \(answer.status) X\r\nContent-Length: \(answer.body.count)\r\n\(headers)\r\n"
            func write(_ bytes: Data) {
                _ = bytes.withUnsafeBytes { send(peer, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            }
            let body = request.line.hasPrefix("HEAD") ? Data() : answer.body.prefix(answer.cutAt ?? .max)
            write(Data(head.utf8) + body.prefix(answer.pause?.after ?? .max))
            if let pause = answer.pause {
                Thread.sleep(forTimeInterval: pause.seconds)
                write(body.dropFirst(pause.after))
            }
            if answer.cutAt != nil { return }
        }
    }

    private static func read(from peer: Int32) -> Request? {
        var head = [UInt8]()
        var byte = UInt8(0)
        while !head.suffix(4).elementsEqual("\r\n\r\n".utf8) {
            guard recv(peer, &byte, 1, 0) == 1 else { return nil }
            head.append(byte)
        }
        let lines = String(decoding: head, as: UTF8.self).split(separator: "\r\n" as Character)
        let fields = lines.dropFirst().map { $0.split(separator: ":", maxSplits: 1) }
        let headers = Dictionary(fields.map { ($0[0].lowercased(), String($0[1].dropFirst())) }) { $1 }
        let length = headers["content-length"].flatMap { Int($0) } ?? 0
        var body = [UInt8](repeating: 0, count: length)
        guard length == 0 || recv(peer, &body, length, Int32(MSG_WAITALL)) == length else { return nil }
        return Request(
            line: lines[0].split(separator: " ").prefix(2).joined(separator: " "), headers: headers,
            text: String(decoding: body, as: UTF8.self))
    }
}
