import Foundation

extension [UInt8] {
    /// Whether `signature` stands at `offset`. Each of its characters means one byte, as in Latin-1.
    func has(_ signature: String, at offset: Int = 0) -> Bool {
        guard offset >= 0, offset <= count else { return false }
        return self[offset...].starts(with: signature.unicodeScalars) { UInt32($0) == $1.value }
    }

    /// The offset of the first `pattern` at or after `start`.
    func offset(of pattern: [UInt8], from start: Int = 0) -> Int? {
        guard let first = pattern.first, start >= 0 else { return nil }
        return withUnsafeBytes { bytes in
            var index = start
            while index <= count - pattern.count, let base = bytes.baseAddress,
                let hit = memchr(base + index, Int32(first), count - index)
            {
                index = base.distance(to: hit)
                if self[index...].starts(with: pattern) { return index }
                index += 1
            }
            return nil
        }
    }
}
