import Foundation

/// A path as the kernel sees it: bytes, which need not be UTF-8.
package struct FilePath: Hashable, Comparable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
    package let bytes: [UInt8]

    private static let slash = UInt8(ascii: "/")

    package init(bytes: [UInt8]) { self.bytes = bytes }
    package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }
    package init(_ text: String) { self.init(bytes: text.utf8) }
    package init(stringLiteral text: String) { self.init(text) }
    package init(cString: UnsafePointer<CChar>) {
        self.init(bytes: UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
    }
    package init(_ url: URL) {
        self = url.withUnsafeFileSystemRepresentation { $0.map(FilePath.init(cString:)) } ?? FilePath(url.path)
    }

    /// The path as text. Bytes that are not UTF-8 become U+FFFD.
    package var description: String { String(decoding: bytes, as: UTF8.self) }
    package var isValidUTF8: Bool { description.utf8.elementsEqual(bytes) }
    package var url: URL { URL(fileURLWithPath: description) }

    /// The last component, as text.
    package var name: String {
        guard let last = bytes.lastIndex(where: { $0 != Self.slash }) else { return "" }
        let first = bytes[..<last].lastIndex(of: Self.slash).map { $0 + 1 } ?? 0
        return String(decoding: bytes[first...last], as: UTF8.self)
    }

    package var parent: FilePath {
        var rest = bytes[...]
        while rest.count > 1, rest.last == Self.slash { rest.removeLast() }
        guard let last = rest.lastIndex(of: Self.slash) else { return "." }
        return last == 0 ? "/" : FilePath(bytes: rest[..<last])
    }

    /// Whether this is `folder` or lies below it, going by the names alone.
    package func isWithin(_ folder: FilePath) -> Bool { (self / "").bytes.starts(with: (folder / "").bytes) }

    package static func / (folder: FilePath, child: FilePath) -> FilePath {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(folder.bytes.count + 1 + child.bytes.count)
        bytes += folder.bytes
        if bytes.last != slash { bytes.append(slash) }
        bytes += child.bytes
        return FilePath(bytes: bytes)
    }

    @_disfavoredOverload
    package static func / (folder: FilePath, child: String) -> FilePath { folder / FilePath(child) }

    package static func < (left: FilePath, right: FilePath) -> Bool {
        let order = memcmp(left.bytes, right.bytes, min(left.bytes.count, right.bytes.count))
        return order == 0 ? left.bytes.count < right.bytes.count : order < 0
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(bytes.count)
        bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    }

    package func withCString<Result>(_ body: (UnsafePointer<CChar>) -> Result) -> Result {
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: bytes.count + 1) { text in
            memcpy(text.baseAddress!, bytes, bytes.count)
            text[bytes.count] = 0
            return body(text.baseAddress!)
        }
    }
}
