/// The text form of BIP 173, in which age writes its keys. Its alphabet also serves for encrypted names, since it is
/// safe on file systems that ignore case.
enum Bech32 {
    private static let alphabet = Array("qpzry9x8gf2tvdw0s3jn54khce6mua7l".utf8)
    private static let values = (0...UInt8.max).map { character in alphabet.firstIndex(of: character).map(UInt8.init) }
    private static let checksumLength = 6

    /// Writes bytes in the alphabet, with no prefix and no checksum.
    static func digits(of bytes: [UInt8]) -> String { text(of: regroup(bytes, from: 8, to: 5, padding: true)) }

    /// Reads what ``digits(of:)`` wrote. Nil for any other text.
    static func bytes(inDigits text: some StringProtocol) -> [UInt8]? {
        let bytes = regroup(text.utf8.compactMap { values[Int($0)] }, from: 5, to: 8, padding: false)
        return digits(of: bytes) == text ? bytes : nil
    }

    /// Writes bytes with a prefix and a checksum, in lower case.
    static func encode(_ bytes: [UInt8], prefix: String) -> String {
        let groups = regroup(bytes, from: 8, to: 5, padding: true)
        let expandedPrefix = prefix.utf8.map { $0 >> 5 } + [0] + prefix.utf8.map { $0 & 31 }
        let checksum = remainder(of: expandedPrefix + groups + [UInt8](repeating: 0, count: checksumLength)) ^ 1
        let checkGroups = (0..<checksumLength).reversed().map { UInt8(checksum >> (5 * UInt32($0)) & 31) }
        return prefix + "1" + text(of: groups + checkGroups)
    }

    /// Reads what ``encode(_:prefix:)`` wrote. Nil if the prefix or the checksum is wrong.
    static func decode(_ text: String, prefix: String) -> [UInt8]? {
        guard let bytes = bytes(inDigits: text.dropFirst(prefix.count + 1).dropLast(checksumLength)) else { return nil }
        return encode(bytes, prefix: prefix) == text ? bytes : nil
    }

    private static func text(of groups: [UInt8]) -> String {
        String(decoding: groups.map { alphabet[Int($0)] }, as: UTF8.self)
    }

    /// Cuts a string of bits into groups of another width. Bits that are left over are padded with zeros, or dropped.
    private static func regroup(_ groups: [UInt8], from oldWidth: Int, to newWidth: Int, padding: Bool) -> [UInt8] {
        var result: [UInt8] = []
        var bits = 0
        var bitCount = 0
        for group in groups {
            bits = bits << oldWidth | Int(group)
            bitCount += oldWidth
            while bitCount >= newWidth {
                bitCount -= newWidth
                result.append(UInt8(bits >> bitCount))
                bits &= (1 << bitCount) - 1
            }
        }
        if padding, bitCount > 0 { result.append(UInt8(bits << (newWidth - bitCount))) }
        return result
    }

    /// Divides by the polynomial of the checksum.
    private static func remainder(of groups: [UInt8]) -> UInt32 {
        let generator: [UInt32] = [0x3B6A_57B2, 0x2650_8E6D, 0x1EA1_19FA, 0x3D42_33DD, 0x2A14_62B3]
        var remainder: UInt32 = 1
        for group in groups {
            let top = remainder >> 25
            remainder = (remainder & 0x1FF_FFFF) << 5 ^ UInt32(group)
            for (bit, term) in generator.enumerated() where top >> UInt32(bit) & 1 == 1 { remainder ^= term }
        }
        return remainder
    }
}
