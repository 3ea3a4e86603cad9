/// An object's name, which is safe in a path and in a URL without escaping.
///
/// Its parts, between slashes, have only ASCII letters, digits, `-`, `_` and `.`, and never start with a dot.
package struct ObjectKey: Hashable, Sendable, CustomStringConvertible {
    package let description: String

    /// The longest name that common file systems take.
    private static let lengthLimit = 255

    /// Keys also come from the remote itself, so a bad one counts as corrupt.
    package init(_ text: String) throws(StoreError) {
        let parts = text.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
        guard text.utf8.count <= Self.lengthLimit,
            parts.allSatisfy({ !$0.isEmpty && $0.first != UInt8(ascii: ".") && $0.allSatisfy(Self.isAllowed) })
        else { throw StoreError(.corrupt, "\(text.prefix(Self.lengthLimit).debugDescription) is not a valid key") }
        description = text
    }

    /// Returns whether a byte may appear in a part of a key.
    private static func isAllowed(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case "a"..."z", "A"..."Z", "0"..."9", "-", "_", ".": true
        default: false
        }
    }
}
