import Foundation
import PhotosCore

extension Data {
    var text: String { withUnsafeBytes { String(decoding: $0, as: UTF8.self) } }

    /// Splits the bytes at a separator. It is like `split`, but keeps empty pieces and is many times as fast.
    func pieces(separatedBy separator: UInt8) -> [Data] {
        withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress else { return [Data()] }
            var pieces = [Data]()
            var start = 0
            while let found = memchr(base + start, Int32(separator), bytes.count - start) {
                let end = UnsafeRawPointer(found) - base
                pieces.append(Data(bytes: base + start, count: end - start))
                start = end + 1
            }
            return pieces + [Data(bytes: base + start, count: bytes.count - start)]
        }
    }
}

extension String {
    /// Whether it is a UUID in upper case, which is the one spelling that the catalog uses.
    var isUUID: Bool { UUID(uuidString: self)?.uuidString == self }
}

extension ContentHash {
    private static let byteCount = 32

    /// Nil unless the text is what ``description`` gives for a SHA-256.
    init?(hex: String) {
        var bytes: [UInt8] = []
        var high: UInt8?
        for character in hex.utf8 {
            let digit: UInt8
            switch character {
            case UInt8(ascii: "0")...UInt8(ascii: "9"): digit = character - UInt8(ascii: "0")
            case UInt8(ascii: "a")...UInt8(ascii: "f"): digit = character - UInt8(ascii: "a") + 10
            default: return nil
            }
            if let high { bytes.append(high << 4 | digit) }
            high = high == nil ? digit : nil
        }
        guard bytes.count == Self.byteCount, high == nil else { return nil }
        self.init(bytes: bytes)
    }
}
