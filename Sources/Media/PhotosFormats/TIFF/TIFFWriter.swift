/// The value of one TIFF entry, big-endian.
package struct TIFFValue {
    let type: TIFFEntry.ValueType
    let count: Int
    let bytes: [UInt8]

    package init(bytes: [UInt8]) {
        type = .undefined
        count = bytes.count
        self.bytes = bytes
    }
    package init(text: String) {
        type = .ascii
        count = text.utf8.count + 1
        bytes = text.utf8 + [0]
    }
    package init(short: UInt16) {
        type = .short
        count = 1
        bytes = short.bigEndianBytes
    }
    package init(long: Int) {
        type = .long
        count = 1
        bytes = UInt32(clamping: long).bigEndianBytes
    }

    package init(comment: String) {
        let isASCII = comment.allSatisfy(\.isASCII)
        let label = Array((isASCII ? "ASCII\0\0\0" : "UNICODE\0").utf8)
        self.init(bytes: label + (isASCII ? Array(comment.utf8) : comment.utf16.flatMap(\.bigEndianBytes)))
    }

    /// Nil unless there are numbers and each fits `Integer`.
    package init?<Integer: FixedWidthInteger>(_ type: TIFFEntry.ValueType, integers numbers: [Double], as: Integer.Type)
    {
        let integers = numbers.compactMap { Integer(exactly: $0) }
        guard !numbers.isEmpty, integers.count == numbers.count else { return nil }
        self.type = type
        count = integers.count
        bytes = integers.flatMap(\.bigEndianBytes)
    }

    package init?(fractions numbers: [Double], signed: Bool) {
        let range = (signed ? -Self.termLimit : 0)...Self.termLimit
        guard !numbers.isEmpty, numbers.allSatisfy(range.contains) else { return nil }
        type = signed ? .signedRational : .rational
        count = numbers.count
        bytes = numbers.flatMap(Self.terms).flatMap { Int32($0).bigEndianBytes }
    }

    private static let termLimit = Double(Int32.max)

    /// Returns the numerator and denominator of the simplest close fraction, by continued fractions: 1/250 stays 1/250.
    private static func terms(of number: Double) -> [Double] {
        var rest = abs(number)
        var best = (top: 1.0, bottom: 0.0)
        var before = (top: 0.0, bottom: 1.0)
        repeat {
            let whole = rest.rounded(.down)
            let next = (top: whole * best.top + before.top, bottom: whole * best.bottom + before.bottom)
            guard next.top <= termLimit, next.bottom <= termLimit else { break }
            before = best
            best = next
            rest = 1 / (rest - whole)
        } while abs(best.top / best.bottom - abs(number)) > 1e-12 * abs(number)
        return [number < 0 ? -best.top : best.top, best.bottom]
    }
}

/// Builds a TIFF structure from the innermost directory out, so that each offset is known when it is needed.
package struct TIFFWriter {
    package private(set) var bytes: [UInt8]

    private static let signature = Array("MM\0*".utf8)

    /// Starts a whole file, which ``finish(with:)`` ends.
    package init() { bytes = Self.signature + TIFFValue(long: 0).bytes }

    /// Offsets count from the start of `header`.
    package init(header: [UInt8]) { bytes = header }

    /// Appends data, whose length must be even, and returns its offset.
    package mutating func add(_ data: some Collection<UInt8>) -> Int {
        defer { bytes += data }
        return bytes.count
    }

    /// Adds the main directory, and points the header at it.
    package mutating func finish(with main: [TIFFTag: TIFFValue]) -> [UInt8] {
        let header = Self.signature + TIFFValue(long: addDirectory(main)).bytes
        bytes.replaceSubrange(header.indices, with: header)
        return bytes
    }

    /// Appends a directory with its values, and returns its offset.
    @discardableResult
    package mutating func addDirectory(_ entries: [TIFFTag: TIFFValue]) -> Int {
        let start = bytes.count
        let inlineLength = 4
        let end = start + 2 + 12 * entries.count + 4
        var values: [UInt8] = []
        bytes += UInt16(clamping: entries.count).bigEndianBytes
        for (tag, value) in entries.sorted(by: { $0.key.rawValue < $1.key.rawValue }) {
            bytes += UInt16(clamping: tag.rawValue).bigEndianBytes + UInt16(value.type.rawValue).bigEndianBytes
            bytes += UInt32(clamping: value.count).bigEndianBytes
            if value.bytes.count <= inlineLength {
                bytes += value.bytes + repeatElement(0, count: inlineLength - value.bytes.count)
            } else {
                bytes += TIFFValue(long: end + values.count).bytes
                // Each value starts at an even offset.
                values += value.bytes + repeatElement(0, count: value.bytes.count % 2)
            }
        }
        bytes += TIFFValue(long: 0).bytes + values
        return start
    }
}
