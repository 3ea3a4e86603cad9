import Foundation

/// A message in the wire format of Protocol Buffers, which ONNX and SentencePiece files are written in.
struct ProtobufWriter {
    private(set) var bytes: [UInt8] = []

    init(_ fill: (inout ProtobufWriter) -> Void = { _ in }) { fill(&self) }

    mutating func add(_ field: Int, _ number: Int) {
        addVariableLength(UInt64(field << 3))
        addVariableLength(UInt64(truncatingIfNeeded: number))
    }

    mutating func add(_ field: Int, _ number: Float) {
        addVariableLength(UInt64(field << 3 | 5))
        withUnsafeBytes(of: number) { bytes += $0 }
    }

    mutating func add(_ field: Int, _ text: String) { add(field, bytes: Array(text.utf8)) }

    mutating func add(_ field: Int, message fill: (inout ProtobufWriter) -> Void) {
        add(field, bytes: ProtobufWriter(fill).bytes)
    }

    mutating func add(_ field: Int, bytes content: some Collection<UInt8>) {
        addVariableLength(UInt64(field << 3 | 2))
        addVariableLength(UInt64(content.count))
        bytes += content
    }

    /// Adds seven bits at a time, lowest first. The top bit of a byte says that more follow.
    private mutating func addVariableLength(_ number: UInt64) {
        var rest = number
        while rest > 127 {
            bytes.append(UInt8(rest & 127 | 128))
            rest >>= 7
        }
        bytes.append(UInt8(rest))
    }
}

/// The fields of a message, in order. It ends early at anything that it cannot read.
struct ProtobufFields: Sequence, IteratorProtocol {
    struct Field {
        let number: Int
        /// The value of a field that is a whole number.
        var integer = 0
        /// The value of any other field.
        var bytes: ArraySlice<UInt8> = []
    }

    private var rest: ArraySlice<UInt8>

    init(_ message: ArraySlice<UInt8>) { rest = message }

    mutating func next() -> Field? {
        guard let key = takeVariableLength() else { return nil }
        let length: Int?
        switch key & 7 {
        case 0: return takeVariableLength().map { Field(number: key >> 3, integer: $0) }
        case 1: length = 8
        case 2: length = takeVariableLength()
        case 5: length = 4
        default: length = nil
        }
        guard let length, (0...rest.count).contains(length) else { return nil }
        defer { rest = rest.dropFirst(length) }
        return Field(number: key >> 3, bytes: rest.prefix(length))
    }

    private mutating func takeVariableLength() -> Int? {
        var number = 0
        var shift = 0
        while let byte = rest.popFirst() {
            number |= Int(byte & 127) << shift
            if byte < 128 { return number }
            shift += 7
        }
        return nil
    }
}
