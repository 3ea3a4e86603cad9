/// A four-letter type code.
package struct FourCC: Hashable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    package let rawValue: UInt32

    package init(rawValue: UInt32) { self.rawValue = rawValue }

    package init(stringLiteral text: String) {
        rawValue = text.unicodeScalars.reduce(0) { $0 << 8 | $1.value & 0xFF }
    }

    package var description: String {
        String([24, 16, 8, 0].map { Character(Unicode.Scalar(UInt8(truncatingIfNeeded: rawValue >> $0))) })
    }
}
