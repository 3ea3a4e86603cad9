import PhotosCore

// The parts that QuickTime's boxes are written from. Numbers are big-endian.
extension [UInt8] {
    static func box(_ type: FourCC, _ parts: [UInt8]...) -> [UInt8] {
        let payload = Array(parts.joined())
        return joining(words(payload.count + 8), code(type), payload)
    }

    static func joining(_ parts: [UInt8]...) -> [UInt8] { Array(parts.joined()) }
    static func zeros(_ count: Int) -> [UInt8] { Array(repeating: 0, count: count) }
    static func code(_ code: FourCC) -> [UInt8] { code.rawValue.bigEndianBytes }
    static func shorts(_ values: Int...) -> [UInt8] { values.flatMap { UInt16(truncatingIfNeeded: $0).bigEndianBytes } }
    static func words(_ values: Int...) -> [UInt8] { values.flatMap { UInt32(truncatingIfNeeded: $0).bigEndianBytes } }
    static func long(_ value: Int) -> [UInt8] { Int64(value).bigEndianBytes }

    /// Numbers with 16 bits on each side of the point. One that does not fit becomes zero.
    static func fixed(_ values: Double...) -> [UInt8] {
        values.flatMap { (Int32(exactly: ($0 * 65536).rounded()) ?? 0).bigEndianBytes }
    }
}
