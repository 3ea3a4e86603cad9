internal import CPhotosServer
import Foundation

/// A listening socket.
struct Listener {
    let port: Int
    /// The host of a URL that reaches it.
    let host: String
    let socket: Int32

    init(host: String, port: Int) throws {
        guard photos_server_load() else {
            throw GalleryError("the gallery needs libmicrohttpd: apt install libmicrohttpd12")
        }
        var listener = PhotosListener()
        if let reason = photos_server_listen(host, Int32(port), &listener) {
            throw GalleryError("cannot listen on \(host), port \(port): \(String(cString: reason))")
        }
        let address = withUnsafeBytes(of: listener.address) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
        socket = listener.socket
        self.port = Int(listener.port)
        self.host = listener.is_wildcard ? Self.machineName : address.contains(":") ? "[\(address)]" : address
    }

    private static var machineName: String {
        var name = [UInt8](repeating: 0, count: 256)
        _ = name.withUnsafeMutableBytes { gethostname($0.bindMemory(to: CChar.self).baseAddress!, $0.count - 1) }
        return String(decoding: name.prefix { $0 != 0 }, as: UTF8.self)
    }
}
