/// One tag of a TIFF directory. Its value is read when asked for, and is nil or empty if that fails.
package struct TIFFEntry: Sendable {
    package enum ValueType: Int, Sendable {
        case byte = 1
        case ascii, short, long, rational, signedByte, undefined, signedShort, signedLong, signedRational
        case float, double, directory
        case long8 = 16
        case signedLong8, directory8
        case utf8 = 129

        var size: Int {
            switch self {
            case .byte, .ascii, .signedByte, .undefined, .utf8: 1
            case .short, .signedShort: 2
            case .long, .signedLong, .float, .directory: 4
            case .rational, .signedRational, .double, .long8, .signedLong8, .directory8: 8
            }
        }
    }

    package enum Value: Sendable, Equatable {
        case text(String)
        case integers([Int])
        /// A fraction with a zero denominator is not a number.
        case numbers([Double])
        case bytes([UInt8])
    }

    package let tag: TIFFTag
    package let type: ValueType
    package let count: Int
    /// The value's bytes.
    package let data: ByteSource
    package let order: ByteOrder

    private static let largestValue = 16 << 20

    /// The value in the form that its type suggests.
    package var value: Value {
        switch type {
        case .ascii, .utf8: .text(text ?? "")
        case .undefined: .bytes(bytes)
        case .rational, .signedRational, .float, .double: .numbers(numbers())
        default: .integers(integers())
        }
    }

    package var bytes: [UInt8] { (try? data.bytes(upTo: Self.largestValue)) ?? [] }
    /// Trimmed, and nil when blank.
    package var text: String? { type.size == 1 ? String(metadata: bytes).trimmed : nil }
    package var integer: Int? { integers(upTo: 1).first }
    package var number: Double? { numbers(upTo: 1).first.flatMap { $0.isFinite ? $0 : nil } }

    /// The text of a comment, which starts with eight bytes that name its encoding.
    package var comment: String? {
        let bytes = bytes
        if bytes.has("UNICODE\0") {
            // Writers disagree on the byte order. In Latin text the zero byte gives it away.
            let guess: ByteOrder = bytes.has("\0", at: 8) ? .big : bytes.has("\0", at: 9) ? .little : order
            return String(utf16: bytes.dropFirst(8), order: guess).trimmed
        }
        return String(metadata: bytes.dropFirst(bytes.has("ASCII") || bytes.has("\0") ? 8 : 0)).trimmed
    }

    /// Returns the entry's values as integers. It is empty for text, fractions and floating-point values.
    package func integers(upTo limit: Int = 1 << 16) -> [Int] {
        switch type {
        case .ascii, .utf8, .rational, .signedRational, .float, .double: []
        case .signedByte: values(limit) { Int(Int8(truncatingIfNeeded: try $0.u8())) }
        case .signedShort: values(limit) { try $0.i16() }
        case .signedLong: values(limit) { try $0.i32() }
        default: values(limit) { Int(truncatingIfNeeded: try $0.bits(type.size)) }
        }
    }

    /// Returns the entry's values as floating-point numbers. A fraction over zero gives NaN.
    package func numbers(upTo limit: Int = 1 << 16) -> [Double] {
        func fraction(_ top: Int, _ bottom: Int) -> Double { bottom == 0 ? .nan : Double(top) / Double(bottom) }
        return switch type {
        case .rational: values(limit) { fraction(try $0.u32(), try $0.u32()) }
        case .signedRational: values(limit) { fraction(try $0.i32(), try $0.i32()) }
        case .float: values(limit) { Double(Float(bitPattern: UInt32(try $0.u32()))) }
        case .double: values(limit) { Double(bitPattern: try $0.bits(8)) }
        default: integers(upTo: limit).map(Double.init)
        }
    }

    /// Reads up to `limit` of the entry's values with `read`. Empty if any of them cannot be read.
    private func values<Element>(_ limit: Int, _ read: (inout ByteReader) throws -> Element) -> [Element] {
        guard var reader = try? data.reader(upTo: min(count, limit) * type.size, order: order) else { return [] }
        return (try? (0..<min(count, limit)).map { _ in try read(&reader) }) ?? []
    }
}
