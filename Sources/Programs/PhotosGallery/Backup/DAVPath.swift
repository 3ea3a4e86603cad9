import Foundation

/// A path in a device's listing. It is never used as a path on disk.
struct DAVPath: Hashable {
    /// Empty for the top.
    let names: [String]

    var name: String { names.last ?? "" }
    var parent: DAVPath { DAVPath(names: names.dropLast()) }

    init(names: [String]) { self.names = names }

    /// Reads a path that starts with `/dav`, and whose percent signs have been decoded.
    init(decoded path: String) throws {
        let segments = path.utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) }
        guard segments.first == "dav" else { throw HTTPError(403, "the path must start with /dav/") }
        guard segments.count <= Limits.pathDepth + 1, path.utf8.count <= Limits.pathBytes else {
            throw HTTPError(414, "a path has at most \(Limits.pathDepth) names and \(Limits.pathBytes) bytes")
        }
        names = Array(segments.dropFirst())
        for name in names {
            // XML cannot hold these characters, not even escaped.
            let isPrintable = name.unicodeScalars.allSatisfy {
                $0.value >= 0x20 && !(0xFFFE...0xFFFF).contains($0.value)
            }
            guard isPrintable, name != ".", name != "..", name.utf8.count <= Limits.nameBytes else {
                throw HTTPError(
                    400, "a name has at most \(Limits.nameBytes) bytes and no control character, and is not . or ..")
            }
        }
    }

    /// Reads a `Destination` header, which is a whole URL or only its path. Its host is ignored, since a proxy may
    /// stand between.
    init(destination: String) throws {
        guard
            let match = destination.wholeMatch(
                of: #/(?i:https?://[^/]*)?(/[^?]*)(?:\?.*)?/#.matchingSemantics(.unicodeScalar)),
            let path = String(match.1).removingPercentEncoding
        else { throw HTTPError(400, "Destination must be a URL") }
        try self.init(decoded: path)
    }

    func appending(_ name: String) -> DAVPath { DAVPath(names: names + [name]) }

    func isWithin(_ folder: DAVPath) -> Bool { names.starts(with: folder.names) }

    /// The path as a URL has it. It needs no escaping in XML.
    func href(isFolder: Bool) -> String {
        let encoded = names.map { $0.addingPercentEncoding(withAllowedCharacters: Self.unreserved) ?? "" }
        return (["", "dav"] + encoded + (isFolder ? [""] : [])).joined(separator: "/")
    }

    private static let unreserved = CharacterSet(
        charactersIn: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.~")
}
